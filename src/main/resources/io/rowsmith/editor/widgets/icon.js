import { html } from '../ui.js';

const PATHS = {
  add: 'M8 3.5v9M3.5 8h9',
  arrow: 'M3 8h10M9.5 4.5 13 8l-3.5 3.5',
  close: 'M4 4l8 8M12 4l-8 8',
  code: 'M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5',
  down: 'M4 6l4 4 4-4',
  error: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3.5M8 11v.01',
  key: 'M5 5.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M7.5 8H14v2.5M11.5 8v2',
  left: 'M10 4 6 8l4 4',
  note: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 7.5V11M8 5v.01',
  personal: 'M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M3 13.5c.5-2.5 2.5-3.5 5-3.5s4.5 1 5 3.5',
  redo: 'M10.5 3 13.5 6l-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9',
  right: 'M6 4l4 4-4 4',
  theme: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h3.5M8 8h5M8 11h3.5',
  trash: 'M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
  up: 'M4 10l4-4 4 4',
  warning: 'M8 2.5 1.8 13.5h12.4zM8 6.5v3M8 11.5v.01',
};

/** With a label it is read out; without one it is decoration. */
export const Icon = ({ name, label }) => html`
  <svg class="icon icon-${name}" viewBox="0 0 16 16" role=${label && 'img'} aria-label=${label} aria-hidden=${!label}>
    ${label && html`<title>${label}</title>`}
    <path d=${PATHS[name]} />
  </svg>`;

export const IconButton = ({ icon, label, ...rest }) => html`
  <button type="button" class="icon-button" aria-label=${label} title=${label} ...${rest}><${Icon} name=${icon} /></button>`;
