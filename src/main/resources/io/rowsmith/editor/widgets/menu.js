import { html, useLayoutEffect, useRef, useState } from '../ui.js';
import { Icon } from './icon.js';

/** Moves the focus through a container's buttons with the up and down keys. */
export function stepThroughButtons(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by && !event.altKey) {
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll('button:enabled')];
    buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length)?.focus();
  }
}

/** A button that opens a list of actions, each with a `label`, a `run` and perhaps `disabled`. */
export function Menu({ label, items }) {
  const [open, setOpen] = useState(false);
  const opener = useRef();
  const list = useRef();
  useLayoutEffect(() => {
    list.current?.querySelector('button:enabled')?.focus();
  }, [open]);
  const close = () => {
    opener.current.focus();
    setOpen(false);
  };
  const onKeyDown = (event) => {
    stepThroughButtons(event);
    if (event.key === 'Escape') {
      event.stopPropagation();
      close();
    }
  };
  return html`
    <div class="menu" onfocusout=${(event) => event.currentTarget.contains(event.relatedTarget) || setOpen(false)}>
      <button ref=${opener} class="quiet" aria-haspopup="menu" aria-expanded=${open} onClick=${() => setOpen(!open)}>
        ${label}<${Icon} name="down" />
      </button>
      ${open && html`
        <div ref=${list} role="menu" aria-label=${label} onKeyDown=${onKeyDown} onMouseDown=${(event) => event.preventDefault()}>
          ${items.map((item) => html`
            <button role="menuitem" tabindex="-1" disabled=${item.disabled} onClick=${() => { close(); item.run(); }}>${item.label}</button>`)}
        </div>`}
    </div>`;
}
