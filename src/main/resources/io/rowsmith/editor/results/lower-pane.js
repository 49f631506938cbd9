import { COLUMNS_PER_REQUEST, moveWindow, problems } from '../state/results.js';
import { state, update } from '../state/store.js';
import { classes, html } from '../ui.js';
import { Choice } from '../widgets/choice.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { Problems } from './problems.js';
import { Results } from './results.js';

const withCount = (label, count, severity) =>
  html`${label}<span class=${classes('count', count > 0 && severity)}>${count.toLocaleString('en')}</span>`;

function ColumnPager({ total }) {
  const { columnOffset } = state.window;
  const end = Math.min(total, columnOffset + COLUMNS_PER_REQUEST);
  return total > COLUMNS_PER_REQUEST && html`
    <span class="pager">
      <${IconButton} icon="left" label="Earlier columns" disabled=${columnOffset === 0}
        onClick=${() => moveWindow({ columnOffset: Math.max(0, columnOffset - COLUMNS_PER_REQUEST) })} />
      Columns ${columnOffset + 1}–${end} of ${total}
      <${IconButton} icon="right" label="Later columns" disabled=${end === total} onClick=${() => moveWindow({ columnOffset: end })} />
    </span>`;
}

/** Why the results are not those of the text, if they are not. */
function Staleness() {
  const { view, good, viewFailure } = state;
  const error = viewFailure ?? (view?.valid === false && view.problems.find((problem) => problem.severity === 'error')?.message);
  return good && error && html`
    <button class="staleness" title=${error} onClick=${() => update({ lower: 'problems' })}>
      <${Icon} name="error" /><b>Last good result.</b><span>${error}</span>
    </button>`;
}

export function LowerPane() {
  const { good, lower, window } = state;
  const found = problems();
  const worst = found[0]?.severity;
  const counts = lower === 'results' && good?.counts?.records > 0 && good.counts;
  return html`
    <section class="lower" data-region aria-label="Results and problems">
      <div class="lower-bar">
        <${Choice} look="tabs" label="Show" value=${lower} onChange=${(chosen) => update({ lower: chosen })}
          choices=${[['results', 'Results'], ['problems', withCount('Problems', found.length, worst)]]} />
        <span class="spinner busy" />
        <span class="spacer"><${Staleness} /></span>
        ${counts && html`
          <${ColumnPager} total=${good.rows.columnTotal} />
          <${Choice} label="Which rows" value=${window.fate} onChange=${(fate) => moveWindow({ fate, offset: 0 })} choices=${[
            [null, withCount('All', counts.records)],
            ['kept', withCount('Kept', counts.kept)],
            ['dropped', withCount('Dropped', counts.dropped)],
            ['failed', withCount('Failed', counts.failed, 'error')],
          ]} />`}
      </div>
      ${lower === 'results' ? html`<${Results} key="${state.table} ${good?.window.fate}" />` : html`<${Problems} found=${found} />`}
    </section>`;
}
