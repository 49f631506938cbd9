// Ways of showing text.
import { html } from '../ui.js';
import { Icon } from './icon.js';

/** A row's value, exactly as the server wrote it. NULL, empty text and padding are told apart. */
export function Value({ text }) {
  if (text === undefined) {
    return null;
  }
  if (text === null) {
    return html`<span class="value null">NULL</span>`;
  }
  const padded = text === '' || text !== text.trim();
  return html`<span class=${padded ? 'value padded' : 'value'}>${text.replaceAll(/\r\n|\r|\n/g, '↵')}</span>`;
}

/** A description in which `backticks` mark code. */
export const Prose = ({ text }) => text.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

export const Message = ({ severity = 'note', children }) => html`
  <div class="message ${severity}" role=${severity === 'error' ? 'alert' : undefined}>
    <${Icon} name=${severity} /><div>${children}</div>
  </div>`;

export const Notes = ({ notes }) => notes?.map((note) => html`<${Message}>${note}<//>`);

export const ProblemList = ({ problems }) =>
  problems.map((problem) => html`<${Message} severity=${problem.severity}>${problem.message}<//>`);

export const Failure = ({ failure }) => failure && html`<${Message} severity="error">${failure.message}<//>`;

export const Loading = ({ children = 'Loading…' }) => html`<div class="empty" role="status"><span class="spinner" />${children}</div>`;

export const Empty = ({ title, children }) => html`<div class="empty"><strong>${title}</strong>${children}</div>`;
