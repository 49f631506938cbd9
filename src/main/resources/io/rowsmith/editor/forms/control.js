// Chooses an option's control from how its value is written and what it holds. A control reports
// `undefined` for an option that is left out.
import { state } from '../state/store.js';
import { html, useState } from '../ui.js';
import { Assignments, Expression, Script } from './code.js';
import { columnNames } from './columns.js';
import { Conditions, isConditionList } from './conditions.js';
import { DateFormat, DateFormats } from './date-formats.js';
import { Select, Tags, TextInput } from './inputs.js';
import { JsonKeys } from './json-keys.js';
import { Mappings } from './mappings.js';
import { PairTable } from './pair-table.js';
import { SampleValues } from './sample-values.js';
import { asFlag, asList, asPairs, asText } from './spellings.js';
import { LookupChoice, ValueMapping } from './value-mapping.js';

export function suggestionsFor(holds) {
  const sources = { columns: columnNames, column: columnNames, type: () => state.catalog.types, zone: () => ['UTC', ...Intl.supportedValuesOf('timeZone')] };
  return sources[holds]?.();
}

function Text({ option, value, onChange }) {
  // Raw JSON goes to the server as a number with the very digits that were typed.
  const written = (text) => (option.form === 'integer' && /^-?(0|[1-9]\d*)$/.test(text) ? JSON.rawJSON(text) : text || undefined);
  const input = html`
    <${TextInput} label=${option.name} value=${asText(value)} onChange=${(text) => onChange(written(text))}
      placeholder=${value === '' ? 'empty text' : option.default} suggestions=${suggestionsFor(option.holds)} />`;
  return option.form !== 'value' ? input : html`
    <div class="inline">
      ${input}
      <label class="check">
        <input type="checkbox" checked=${value === ''} onChange=${(event) => onChange(event.target.checked ? '' : undefined)} />Empty text
      </label>
    </div>`;
}

function OneOf({ option, value, onChange }) {
  const isBoolean = option.form === 'boolean';
  return html`
    <${Select} label=${option.name} value=${asText(value) || undefined} choices=${isBoolean ? ['true', 'false'] : option.choices}
      unset=${option.default ? `Default (${option.default})` : 'Not set'} onChange=${(chosen) => onChange(isBoolean ? asFlag(chosen) : chosen)} />`;
}

const List = ({ option, value, onChange }) => html`
  <${Tags} label=${option.name} items=${asList(value) ?? []} onChange=${(items) => onChange(items.length ? items : undefined)}
    suggestions=${option.choices.length ? option.choices : suggestionsFor(option.holds)} placeholder=${option.default ?? undefined} />`;

function Pairs({ option, value, onChange, context }) {
  const [rows, setRows] = useState(() => (value === undefined && option.required && context.column ? [[context.column, '']] : asPairs(value)));
  const onRows = (changed) => {
    const filled = changed.filter(([from, to]) => from && to);
    setRows(changed);
    onChange(filled.length ? Object.fromEntries(filled) : undefined);
  };
  const types = option.holds === 'type' || /type|cast/.test(option.name);
  return html`
    <${PairTable} titles=${['Column', types ? 'Type' : 'Value']} rows=${rows} onChange=${onRows}
      suggestions=${[columnNames(), types ? state.catalog.types : undefined]} />`;
}

function controlFor({ name, form, holds, choices }, value) {
  const scalar = typeof value !== 'object' || value === null;
  const candidates = [
    [form === 'assignments' && !Array.isArray(value), Assignments],
    [form === 'file', Text],
    [holds === 'python' && scalar, Script],
    [holds === 'expression' && scalar, Expression],
    [holds === 'conditions' && isConditionList(value ?? []), Conditions],
    [holds === 'mappings' && Array.isArray(value ?? []), Mappings],
    [holds === 'mapping' && asPairs(value), ValueMapping],
    [holds === 'keys' && asPairs(value), JsonKeys],
    [holds === 'values' && asList(value), SampleValues],
    [holds === 'date-format' && name === 'to' && scalar, DateFormat],
    [holds === 'date-format' && asList(value, { commas: false }), DateFormats],
    [name === 'lookup', LookupChoice],
    [form === 'list' && asList(value), List],
    [form === 'pairs' && asPairs(value), Pairs],
    [form === 'boolean' || choices.length > 0, OneOf],
  ];
  return candidates.find(([fits]) => fits)?.[1] ?? Text;
}

export function Control(props) {
  // It is chosen once, since a control that changed with its value would lose the focus.
  const [Chosen] = useState(() => controlFor(props.option, props.value));
  return html`<${Chosen} ...${props} />`;
}
