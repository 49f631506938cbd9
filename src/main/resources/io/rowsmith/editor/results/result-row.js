import { TryRow } from '../dialogs/try-row.js';
import { openRule } from '../panels/rule-panel.js';
import { Trace } from '../panels/trace.js';
import { moveWindow, ruleById } from '../state/results.js';
import { openDialog, openPanel, state } from '../state/store.js';
import { classes, html } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Value } from '../widgets/text.js';

/** A value before and after the rules. One that did not change is shown once. */
function Cell({ before, after, kept, followed, onClick }) {
  const changed = kept && before !== after;
  return html`
    <div role="gridcell" class=${classes(followed && 'followed')}>
      <button class=${classes('cell', changed && 'changed')} title=${after ?? before} onClick=${onClick}>
        ${(changed || !kept) && before !== undefined && html`<span class=${classes('before', kept && after === undefined && 'removed')}><${Value} text=${before} /></span>`}
        ${kept && after !== undefined && html`<span class="after"><${Value} text=${after} /></span>`}
      </button>
    </div>`;
}

export function ResultRow({ item, pairs, followed, place }) {
  if (!item) {
    return html`<div ...${place} class="record waiting" />`;
  }
  const { index, fate, op, outOp, reason, notices } = item;
  const before = new Map(item.in);
  const after = new Map(item.out ?? []);
  const kept = fate === 'kept';
  const rule = ruleById(item.rule);
  const became = kept && outOp && outOp !== op;
  const explain = () => (rule ? openRule(rule) : openDialog(TryRow, { row: index, as: 'create' }));
  return html`
    <div ...${place} class=${classes('record', fate, index === state.good.row && 'chosen')}>
      <div role="rowheader" class="record-start">
        <button class="cell" aria-label="Show row ${index + 1} in the grid" title="${item.place}. Show it in the grid" onClick=${() => moveWindow({ row: index })}>
          <span class="number">${index + 1}</span>
          <span class="fate">${op || 'row'}${(became || !kept) && html`<b>${kept ? `to ${outOp}` : fate}</b>`}</span>
        </button>
        ${notices?.length > 0 && html`<${Icon} name="note" label=${notices.join('\n')} />`}
        <button class="link" aria-label="Try row ${index + 1}" onClick=${() => openDialog(TryRow, { row: index })}>Try</button>
      </div>
      ${!kept && html`<div role="gridcell" class="reason"><button class="cell" title=${reason} onClick=${explain}>${reason}</button></div>`}
      ${pairs.map((pair) => html`
        <${Cell} before=${before.get(pair.from)} after=${after.get(pair.to)} kept=${kept} followed=${pair === followed}
          onClick=${() => openPanel(Trace, { row: index, column: pair.to })} />`)}
    </div>`;
}
