import { redo, undo } from '../state/text.js';
import { html, useEffect, useId, useLayoutEffect, useRef, useState } from '../ui.js';

let loading;

function loadAce() {
  ace.config.set('basePath', '/webjars/ace');
  ace.config.set('useStrictCSP', true);
  loading ??= new Promise((resolve) => { ace.config.loadModule('ace/ext/language_tools', resolve); });
  return loading;
}

/** Applies one of Ace's changes to the text itself. Ace's own copy has one kind of line end throughout. */
function spliced(text, { action, start, end, lines }) {
  const ends = [...text.matchAll(/\r\n|\r|\n/g)];
  const offset = ({ row, column }) => (row === 0 ? 0 : ends[row - 1].index + ends[row - 1][0].length) + column;
  const lineEnd = (ends[start.row] ?? ends.at(-1))?.[0] ?? '\n';
  const inserts = action === 'insert';
  return text.slice(0, offset(start)) + (inserts ? lines.join(lineEnd) : '') + text.slice(offset(inserts ? start : end));
}

function create(element, latest, labelId, leave) {
  const { language, lines } = latest.current;
  const indents = language !== 'sql';
  const editor = ace.edit(element, {
    mode: `ace/mode/${language}`,
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    showGutter: indents,
    highlightActiveLine: !lines,
    wrap: !indents,
    tabSize: language === 'python' ? 4 : 2,
    placeholder: latest.current.placeholder,
    ...(lines && { minLines: lines, maxLines: 18 }),
  });
  editor.renderer.setPadding(7);
  // Ace removes an aria-label from its own input.
  editor.textInput.getElement().setAttribute('aria-labelledby', labelId);
  editor.commands.removeCommands(['showSettingsMenu', 'openCommandPallete', 'gotoline', ...(indents ? [] : ['indent', 'outdent'])]);
  editor.commands.addCommand({ name: 'undo', bindKey: { win: 'Ctrl-Z', mac: 'Command-Z' }, exec: undo });
  editor.commands.addCommand({ name: 'redo', bindKey: { win: 'Ctrl-Shift-Z|Ctrl-Y', mac: 'Command-Shift-Z' }, exec: redo });
  if (indents) {
    editor.commands.addCommand({ name: 'leave', bindKey: 'Esc', exec: leave });
  }
  if (latest.current.completions) {
    const completer = { getCompletions: (...given) => given.at(-1)(null, latest.current.completions()) };
    editor.setOptions({ enableBasicAutocompletion: [completer], enableLiveAutocompletion: [completer] });
    // Ace keeps describing the first match when further letters have narrowed the list.
    editor.commands.on('afterExec', () => editor.completer?.activated && editor.completer.tooltipTimer.schedule());
  }
  return editor;
}

function showMarks(editor, marks) {
  const { session } = editor;
  const placed = marks.map((mark) => ({ ...mark, ...(mark.offset === undefined ? {} : session.doc.indexToPosition(mark.offset)) }));
  session.setAnnotations(placed.map(({ row, message, severity }) => ({ row, text: message, type: severity === 'note' ? 'info' : severity })));
  const markers = placed.filter(({ severity }) => severity !== 'note').map(({ row, column, severity }) => {
    const line = session.getLine(row);
    const from = Math.max(0, Math.min(column ?? line.search(/\S/), line.length - 1));
    const length = column === undefined ? line.length - from : line.slice(from).match(/^\w+/)?.[0].length ?? 1;
    return session.addMarker(new ace.Range(row, from, row, from + length), `mark-${severity}`, 'text', true);
  });
  return () => markers.forEach((marker) => session.removeMarker(marker));
}

/**
 * Ace, as a controlled input. With `lines` it grows from that height, and otherwise it fills its parent.
 * A mark has a `severity`, a `message`, and an `offset` or else a `row` and perhaps a `column`.
 */
export function CodeEditor(props) {
  const { value, marks = [], jump, language, lines } = props;
  const element = useRef();
  const labelId = useId();
  const exit = useRef();
  const latest = useRef();
  const shown = useRef({ text: null, setting: false });
  const [editor, setEditor] = useState(null);
  latest.current = props;

  useEffect(() => {
    let created;
    loadAce().then(() => {
      if (element.current) {
        created = create(element.current, latest, labelId, () => exit.current.focus());
        created.on('change', (delta) => {
          if (!shown.current.setting) {
            shown.current.text = spliced(shown.current.text, delta);
            latest.current.onChange(shown.current.text);
          }
        });
        setEditor(created);
      }
    });
    return () => created?.destroy();
  }, []);

  useLayoutEffect(() => {
    if (editor && value !== shown.current.text) {
      const first = shown.current.text === null;
      const cursor = editor.getCursorPosition();
      shown.current = { text: value, setting: true };
      editor.setValue(value, first && lines ? 1 : -1);
      shown.current.setting = false;
      if (!first) {
        editor.moveCursorToPosition(cursor);
      } else if (document.activeElement === element.current.parentElement) {
        editor.focus();
      }
    }
  }, [editor, value]);

  useEffect(() => (editor ? showMarks(editor, marks) : undefined), [editor, JSON.stringify(marks)]);

  useEffect(() => {
    if (editor && jump) {
      editor.resize(true);
      editor.gotoLine(jump.line, 0, false);
      editor.focus();
    }
  }, [editor, jump]);

  return html`
    <div class=${lines ? 'code field-code' : 'code'} tabindex="-1" data-control onFocus=${() => editor?.focus()}>
      <span id=${labelId} hidden>${props.label}</span>
      <div ref=${element} />
      ${language !== 'sql' && html`<small ref=${exit} tabindex="-1" class="code-exit">Esc, then Tab, leaves the editor</small>`}
    </div>`;
}
