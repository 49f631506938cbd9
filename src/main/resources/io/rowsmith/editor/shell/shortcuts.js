import { Keys } from '../dialogs/keys.js';
import { askToSave } from '../dialogs/save.js';
import { closePanel, openDialog, state } from '../state/store.js';
import { redo, undo } from '../state/text.js';

function focusRegion(by) {
  const regions = [...document.querySelectorAll('[data-region]')];
  const region = regions.at((regions.indexOf(document.activeElement.closest('[data-region]')) + by) % regions.length);
  (region.querySelector('.rows [tabindex="0"], .code') ?? region.querySelector('input, button:enabled'))?.focus();
}

function actionFor(event) {
  const key = event.key?.toLowerCase();
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  const typing = event.target.matches('input:not([type=radio], [type=checkbox]), textarea, select');
  if (state.dialog) {
    return command && key === 's' ? () => {} : undefined;
  }
  if (command) {
    // A search box is no part of the file, so it keeps the browser's own undo.
    const history = event.target.type === 'search' ? {} : { z: event.shiftKey ? redo : undo, y: redo };
    return { s: askToSave, ...history }[key];
  }
  const letters = { '/': () => document.getElementById('table-search').focus(), '?': () => openDialog(Keys) };
  return { f6: () => focusRegion(event.shiftKey ? -1 : 1), escape: state.panel && closePanel, ...(typing ? {} : letters) }[key];
}

export function listenForShortcuts() {
  addEventListener('keydown', (event) => {
    const action = state.catalog && !event.defaultPrevented && actionFor(event);
    if (action) {
      event.preventDefault();
      action();
    }
  });
}
