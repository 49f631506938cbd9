// The records that a tried row gives, and what a sink makes of them.
import { classes, contains, html } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Message, Value } from '../widgets/text.js';

/** Row images side by side. A value that differs from the one to its left is marked. */
function Images({ images, search }) {
  const rows = images.map(([, pairs]) => pairs && new Map(pairs));
  const names = [...new Set(rows.flatMap((row) => [...(row?.keys() ?? [])]))].filter((name) => contains(name, search));
  const differs = (index, name) => rows[index - 1] && rows[index - 1].get(name) !== rows[index].get(name);
  const cell = (name, line) => (row, index) => (row
    ? html`<td class=${classes(differs(index, name) && 'changed')} title=${row.get(name)}><${Value} text=${row.get(name)} /></td>`
    : line === 0 && html`<td class="aside" rowspan=${names.length}>No row</td>`);
  return rows.some(Boolean) ? html`
    <table>
      <thead><tr><td />${images.map(([title]) => html`<th scope="col">${title}</th>`)}</tr></thead>
      <tbody>${names.map((name, line) => html`<tr><th scope="row" title=${name}>${name}</th>${rows.map(cell(name, line))}</tr>`)}</tbody>
    </table>` : html`<p class="aside">No row</p>`;
}

const Key = ({ pairs }) => html`
  <span class="event-key">
    <${Icon} name="key" label="Key" />
    ${pairs?.length ? pairs.map(([name, text]) => html`<span><code>${name && `${name} = `}</code><${Value} text=${text} /></span>`) : html`<span class="aside">No key</span>`}
  </span>`;

export function EventView({ event, search }) {
  const { input, output, fate, reason } = event;
  const kept = fate === 'kept' && output;
  const outcome = kept ? output.op : fate;
  return html`
    <section class="event" aria-label="The ${input.op || 'row'}">
      <h4>
        <span class="op">${input.op || 'row'}</span>
        ${outcome !== input.op && html`<${Icon} name="arrow" label="becomes" /><span class="op changed">${outcome}</span>`}
        <${Key} pairs=${(kept ? output : input).key} />
      </h4>
      ${output && output.topic !== input.topic && html`<p class="lead">To the topic <code>${output.topic}</code></p>`}
      ${reason && html`<${Message} severity=${fate === 'kept' || fate === 'dropped' ? 'note' : 'error'}>${reason}<//>`}
      ${kept && (output.before || output.after) && html`<${Images} search=${search} images=${[['before', output.before], ['after', output.after]]} />`}
    </section>`;
}

export function SinkView({ before, after, search }) {
  const titled = (title, rows) => (rows.length > 0 ? rows.map((row) => [title, row]) : [[title, null]]);
  return html`
    <section class="event" aria-label="The sink">
      <h4>What a sink that upserts would hold</h4>
      <${Images} search=${search} images=${[...titled('until now', before), ...titled('from now on', after)]} />
    </section>`;
}
