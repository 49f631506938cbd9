// What the page shows. The file's text is the only thing that is edited; the server derives the rest.
import { useLayoutEffect, useState } from '../ui.js';

export const state = {
  session: null,
  catalog: null,
  /** Why the page could not start. */
  fatal: null,
  text: '',
  undo: [],
  redo: [],
  /** Counts the changes that no form made, after which forms read their values again. */
  epoch: 0,
  /** How many edits are waiting for the server. */
  editing: 0,
  refreshing: false,
  /** The latest answer about the chosen table, and the latest one whose text was valid. */
  view: null,
  good: null,
  viewFailure: null,
  overview: null,
  table: null,
  /** Which rows and columns of the results are wanted, and which row the grid shows. */
  window: { offset: 0, columnOffset: 0, fate: null, row: null },
  mode: 'grid',
  /** The line that the text view should go to. */
  jump: null,
  lower: 'results',
  panel: null,
  dialog: null,
  toast: null,
  changedOnDisk: false,
  offline: false,
};

let redraw = () => {};

export function update(changes) {
  Object.assign(state, changes);
  redraw();
}

/** Draws the calling component again after each update. Only the root calls it. */
export function useUpdates() {
  const [, setCount] = useState(0);
  useLayoutEffect(() => {
    redraw = () => setCount((count) => count + 1);
  }, []);
}

export const tell = (message) => update({ toast: { message } });

export const report = (failure) => update({ toast: { message: failure.message, failed: true } });

let panels = 0;

/** Shows a component beside the grid. Each opening starts with fresh state. */
export const openPanel = (component, props = {}) => update({ panel: { component, props, id: ++panels } });

export const closePanel = () => update({ panel: null });

export const openDialog = (component, props = {}) => update({ dialog: { component, props } });

export const closeDialog = () => update({ dialog: null });

export const showLine = (line) => update({ mode: 'text', jump: { line } });
