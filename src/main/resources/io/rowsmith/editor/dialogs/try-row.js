import { call } from '../api.js';
import { TextInput } from '../forms/inputs.js';
import { withKey } from '../state/paths.js';
import { state } from '../state/store.js';
import { useAction, useCall } from '../state/use-call.js';
import { classes, contains, html, useState } from '../ui.js';
import { Choice } from '../widgets/choice.js';
import { Failure, Loading } from '../widgets/text.js';
import { Dialog } from './dialog.js';
import { EventView, SinkView } from './event-view.js';

const MOST_COLUMNS = 60;

function Changes({ columns, changes, editable, onChange, search, setSearch }) {
  const matching = columns.filter(([name]) => contains(name, search));
  const line = ([name, original]) => {
    const changed = editable && Object.hasOwn(changes, name);
    const value = changed ? changes[name] : original;
    const set = (text) => onChange(withKey(changes, name, text === original ? undefined : text));
    return html`
      <div key=${name} class=${classes('change', changed && 'changed')}>
        <code title=${name}>${name}</code>
        <${TextInput} label="New ${name}" value=${value} placeholder=${value === null ? 'NULL' : ''} disabled=${!editable} onChange=${set} />
        <input type="checkbox" aria-label="${name} is NULL" title="NULL" checked=${value === null} disabled=${!editable}
          onChange=${(event) => set(event.target.checked ? null : original ?? '')} />
      </div>`;
  };
  return html`
    <div class="change"><input type="search" aria-label="Find a column" placeholder="Find a column" value=${search} onInput=${(event) => setSearch(event.target.value)} /><small>NULL</small></div>
    ${matching.slice(0, MOST_COLUMNS).map(line)}
    ${matching.length > MOST_COLUMNS && html`<small>Search to see the other ${matching.length - MOST_COLUMNS} columns.</small>`}`;
}

function SaveAsTest({ request }) {
  const [name, setName] = useState('');
  const [saved, setSaved] = useState(null);
  const action = useAction();
  const onSubmit = (event) => {
    event.preventDefault();
    const { as, ...rest } = request;
    action.run(async () => {
      setSaved(await call('saveTest', { ...rest, as: as === 'create' ? null : as, name: name.trim() }));
      setName('');
    });
  };
  const note = saved ? `Added "${saved.name}" to ${saved.file}.` : `This row's own values go into ${state.session.testFile}, so use invented data.`;
  return html`
    <small role="status" class=${classes(action.failure && 'failed')} title=${action.failure?.message}>${action.failure?.message ?? note}</small>
    <span class="spacer" />
    <form class="inline" onSubmit=${onSubmit}>
      <input aria-label="Name of the test case" placeholder="Name of the test case" value=${name} onInput=${(event) => setName(event.target.value)} />
      <button disabled=${!name.trim() || action.busy}>Save as a test</button>
    </form>`;
}

/** Runs one sample row as a change of the user's choosing. */
export function TryRow({ row, as: initial = 'update' }) {
  const [as, setAs] = useState(initial);
  const [changes, setChanges] = useState({});
  const [search, setSearch] = useState('');
  const subject = { text: state.good.text, table: state.table, row };
  const request = { ...subject, as, changes: as === 'update' ? changes : {} };
  const original = useCall('try', { ...subject, as: 'create', changes: {} }).answer?.events[0]?.input.after;
  const { answer, failure, loading } = useCall('try', request);
  return html`
    <${Dialog} title="Try row ${row + 1} of ${state.table}" wide footer=${html`<${SaveAsTest} request=${request} />`}>
      <div class="trial" aria-busy=${loading}>
        <div>
          <${Choice} label="Try it as" choices=${[['create', 'Create'], ['update', 'Update'], ['delete', 'Delete']]} value=${as} onChange=${setAs} />
          ${original && html`<${Changes} columns=${original} changes=${changes} editable=${as === 'update'} onChange=${setChanges}
            search=${search} setSearch=${setSearch} />`}
        </div>
        <div tabindex="0" role="region" aria-label="What happens">
          <${Failure} failure=${failure} />
          ${!answer && !failure && html`<${Loading} />`}
          ${answer && html`
            <div class=${classes('side-by-side', failure && 'stale')}>
              <div>${answer.events.map((event) => html`<${EventView} event=${event} search=${search} />`)}</div>
              <${SinkView} before=${answer.sinkBefore} after=${answer.sink} search=${search} />
            </div>`}
        </div>
      </div>
    <//>`;
}
