import { ConnectorExport, downloadSpecification, MappingsExport } from '../dialogs/exports.js';
import { ConnectorImport, MappingsImport, SamplesImport } from '../dialogs/imports.js';
import { Keys } from '../dialogs/keys.js';
import { askToSave } from '../dialogs/save.js';
import { Settings } from '../panels/settings.js';
import { isSaved } from '../state/file.js';
import { openDialog, openPanel, state, update } from '../state/store.js';
import { redo, undo } from '../state/text.js';
import { html, useEffect } from '../ui.js';
import { Choice } from '../widgets/choice.js';
import { IconButton } from '../widgets/icon.js';
import { Menu } from '../widgets/menu.js';

const THEME = 'rowsmith.theme';
const root = document.documentElement;
root.style.colorScheme = localStorage.getItem(THEME) ?? '';

function switchTheme() {
  const dark = root.style.colorScheme ? root.style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.style.colorScheme = dark ? 'light' : 'dark';
  localStorage.setItem(THEME, root.style.colorScheme);
}

export function Header() {
  const { session, table } = state;
  const saved = isSaved();
  const unsaved = session.savedText === null ? 'Not saved yet' : 'Unsaved changes';
  useEffect(() => {
    document.title = `${saved ? '' : '• '}${session.file} – Rowsmith`;
  }, [saved, session.file]);
  return html`
    <header class="bar">
      <div class="brand"><img src="/icon.svg" alt="" />Rowsmith</div>
      <${Choice} label="View" choices=${[['grid', 'Grid'], ['text', 'Text']]} value=${state.mode} onChange=${(mode) => update({ mode, jump: null })} />
      <h1 title="${session.file} in ${session.folder}">${session.file}</h1>
      <span class=${saved ? 'save-state' : 'save-state unsaved'} role="status">${saved ? 'Saved' : unsaved}</span>
      <span class="spacer" />
      <${IconButton} icon="undo" label="Undo" disabled=${state.undo.length === 0} onClick=${undo} />
      <${IconButton} icon="redo" label="Redo" disabled=${state.redo.length === 0} onClick=${redo} />
      <span class="divider" />
      <${Menu} label="Import" items=${[
        { label: 'Sample rows…', run: () => openDialog(SamplesImport) },
        { label: "This table's mappings…", run: () => openDialog(MappingsImport), disabled: !table },
        { label: "A connector's JSON…", run: () => openDialog(ConnectorImport) },
      ]} />
      <${Menu} label="Export" items=${[
        { label: "The connector's JSON…", run: () => openDialog(ConnectorExport) },
        { label: "This table's mappings…", run: () => openDialog(MappingsExport), disabled: !table },
        { label: 'Download the specification', run: downloadSpecification },
      ]} />
      <button class="quiet" onClick=${() => openPanel(Settings)}>Settings</button>
      <button class="quiet" onClick=${() => openDialog(Keys)}>Keys</button>
      <${IconButton} icon="theme" label="Switch between light and dark" onClick=${switchTheme} />
      <button class=${saved ? '' : 'primary'} onClick=${askToSave}>Save…</button>
    </header>`;
}
