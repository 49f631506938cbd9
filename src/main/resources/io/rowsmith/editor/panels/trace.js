import { TryRow } from '../dialogs/try-row.js';
import { RuleChip } from '../grid/rule-chip.js';
import { ruleById } from '../state/results.js';
import { openDialog, state } from '../state/store.js';
import { useCall } from '../state/use-call.js';
import { html } from '../ui.js';
import { Failure, Loading, Message, Value } from '../widgets/text.js';
import { Panel } from './panel.js';

function Step({ step }) {
  const rule = ruleById(step.rule);
  return html`
    <li>
      <div>${rule ? html`<${RuleChip} rule=${rule} />` : html`<b>${step.name} ${step.how}</b>`}<code>${step.column}</code></div>
      ${step.known && html`<output><${Value} text=${step.value} /></output>`}
    </li>`;
}

/** Each rule that made one value of one row. */
export function Trace({ row, column }) {
  const { good, table } = state;
  const item = good.rows.items.find(({ index }) => index === row);
  const { answer, failure } = useCall('trace', { text: good.text, table, row, column });
  const inResult = good.columns.some(({ targets }) => targets.some(({ label }) => label === column));
  const kept = !item || item.fate === 'kept';
  const footer = html`<span class="spacer" /><button onClick=${() => openDialog(TryRow, { row })}>Try this row…</button>`;
  return html`
    <${Panel} title="Row ${row + 1}" subject=${column} footer=${footer}>
      ${!kept && html`<${Message} severity=${item.fate === 'dropped' ? 'note' : 'error'}>This row was ${item.fate === 'failed' ? 'refused' : item.fate}. ${item.reason}<//>`}
      <${Failure} failure=${failure} />
      ${!answer && !failure && html`<${Loading} />`}
      ${answer && html`
        <ol class="trace">
          ${answer.sources.map(([name, text]) => html`<li><div><b>Source</b><code>${name}</code></div><output><${Value} text=${text} /></output></li>`)}
          ${answer.steps.map((step) => html`<${Step} step=${step} />`)}
          ${kept && inResult && html`<li class="last"><div><b>Result</b><code>${column}</code></div><output><${Value} text=${answer.result} /></output></li>`}
        </ol>
        ${kept && answer.steps.length === 0 && html`<p class="lead">No rule changes this value.</p>`}`}
    <//>`;
}
