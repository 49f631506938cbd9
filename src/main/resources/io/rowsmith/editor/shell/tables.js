import { SamplesImport } from '../dialogs/imports.js';
import { chooseTable } from '../state/results.js';
import { openDialog, state } from '../state/store.js';
import { contains, counted, html, useState } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Rows } from '../widgets/rows.js';
import { Empty, Failure, Loading } from '../widgets/text.js';

const STATES = { passes: 'Passes unchanged', unlisted: 'Not listed', dropped: 'Dropped', unsampled: 'No sample' };

function describe(table) {
  if (table.state === 'errors') {
    return table.failed > 0 ? `${counted(table.failed, 'row')} failed` : 'Has errors';
  }
  return table.state === 'rules' ? counted(table.rules, 'rule') : STATES[table.state] ?? counted(table.records, 'row');
}

function TableItem({ table, place }) {
  const dot = table.name.lastIndexOf('.');
  return html`
    <div ...${place}>
      <button class="table-item" aria-current=${table.name === state.table} title=${table.name} onClick=${() => chooseTable(table.name)}>
        <span class="dot ${table.state}" />
        <span class="table-name"><b>${table.name.slice(dot + 1)}</b><small>${table.name.slice(0, Math.max(0, dot))}</small></span>
        <span class="table-state ${table.state}">${describe(table)}</span>
        ${table.personal > 0 && html`
          <span class="exposed"><${Icon} name="personal" label="Personal-looking columns in the clear" />${table.personal}</span>`}
      </button>
    </div>`;
}

export function Tables() {
  const [search, setSearch] = useState('');
  const { overview } = state;
  const all = overview?.tables ?? [];
  const tables = all.filter((table) => contains(table.name, search));
  const onKeyDown = (event) => {
    if (event.key === 'Enter' && tables.length > 0) {
      chooseTable(tables[0].name);
    } else if (event.key === 'ArrowDown') {
      event.preventDefault();
      event.target.closest('nav').querySelector('.rows [tabindex="0"]')?.focus();
    }
  };
  return html`
    <nav class="tables" data-region aria-label="Tables">
      <input type="search" id="table-search" aria-label="Find a table" placeholder=${all.length > 1 ? `Find among ${counted(all.length, 'table')}` : 'Find a table'}
        value=${search} onInput=${(event) => setSearch(event.target.value)} onKeyDown=${onKeyDown} />
      ${overview?.failure && html`<${Failure} failure=${{ message: overview.failure }} />`}
      ${!overview && html`<${Loading} />`}
      ${overview && tables.length === 0 && html`<${Empty} title=${search ? 'No table has that name' : 'No tables yet'} />`}
      ${tables.length > 0 && html`
        <${Rows} class="table-list" role="list" label="Tables" count=${tables.length} height=${42}
          row=${(index, { key, ...place }) => html`<${TableItem} key=${key} table=${tables[index]} place=${place} />`} />`}
      <button class="quiet" onClick=${() => openDialog(SamplesImport)}><${Icon} name="add" />Add samples</button>
    </nav>`;
}
