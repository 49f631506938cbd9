import { COLUMNS_PER_REQUEST, moveWindow, ROWS_PER_REQUEST } from '../state/results.js';
import { ruleOf } from '../state/rules.js';
import { state } from '../state/store.js';
import { classes, html, useEffect, useMemo, useRef } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Rows } from '../widgets/rows.js';
import { Empty, Loading } from '../widgets/text.js';
import { ResultRow } from './result-row.js';

const ROW_HEIGHT = 38;

const labelOf = (column) => column.label;

/** The columns as pairs of a name before and after, so that a renamed one takes a single place. */
function pairsOf({ rows, columns }) {
  const names = new Set(rows.columns);
  const outermost = columns.filter(({ depth }) => depth === 0);
  const sources = new Set(outermost.map(labelOf));
  const outputs = new Set(columns.flatMap((column) => column.targets.map(labelOf)));
  const renamed = new Map();
  for (const { label: name, targets } of outermost) {
    const to = targets.map(labelOf)[0];
    if (names.has(name) && names.has(to) && !outputs.has(name) && !sources.has(to) && ![...renamed.values()].includes(to)) {
      renamed.set(name, to);
    }
  }
  const merged = new Set(renamed.values());
  const values = rows.items.map((item) => new Map([...item.in, ...(item.out ?? [])].sort(([, one], [, other]) => (one?.length ?? 0) - (other?.length ?? 0))));
  return rows.columns.filter((name) => !merged.has(name)).map((from) => {
    const to = renamed.get(from) ?? from;
    const longest = Math.max(from === to ? from.length : from.length + to.length + 2, ...values.flatMap((row) => [from, to].map((name) => row.get(name)?.length ?? 0)));
    return { from, to, width: Math.max(8, Math.min(26, longest + 1)) };
  });
}

/** The source and target of the rule whose form is open. */
function columnInFocus() {
  const { handle } = state.panel?.props ?? {};
  const id = handle && handle.key !== 'filters' && ruleOf(handle)?.id;
  const column = id && state.good?.columns.find((each) => [each, ...each.targets].some((part) => part.rules.includes(id)));
  return column && { column, name: labelOf(column.targets.find((target) => target.rules.includes(id)) ?? column) };
}

/** Brings the column that is being edited into sight, on another page of columns if need be. */
function useFollowedColumn(element, pairs) {
  const focus = columnInFocus();
  const shown = pairs.find(({ from, to }) => to === focus?.name || from === focus?.name);
  useEffect(() => {
    const { good } = state;
    if (focus && !shown && good.rows.columnTotal > COLUMNS_PER_REQUEST) {
      const earlier = good.columns.slice(0, good.columns.indexOf(focus.column)).filter((column) => column.depth === 0);
      const names = new Set(earlier.flatMap((column) => [column, ...column.targets].map(({ name }) => name)));
      moveWindow({ columnOffset: Math.max(0, names.size - COLUMNS_PER_REQUEST / 4) });
    }
  }, [focus?.name]);
  useEffect(() => {
    element.current?.querySelector('.head .followed')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [shown?.to]);
  return shown;
}

export function Results() {
  const { good, view, viewFailure } = state;
  const element = useRef();
  const widths = useRef(new Map());
  const pairs = useMemo(() => (good?.rows ? pairsOf(good) : []), [good]);
  const followed = useFollowedColumn(element, pairs);
  if (!good) {
    return view || viewFailure ? html`<${Empty} title="No results yet"><p>They appear as soon as the rules can run.</p><//>` : html`<${Loading} />`;
  }
  if (!good.rows?.total) {
    return html`<${Empty} title=${good.window.fate ? `No ${good.window.fate} rows` : 'No rows to show'} />`;
  }
  // Columns only ever widen, so that they hold still while rows scroll past.
  for (const { to, width } of pairs) {
    widths.current.set(to, Math.max(width, widths.current.get(to) ?? 0));
  }
  const onRange = (first, end) => {
    const { offset } = state.window;
    if (first < offset || end > offset + ROWS_PER_REQUEST) {
      moveWindow({ offset: Math.max(0, Math.floor((first + end - ROWS_PER_REQUEST) / 2)) });
    }
  };
  const header = html`
    <div class="record head" role="row">
      <div role="columnheader" class="record-start">Row</div>
      ${pairs.map((pair) => html`
        <div role="columnheader" class=${classes(pair === followed && 'followed')} title=${pair.from === pair.to ? pair.to : `${pair.from} becomes ${pair.to}`}>
          ${pair.from !== pair.to && html`<span class="earlier">${pair.from}</span><${Icon} name="arrow" />`}<span>${pair.to}</span>
        </div>`)}
    </div>`;
  const template = pairs.map(({ to }) => `calc(${widths.current.get(to)}ch + 16px)`).join(' ');
  return html`
    <div ref=${element} class="results">
      <${Rows} class=${view?.valid === false ? 'records stale' : 'records'} style=${{ '--columns': template }} label="Results"
        count=${good.rows.total} height=${ROW_HEIGHT} header=${header} onRange=${onRange}
        row=${(index, { key, ...place }) => html`
          <${ResultRow} key=${key} item=${good.rows.items[index - good.window.offset]} pairs=${pairs} followed=${followed} place=${place} />`} />
    </div>`;
}
