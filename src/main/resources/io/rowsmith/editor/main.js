import { html, render } from './ui.js';
import { App } from './shell/app.js';
import { listenForShortcuts } from './shell/shortcuts.js';
import { start } from './state/file.js';

render(html`<${App} />`, document.getElementById('page'));
listenForShortcuts();
start();
