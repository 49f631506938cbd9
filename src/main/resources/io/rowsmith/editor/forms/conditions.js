// The builder of a filter's conditions.
import { isObject } from '../state/paths.js';
import { state } from '../state/store.js';
import { classes, html, useState } from '../ui.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { columnNames, useColumnFacts } from './columns.js';
import { Select, Tags, TextInput } from './inputs.js';
import { asFlag } from './spellings.js';

export const isConditionList = (value) => Array.isArray(value) && value.every(isObject);

const takes = (op) => state.catalog.operators.find(({ name }) => name === op?.toLowerCase())?.takes ?? 'one';
const joinsByOr = (condition) => String(condition?.or) === 'true';
const isComplete = ({ column, op, value }) => column && (takes(op) === 'none' || (takes(op) === 'list' ? value?.length > 0 : value !== undefined));

/** The condition under another operator, with its value as that operator takes it. */
function withOperator(condition, op) {
  const values = [condition.value ?? []].flat();
  return { ...condition, op, value: { none: undefined, one: values[0], list: values }[takes(op)] };
}

function Condition({ condition, number, grouped, onChange, onRemove }) {
  const { column, op, value } = condition;
  const samples = useColumnFacts({ column })?.values;
  const onValue = (changed) => onChange({ ...condition, value: changed });
  return html`
    <div class=${classes('condition', grouped && 'grouped', joinsByOr(condition) && 'or')}>
      ${number === 1 ? html`<small>Keep if</small>` : html`
        <${Select} label="Join ${number}" value=${joinsByOr(condition) ? 'or' : 'and'} choices=${['and', 'or']}
          onChange=${(join) => onChange({ ...condition, or: join === 'or' || undefined })} />`}
      <${TextInput} label="Column ${number}" placeholder="Column" value=${column} suggestions=${columnNames()} onChange=${(name) => onChange({ ...condition, column: name })} />
      <${Select} label="Operator ${number}" value=${op} choices=${state.catalog.operators.map(({ name }) => name)} onChange=${(chosen) => onChange(withOperator(condition, chosen))} />
      <${IconButton} icon="close" label="Remove condition ${number}" onClick=${onRemove} />
      <div class="operand">
        ${takes(op) === 'one' && html`<${TextInput} label="Value ${number}" placeholder=${value === '' ? 'empty text' : 'Value'} value=${value} suggestions=${samples} onChange=${onValue} />`}
        ${takes(op) === 'list' && html`<${Tags} label="Value ${number}" items=${[value ?? []].flat()} suggestions=${samples} onChange=${onValue} />`}
      </div>
    </div>`;
}

/** A condition goes into the file once it is complete. */
export function Conditions({ value, onChange, context }) {
  const blank = { column: context.column ?? '', op: state.catalog.operators[0].name };
  const [conditions, setConditions] = useState(() => (value?.length ? value : [blank]));
  const change = (changed) => {
    const complete = changed.filter(isComplete).map(({ or, ...condition }, index) => ({ ...condition, or: index > 0 ? asFlag(or) : undefined }));
    setConditions(changed);
    if (complete.length > 0 || value?.length > 0) {
      onChange(complete.length > 0 ? complete : undefined);
    }
  };
  const remove = (index) => {
    // When the first of a group goes, the next one leads it, rather than joining the group above.
    const leads = !joinsByOr(conditions[index]) && conditions[index + 1];
    change((leads ? conditions.with(index + 1, { ...leads, or: undefined }) : conditions).toSpliced(index, 1));
  };
  return html`
    ${conditions.map((condition, index) => html`
      <${Condition} condition=${condition} number=${index + 1} grouped=${joinsByOr(condition) || joinsByOr(conditions[index + 1])}
        onChange=${(changed) => change(conditions.with(index, changed))} onRemove=${() => remove(index)} />`)}
    <button class="quiet" onClick=${() => setConditions([...conditions, blank])}><${Icon} name="add" />Add a condition</button>`;
}
