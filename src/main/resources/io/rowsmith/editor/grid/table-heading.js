import { AddRule } from '../panels/add-rule.js';
import { RunOrder } from '../panels/run-order.js';
import { rules } from '../state/results.js';
import { openPanel, state } from '../state/store.js';
import { html } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { RuleChip } from './rule-chip.js';

const MOST_CHIPS = 8;

/** The table's name, and the rules that no line of the grid shows. */
export function TableHeading() {
  const { table, good } = state;
  if (!table) {
    return null;
  }
  const inGrid = new Set(good?.columns.flatMap((column) => [column, ...column.targets].flatMap((part) => part.rules)));
  const others = rules().filter((rule) => !inGrid.has(rule.id) || rule.key === 'filters');
  return html`
    <div class="heading">
      <h2 title=${table}>${table}</h2>
      ${good?.destination && good.destination !== table && html`
        <span class="destination" title="The topic that its records go to"><${Icon} name="arrow" />${good.destination}</span>`}
      <span class="spacer" />
      <button class="quiet" onClick=${() => openPanel(RunOrder)}>Run order<span class="count">${rules().length}</span></button>
      <button onClick=${() => openPanel(AddRule)}><${Icon} name="add" />Add rule</button>
    </div>
    ${others.length > 0 && html`
      <div class="table-rules" role="group" aria-label="Rules of the whole table">
        <small>Whole table</small>
        ${others.slice(0, MOST_CHIPS).map((rule) => html`<${RuleChip} key=${rule.id} rule=${rule} alone />`)}
        ${others.length > MOST_CHIPS && html`<button class="link" onClick=${() => openPanel(RunOrder)}>${others.length - MOST_CHIPS} more</button>`}
      </div>`}`;
}
