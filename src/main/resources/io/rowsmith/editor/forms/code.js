// Editors for expressions and scripts, with completion and with errors marked in place.
import { isObject } from '../state/paths.js';
import { state } from '../state/store.js';
import { html, useState } from '../ui.js';
import { CodeEditor } from '../widgets/code-editor.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { Message } from '../widgets/text.js';
import { knownColumns } from './columns.js';
import { TextInput } from './inputs.js';

const expressionWords = () => [
  ...[...knownColumns()].map(([name, type]) => ({ caption: name, value: /^[\w.]+$|`/.test(name) ? name : `\`${name}\``, meta: type, score: 2 })),
  ...state.catalog.functions.map(({ name, signature, description }) => ({
    caption: name,
    snippet: `${name}($0)`,
    meta: 'function',
    docText: `${signature}\n${description.replaceAll('`', '')}`,
    score: 1,
  })),
];

const scriptWords = () => [
  ...[...knownColumns()].map(([name, type]) => ({ value: name, meta: type, score: 2 })),
  { caption: 'record_value', snippet: 'record_value["$0"]', meta: 'the row', score: 3 },
  { value: 'retvalue', meta: 'the result', score: 3 },
];

const marksOf = (problems) =>
  problems.map(({ severity, message, offset }) => ({ severity, message, ...(offset >= 0 ? { offset } : { row: 0 }) }));

export const Expression = ({ option, value, onChange, context }) => html`
  <${CodeEditor} label=${option.name} language="sql" lines=${2} value=${value ?? ''} onChange=${(text) => onChange(text || undefined)}
    completions=${expressionWords} marks=${marksOf(context.problems)} />`;

export const Script = ({ option, value, onChange, context }) => html`
  <${CodeEditor} label=${option.name} language="python" lines=${8} value=${value ?? ''} onChange=${(text) => onChange(text || undefined)}
    completions=${scriptWords} marks=${marksOf(context.problems)} placeholder=${`retvalue = record_value["${context.column ?? 'name'}"]`} />`;

/** Names with their expressions, or one editor if they are written as one text. */
export function Assignments(props) {
  const { value, onChange, context } = props;
  const [rows, setRows] = useState(() => {
    const written = isObject(value) ? Object.entries(value) : [[context.column ?? '', '']];
    return typeof value === 'string' ? null : written;
  });
  if (!rows) {
    return html`<${Expression} ...${props} />`;
  }
  const change = (changed) => {
    const filled = changed.filter(([name, expression]) => name && expression);
    setRows(changed);
    onChange(filled.length ? Object.fromEntries(filled) : undefined);
  };
  return html`
    ${rows.map(([name, expression], index) => html`
      <div class="assignment">
        <div class="inline">
          <${TextInput} label="Name ${index + 1}" placeholder="Column" value=${name} onChange=${(text) => change(rows.with(index, [text, expression]))} />
          <${IconButton} icon="close" label="Remove expression ${index + 1}" onClick=${() => change(rows.toSpliced(index, 1))} />
        </div>
        ${name && rows.findLastIndex(([other]) => other === name) > index && html`<${Message} severity="warning">This name is used again below, and only that one counts.<//>`}
        <${Expression} option=${{ name: `Expression ${index + 1}` }} value=${expression} onChange=${(text) => change(rows.with(index, [name, text]))}
          context=${{ problems: context.problems.filter(({ path }) => path.at(-1) === name) }} />
      </div>`)}
    <button class="quiet" onClick=${() => setRows([...rows, ['', '']])}><${Icon} name="add" />Add an expression</button>`;
}
