import { download } from '../dialogs/exports.js';
import { askToSave } from '../dialogs/save.js';
import { loadFromDisk } from '../state/file.js';
import { state, update } from '../state/store.js';
import { html, useEffect, useState } from '../ui.js';
import { Icon, IconButton } from '../widgets/icon.js';

const TOAST_MS = 4000;

const Banner = ({ severity, text, children }) => html`
  <div class="banner ${severity}" role=${severity === 'note' ? 'status' : 'alert'}>
    <${Icon} name=${severity} /><span>${text}</span>${children}
  </div>`;

export function Banners() {
  const { session, offline, changedOnDisk } = state;
  const [dismissed, setDismissed] = useState(false);
  return html`
    ${offline && html`
      <${Banner} severity="error" text="The server has stopped, so nothing can be tried or saved. Your text is still here.">
        <button onClick=${() => download(session.file, state.text)}>Download the text</button>
      <//>`}
    ${changedOnDisk && html`
      <${Banner} severity="warning" text="${session.file} has changed on disk since it was opened here.">
        <button onClick=${askToSave}>Compare…</button>
        <button onClick=${loadFromDisk}>Load from disk</button>
      <//>`}
    ${session.notes.length > 0 && !dismissed && html`
      <${Banner} severity="note" text=${session.notes.join(' ')}>
        <${IconButton} icon="close" label="Dismiss the note" onClick=${() => setDismissed(true)} />
      <//>`}`;
}

/** Says what has just happened. A failure stays until it is dismissed. */
export function Toast() {
  const { toast } = state;
  const dismiss = () => update({ toast: null });
  useEffect(() => {
    const timer = toast && !toast.failed ? setTimeout(dismiss, TOAST_MS) : undefined;
    return () => clearTimeout(timer);
  }, [toast]);
  return html`
    <div aria-live="polite">
      ${toast && html`
        <div class=${toast.failed ? 'toast failed' : 'toast'}>
          <span>${toast.message}</span><${IconButton} icon="close" label="Dismiss" onClick=${dismiss} />
        </div>`}
    </div>`;
}
