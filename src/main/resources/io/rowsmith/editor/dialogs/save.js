import { call } from '../api.js';
import { loadFromDisk, save } from '../state/file.js';
import { closeDialog, openDialog, state } from '../state/store.js';
import { inTurn } from '../state/text.js';
import { useAction, useCall } from '../state/use-call.js';
import { html, useState } from '../ui.js';
import { Failure, Loading, Message } from '../widgets/text.js';
import { Dialog } from './dialog.js';

const MARKS = { '+': 'added', '-': 'removed', '@': 'gap' };

/** The revision on disk is read before the comparison, so a save replaces only what the user was shown. */
export function askToSave() {
  document.activeElement?.dispatchEvent(new Event('blur'));
  return inTurn(async () => {
    const { revision } = await call('disk');
    openDialog(Save, { revision });
  });
}

function Changes({ diff }) {
  if (diff.lines.length === 0) {
    return html`<p class="lead">The text is the same as the file on disk.</p>`;
  }
  return html`
    ${diff.report && html`
      <h3>What changes in the output</h3>
      ${diff.breaking && html`<${Message} severity="warning">This change can break a sink or a consumer.<//>`}
      <pre class="report" tabindex="0">${diff.report}</pre>`}
    <h3>What changes in the file</h3>
    <pre class="diff" tabindex="0">${diff.lines.map(({ mark, text }) => html`<div class=${MARKS[mark]} data-mark=${mark === '@' ? '' : mark}>${text || ' '}</div>`)}</pre>`;
}

function Save(props) {
  const { session, text, view } = state;
  const [revision, setRevision] = useState(props.revision);
  const diff = useCall('diff', { text, revision });
  const action = useAction();
  const conflict = revision !== session.revision;
  const confirm = () => action.run(async () => {
    try {
      await save(text, revision);
      closeDialog();
    } catch (failure) {
      if (failure.status !== 409) {
        throw failure;
      }
      setRevision((await call('disk')).revision);
    }
  });
  const footer = html`
    <small title=${session.folder}>In ${session.folder}</small>
    <span class="spacer" />
    <button onClick=${closeDialog}>Cancel</button>
    ${conflict
      ? html`
        <button key="load" onClick=${() => { closeDialog(); loadFromDisk(); }}>Load from disk</button>
        <button key="overwrite" class="primary danger" disabled=${action.busy || diff.loading} onClick=${confirm}>Overwrite</button>`
      : html`<button key="save" class="primary" data-first disabled=${action.busy} onClick=${confirm}>Save</button>`}`;
  return html`
    <${Dialog} title="Save ${session.file}" wide footer=${footer}>
      ${conflict && html`<${Message} severity="warning">The file has changed on disk since it was opened here. Overwriting it makes the changes below, and loses that work.<//>`}
      ${view?.valid === false && html`<${Message} severity="error">The file has errors, so a worker would refuse it.<//>`}
      <${Failure} failure=${action.failure ?? diff.failure} />
      ${diff.loading ? html`<${Loading}>Comparing…<//>` : diff.answer && html`<${Changes} diff=${diff.answer} />`}
    <//>`;
}
