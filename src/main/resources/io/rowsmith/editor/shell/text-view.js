import { problems } from '../state/results.js';
import { state } from '../state/store.js';
import { replaceText } from '../state/text.js';
import { html } from '../ui.js';
import { CodeEditor } from '../widgets/code-editor.js';

export function TextView() {
  const marks = problems()
    .filter((problem) => problem.line > 0)
    .map(({ line, severity, message }) => ({ row: line - 1, severity, message }));
  return html`
    <${CodeEditor} label="The file's text" language=${state.text.trimStart().startsWith('{') ? 'json' : 'yaml'}
      value=${state.text} marks=${marks} jump=${state.jump} onChange=${(text) => replaceText(text, TextView)} />`;
}
