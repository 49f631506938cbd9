// The records that a tried row gives, and what a sink makes of them.
import { classes, html } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Message, Value } from '../widgets/text.js';

/** Row images, one above the other. A value that differs from the one above it is marked. */
function Images({ images }) {
  const rows = images.map(([title, pairs]) => [title, pairs && new Map(pairs)]);
  const names = [...new Set(images.flatMap(([, pairs]) => pairs?.map(([name]) => name) ?? []))];
  const differs = (index, name) => rows[index - 1]?.[1] && rows[index - 1][1].get(name) !== rows[index][1].get(name);
  return html`
    <div class="images" tabindex="0">
      <table>
        ${names.length > 0 && html`<thead><tr><td />${names.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>`}
        <tbody>
          ${rows.map(([title, row], index) => html`
            <tr>
              <th scope="row">${title}</th>
              ${row
                ? names.map((name) => html`<td class=${classes(differs(index, name) && 'changed')} title=${row.get(name)}><${Value} text=${row.get(name)} /></td>`)
                : html`<td class="aside" colspan=${names.length || 1}>No row</td>`}
            </tr>`)}
        </tbody>
      </table>
    </div>`;
}

const Key = ({ pairs }) => html`
  <span class="event-key">
    <${Icon} name="key" label="Key" />
    ${pairs?.length ? pairs.map(([name, text]) => html`<span><code>${name && `${name} = `}</code><${Value} text=${text} /></span>`) : html`<span class="aside">No key</span>`}
  </span>`;

export function EventView({ event }) {
  const { input, output, fate, reason } = event;
  const kept = fate === 'kept' && output;
  const outcome = kept ? output.op : fate;
  return html`
    <section class="event" aria-label="The ${input.op}">
      <h4>
        <span class="op">${input.op}</span>
        ${outcome !== input.op && html`<${Icon} name="arrow" label="becomes" /><span class="op changed">${outcome}</span>`}
        <${Key} pairs=${(kept ? output : input).key} />
        <span class="spacer" /><small title="Topic">${output?.topic}</small>
      </h4>
      ${reason && html`<${Message} severity=${fate === 'kept' || fate === 'dropped' ? 'note' : 'error'}>${reason}<//>`}
      ${kept && (output.before || output.after) && html`<${Images} images=${[['before', output.before], ['after', output.after]]} />`}
    </section>`;
}

export function SinkView({ before, after }) {
  const titled = (title, rows) => (rows.length > 0 ? rows.map(({ row }) => [title, row]) : [[title, null]]);
  return html`
    <section class="event" aria-label="The sink">
      <h4>What a sink that upserts by key would hold</h4>
      <${Images} images=${[...titled('earlier', before), ...titled('now', after)]} />
    </section>`;
}
