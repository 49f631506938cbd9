import { AddRule, startRule } from '../panels/add-rule.js';
import { openRule } from '../panels/rule-panel.js';
import { Trace } from '../panels/trace.js';
import { ruleById } from '../state/results.js';
import { keyNamed, titleOf } from '../state/rules.js';
import { openPanel, state } from '../state/store.js';
import { edit } from '../state/text.js';
import { classes, html } from '../ui.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { Value } from '../widgets/text.js';
import { RuleChip } from './rule-chip.js';

function Source({ column, hasChildren, folded, onFold }) {
  const { personal } = column;
  if (!column.name) {
    return html`<span class="aside">New column</span>`;
  }
  return html`
    ${hasChildren && html`
      <${IconButton} icon=${folded ? 'right' : 'down'} label="${folded ? 'Unfold' : 'Fold'} ${column.name}" onClick=${() => onFold(column.name)} />`}
    <span class="name" title=${column.name}>${column.label}</span>
    ${column.key && html`<${Icon} name="key" label="Key column" />`}
    ${personal && html`
      <span class=${personal.hidden || personal.reviewed ? 'covered' : 'exposed'}>
        <${Icon} name="personal" label="Looks like personal data (${personal.kind}): ${personal.reason}" />
      </span>`}
    <span class="type" title=${column.type}>${column.type}</span>`;
}

function Rules({ column, target, first, rules }) {
  const { personal } = column;
  const offer = first && personal && !personal.hidden && !personal.reviewed && { op: 'addRule', table: state.table, key: personal.hiding, column: column.name, value: true };
  const name = column.name || target.name;
  return html`
    ${rules.map((rule) => html`<${RuleChip} key=${rule.id} rule=${rule} />`)}
    ${offer && html`
      <button class="chip offer" aria-label="${titleOf(offer)} ${column.name}, which looks personal" title=${personal.reason} onClick=${() => edit(offer)}>
        <b>${titleOf(offer)}?</b><span>${personal.kind}</span>
      </button>`}
    <${IconButton} icon="add" label="Add a rule to ${name}" onClick=${() => openPanel(AddRule, { column, target })} />`;
}

/** The target's name and type open the rules that change them. */
function Target({ column, target, hasChildren }) {
  if (!target) {
    return html`<span class="aside">${column.dropped ? 'Dropped' : hasChildren ? 'Its parts, below' : 'Inside its parent'}</span>`;
  }
  const maker = target.rules.map(ruleById).findLast((rule) => rule && ['computed', 'mapping', 'flatten'].includes(rule.key));
  const made = !column.name || column.targets.indexOf(target) > 0 || maker?.key === 'mapping';
  const author = made && (maker ?? target.rules.map(ruleById).findLast(Boolean));
  const open = (key) => (author ? openRule(author) : startRule({ key: keyNamed(key), column, target }));
  return html`
    <button class=${classes('cell name', target.name !== column.name && 'changed')} title="Rename ${target.name}" onClick=${() => open('dest')}>${target.name}</button>
    <button class=${classes('cell type', target.type !== column.type && 'changed')} title="Change the type of ${target.name} from ${target.type}" onClick=${() => open('cast')}>${target.type}</button>`;
}

export function GridLine({ column, target, first, hasChildren, folded, onFold, place }) {
  const claimed = new Set(column.targets.flatMap((each) => each.rules));
  const ids = [...(first ? column.rules.filter((id) => !claimed.has(id)) : []), ...(target?.rules ?? [])];
  const rules = [...new Set(ids)].map(ruleById).filter((rule) => rule && rule.key !== 'filters');
  const { row, counts, rows } = state.good;
  const arrives = counts.kept > 0 && (rows.items.find(({ index }) => index === row)?.fate ?? 'kept') === 'kept';
  return html`
    <div ...${place} class=${classes('line', column.dropped && 'dropped', !first && 'further')} data-column=${column.name || target?.name}
      aria-level=${column.depth + 1} aria-expanded=${hasChildren ? !folded : undefined}>
      <div role="rowheader" style=${{ '--depth': column.depth }}>
        ${first && html`<${Source} column=${column} hasChildren=${hasChildren} folded=${folded} onFold=${onFold} />`}
      </div>
      <div role="gridcell" class="sample" title=${first ? column.sample : undefined}>${first && column.name && html`<${Value} text=${column.sample} />`}</div>
      <div role="gridcell" class="rules"><${Rules} column=${column} target=${target} first=${first} rules=${rules} /></div>
      <div role="gridcell" class="target"><${Target} column=${column} target=${target} hasChildren=${hasChildren} /></div>
      <div role="gridcell" class="result">
        ${target && arrives && html`
          <button class=${classes('cell', target.result !== column.sample && 'changed')} title=${target.result}
            onClick=${() => openPanel(Trace, { row, column: target.label })}><${Value} text=${target.result} /></button>`}
      </div>
    </div>`;
}
