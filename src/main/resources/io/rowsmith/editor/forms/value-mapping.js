import { call } from '../api.js';
import { lookupNames, LookupPanel } from '../panels/settings.js';
import { openPanel, report, tell } from '../state/store.js';
import { counted, html, useState } from '../ui.js';
import { useColumnFacts } from './columns.js';
import { Picks, Select } from './inputs.js';
import { PairTable } from './pair-table.js';
import { asPairs } from './spellings.js';

/** A from/to table, which offers the sample's unmapped codes and takes cells pasted from a spreadsheet. */
export function ValueMapping({ value, onChange, context }) {
  const [rows, setRows] = useState(() => asPairs(value));
  const facts = useColumnFacts(context);
  if (value === undefined && (context.values.lookup || context.values['mapping.file'])) {
    return html`<${Picks} title="Not mapped there" values=${facts?.unmapped ?? []} label=${(code) => `Open the lookup to map ${code}`}
      onPick=${() => (context.values.lookup ? openLookup(context.values.lookup, context) : tell('Add that code to the mapping file.'))} />`;
  }
  const change = (changed) => {
    const filled = changed.filter(([from, to]) => from !== '' || to !== '');
    setRows(changed);
    onChange(filled.length ? Object.fromEntries(filled) : undefined);
  };
  const onPaste = (event) => {
    const pasted = event.clipboardData.getData('text/plain');
    if (/[\t\n]/.test(pasted.trim())) {
      event.preventDefault();
      call('pairs', { pasted }).then(({ pairs }) => {
        change([...new Map([...rows, ...pairs])]);
        tell(`Pasted ${counted(pairs.length, 'pair')}.`);
      }, report);
    }
  };
  const listed = new Set(rows.map(([from]) => from));
  const codes = rows.length > 0 && facts?.unmapped && context.rule ? facts.unmapped : facts?.values ?? [];
  const unmapped = codes.filter((code) => !listed.has(code));
  // A code starts as its own result, so that it never turns into empty text by oversight.
  const add = (added) => change([...rows, ...added.map((code) => [code, code])]);
  return html`
    <${PairTable} titles=${['From', 'To']} rows=${rows} onChange=${change} onPaste=${onPaste} />
    <${Picks} title="Unmapped in the sample" values=${unmapped} label=${(code) => `Map ${code}`} onPick=${(code) => add([code])}>
      ${unmapped.length > 1 && html`<button class="link" onClick=${() => add(unmapped)}>Add all</button>`}
    <//>
    <p class="hint">You can paste two columns of a spreadsheet into any cell.</p>`;
}

const openLookup = (name, { column, rule }) => openPanel(LookupPanel, { name, context: { column, rule } });

export const LookupChoice = ({ option, value, onChange, context }) => html`
  <div class="inline">
    <${Select} label=${option.name} value=${value} choices=${lookupNames()} unset=${lookupNames().length ? 'None' : 'None yet. Add one under Settings'} onChange=${onChange} />
    ${value && html`<button onClick=${() => openLookup(value, context)}>Edit</button>`}
  </div>`;
