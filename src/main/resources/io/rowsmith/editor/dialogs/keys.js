import { html } from '../ui.js';
import { Dialog } from './dialog.js';

const KEYS = [
  ['Tab', 'Go to the next control. A list or a grid is one stop.'],
  ['Arrows', 'Move within the tables, the grid or the results.'],
  ['F6', 'Go to the next part of the page.'],
  ['Enter', 'Open a rule, add one, or show how a value was made.'],
  ['Delete', 'Delete the rule that has the focus.'],
  ['Alt+↑ Alt+↓', 'Run that rule earlier or later.'],
  ['Esc', 'Close a panel or a dialog.'],
  ['/', 'Find a table.'],
  ['Ctrl+Space', 'Complete a column or a function.'],
  ['Ctrl+Z Ctrl+Y', 'Undo and redo.'],
  ['Ctrl+S', 'Save.'],
];

export const Keys = () => html`
  <${Dialog} title="Keyboard">
    <dl class="keys">${KEYS.map(([keys, action]) => html`<dt>${keys.split(' ').map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${action}</dd>`)}</dl>
    <p class="lead">On a Mac, use Command for Ctrl, except in Ctrl+Space.</p>
  <//>`;
