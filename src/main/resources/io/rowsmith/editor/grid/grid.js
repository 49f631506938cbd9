import { SamplesImport } from '../dialogs/imports.js';
import { refresh } from '../state/results.js';
import { openDialog, showLine, state } from '../state/store.js';
import { contains, counted, html, useMemo, useState } from '../ui.js';
import { Rows } from '../widgets/rows.js';
import { Empty, Loading, ProblemList } from '../widgets/text.js';
import { GridLine } from './grid-line.js';

/** A line for each target of each column, without what is folded away or not searched for. */
function linesOf(columns, folded, search) {
  const parents = new Set(columns.map((column) => column.parent));
  const hidden = new Set();
  return columns.flatMap((column) => {
    if (!search && (folded.has(column.parent) || hidden.has(column.parent))) {
      hidden.add(column.name);
      return [];
    }
    if (![column, ...column.targets].some(({ name }) => contains(name, search))) {
      return [];
    }
    const targets = column.targets.length > 0 ? column.targets : [null];
    return targets.map((target, index) => ({ column, target, first: index === 0, hasChildren: parents.has(column.name) }));
  });
}

function NoGrid() {
  const { view, viewFailure, table } = state;
  if (viewFailure) {
    return html`<${Empty} title="The table could not be shown"><p>${viewFailure}</p><button onClick=${() => refresh()}>Try again</button><//>`;
  }
  if (!view) {
    return html`<${Loading}>Running the samples…<//>`;
  }
  if (!view.valid) {
    const errors = view.problems.filter((problem) => problem.severity === 'error');
    return html`
      <${Empty} title="The file has ${counted(errors.length, 'error')}, so its rules cannot run">
        <${ProblemList} problems=${errors.slice(0, 2)} />
        <button onClick=${() => showLine(errors[0]?.line || 1)}>Show in the text</button>
      <//>`;
  }
  return html`
    <${Empty} title=${table ? 'This table has no sample rows' : 'Start with some sample rows'}>
      <p>Paste or upload CSV, JSON or change events. Each of their columns gets a line here.</p>
      <button class="primary" onClick=${() => openDialog(SamplesImport)}>Add sample rows</button>
    <//>`;
}

export function Grid() {
  const [folded, setFolded] = useState(new Set());
  const [search, setSearch] = useState('');
  const columns = state.good?.columns;
  const lines = useMemo(() => linesOf(columns ?? [], folded, search), [columns, folded, search]);
  if (!columns?.length) {
    return html`<${NoGrid} />`;
  }
  const fold = (name) => setFolded(new Set(folded.has(name) ? [...folded].filter((other) => other !== name) : [...folded, name]));
  const header = html`
    <div class="line head" role="row">
      <div role="columnheader" aria-label="Source column">
        <input type="search" aria-label="Find a column" placeholder="Source column (${columns.filter((column) => column.name).length})" value=${search}
          onInput=${(event) => setSearch(event.target.value)} />
      </div>
      ${['Sample', 'Rules', 'Target column', 'Result'].map((title) => html`<div role="columnheader">${title}</div>`)}
    </div>
    ${lines.length === 0 && html`<${Empty} title="No column has that name" />`}`;
  return html`
    <${Rows} class=${state.view?.valid === false ? 'grid stale' : 'grid'} role="treegrid" label="Columns" count=${lines.length} height=${28} header=${header}
      row=${(index, { key, ...place }) => html`
        <${GridLine} key=${key} ...${lines[index]} place=${place} folded=${folded.has(lines[index].column.name)} onFold=${fold} />`} />`;
}
