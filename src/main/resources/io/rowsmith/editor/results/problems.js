import { RuleChip } from '../grid/rule-chip.js';
import { startsWith } from '../state/paths.js';
import { rules } from '../state/results.js';
import { showLine } from '../state/store.js';
import { html } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Empty } from '../widgets/text.js';

export function Problems({ found }) {
  if (found.length === 0) {
    return html`<${Empty} title="No problems"><p>The checks of <code>rowsmith check</code> find nothing in this file.</p><//>`;
  }
  return html`
    <ul class="problems" aria-label="Problems">
      ${found.map((problem) => {
        const rule = rules().findLast(({ id, path }) => id === problem.rule || startsWith(problem.path, path));
        return html`
          <li class=${problem.severity}>
            <${Icon} name=${problem.severity} label=${problem.severity} />
            <p>${problem.message} ${problem.id && html`<small>(${problem.id})</small>`}</p>
            ${rule && html`<${RuleChip} rule=${rule} alone />`}
            ${problem.line > 0 && html`<button class="link" onClick=${() => showLine(problem.line)}>Line ${problem.line}</button>`}
          </li>`;
      })}
    </ul>`;
}
