import { call } from '../api.js';
import { TextInput } from '../forms/inputs.js';
import { Field } from '../forms/option-fields.js';
import { chooseTable, refreshOverview } from '../state/results.js';
import { closeDialog, closePanel, state, tell } from '../state/store.js';
import { applyEdits, replaceText } from '../state/text.js';
import { useAction } from '../state/use-call.js';
import { counted, html, useState } from '../ui.js';
import { Failure, Notes } from '../widgets/text.js';
import { Dialog } from './dialog.js';

async function textOf(file) {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read as UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8") and choose it again.`);
  }
}

/**
 * Takes text that is pasted or chosen as a file. `submit` gets its `name` and `content`, and resolves to a
 * `message` and perhaps `notes`, which stay in sight until they have been read.
 */
function ImportDialog({ title, lead, placeholder, verb, submit, children }) {
  const [pasted, setPasted] = useState('');
  const [file, setFile] = useState(null);
  const [done, setDone] = useState(null);
  const action = useAction();
  const confirm = () => action.run(async () => {
    const outcome = await submit(file ? { name: file.name, content: await textOf(file) } : { name: 'pasted', content: pasted });
    if (outcome.notes?.length > 0) {
      setDone(outcome);
    } else {
      closeDialog();
      tell(outcome.message);
    }
  });
  if (done) {
    return html`
      <${Dialog} key="done" title=${title} footer=${html`<span class="spacer" /><button class="primary" data-first onClick=${closeDialog}>Done</button>`}>
        <p class="lead">${done.message}</p><${Notes} notes=${done.notes} />
      <//>`;
  }
  const footer = html`
    <input type="file" aria-label="Choose a file" onChange=${(event) => setFile(event.target.files[0] ?? null)} />
    <span class="spacer" />
    <button onClick=${closeDialog}>Cancel</button>
    <button class="primary" disabled=${action.busy || !(file || pasted.trim())} onClick=${confirm}>${verb}</button>`;
  return html`
    <${Dialog} title=${title} footer=${footer}>
      <p class="lead">${lead}</p>
      <textarea data-first aria-label="Text to import" rows="10" wrap="off" spellcheck=${false} placeholder=${file ? `${file.name} will be read.` : placeholder}
        disabled=${Boolean(file)} value=${file ? '' : pasted} onInput=${(event) => setPasted(event.target.value)} />
      ${children}
      <${Failure} failure=${action.failure} />
    <//>`;
}

export function SamplesImport() {
  const [table, setTable] = useState(state.table ?? '');
  const [key, setKey] = useState('');
  const submit = async (given) => {
    const columns = key.split(',').map((name) => name.trim()).filter(Boolean);
    const { added, tables, notes } = await call('samples', { text: state.text, ...given, table: table.trim() || null, key: columns });
    refreshOverview();
    chooseTable(tables.includes(state.table) ? state.table : tables[0] ?? state.table);
    return { message: `Added ${counted(added, 'row')}.`, notes };
  };
  return html`
    <${ImportDialog} title="Add sample rows" verb="Add" submit=${submit} placeholder=${'id,name,status\n1,Tess Example,A'}
      lead="Paste CSV, cells of a spreadsheet, JSON rows or change events, or choose a file. Samples stay in memory, and are not saved.">
      <div class="side-by-side">
        <${Field} name="Table" description="For rows that name no topic.">
          <${TextInput} label="Table" value=${table} onChange=${setTable} suggestions=${state.overview?.tables.map(({ name }) => name)} />
        <//>
        <${Field} name="Key columns" description="For plain rows, separated by commas."><${TextInput} label="Key columns" value=${key} onChange=${setKey} /><//>
      </div>
    <//>`;
}

export function MappingsImport() {
  const { table } = state;
  const submit = async ({ content }) => {
    await applyEdits([{ op: 'importMappings', table, json: content }]);
    closePanel();
    return { message: `Imported the mappings of ${table}.` };
  };
  return html`
    <${ImportDialog} title="Import mappings into ${table}" verb="Import" submit=${submit} placeholder=${'[{"source": "nm", "target": "name"}]'}
      lead="The list becomes this table's MapColumns step, in place of any that it has. You can undo that." />`;
}

export function ConnectorImport() {
  const submit = async ({ content }) => {
    const { text, notes } = await call('importConnector', { content });
    closePanel();
    replaceText(text);
    return { message: "Imported the connector's transforms.", notes };
  };
  return html`
    <${ImportDialog} title="Import a connector's JSON" verb="Import" submit=${submit} placeholder=${'{"name": "...", "config": {"transforms": "..."}}'}
      lead="Its Rowsmith transforms replace the whole text of this file. You can undo that." />`;
}
