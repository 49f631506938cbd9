import { counted, html, useState } from '../ui.js';
import { IconButton } from '../widgets/icon.js';
import { Message } from '../widgets/text.js';
import { TextInput } from './inputs.js';

const ROWS_AT_ONCE = 100;

/** Two columns of text. There is always an empty row at the end, and typing in it makes it a real one. */
export function PairTable({ titles, rows, onChange, onPaste, suggestions = [] }) {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const seen = new Set();
  const twice = rows.find(([from]) => from && seen.size === seen.add(from).size);
  const skipped = Math.max(0, rows.length - limit);
  const line = (pair, index) => html`
    <div class="pair" key=${index}>
      ${titles.map((title, side) => html`
        <${TextInput} label="${title} ${index + 1}" value=${pair[side]} placeholder=${pair[side] === null ? 'NULL' : ''} suggestions=${suggestions[side]}
          onChange=${(text) => { setLimit(limit + Number(index === rows.length)); onChange(rows.toSpliced(index, 1, pair.with(side, text))); }} />`)}
      ${index < rows.length && html`<${IconButton} icon="close" label="Remove row ${index + 1}" onClick=${() => onChange(rows.toSpliced(index, 1))} />`}
    </div>`;
  return html`
    <div class="pairs" onPaste=${onPaste}>
      <div class="pair">${titles.map((title) => html`<small>${title}</small>`)}</div>
      ${skipped > 0 && html`<button class="link" onClick=${() => setLimit(limit + 5 * ROWS_AT_ONCE)}>Show more of the ${counted(skipped, 'earlier row')}</button>`}
      ${[...rows, ['', '']].map((pair, index) => index >= skipped && line(pair, index)).filter(Boolean)}
    </div>
    ${twice && html`<${Message} severity="warning"><code>${twice[0]}</code> is listed twice, and only the later row counts.<//>`}`;
}
