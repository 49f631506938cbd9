import { closeDialog } from '../state/store.js';
import { html, useLayoutEffect, useRef } from '../ui.js';
import { IconButton } from '../widgets/icon.js';

/** The browser's own modal dialog, which keeps the focus inside and gives it back. */
export function Dialog({ title, wide, footer, children }) {
  const element = useRef();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    dialog.querySelector('[data-first]')?.focus();
    return () => dialog.close();
  }, []);
  return html`
    <dialog ref=${element} class=${wide ? 'wide' : undefined} aria-labelledby="dialog-title" onCancel=${closeDialog}>
      <div class="panel-head"><h2 id="dialog-title">${title}</h2><${IconButton} icon="close" label="Close" onClick=${closeDialog} /></div>
      <div class="dialog-body">${children}</div>
      ${footer && html`<div class="panel-foot">${footer}</div>`}
    </dialog>`;
}
