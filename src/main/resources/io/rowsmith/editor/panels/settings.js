import { OptionFields } from '../forms/option-fields.js';
import { SettingForm } from '../forms/setting-form.js';
import { isObject, startsWith, valueAt } from '../state/paths.js';
import { parsed, problems } from '../state/results.js';
import { closePanel, openPanel, state } from '../state/store.js';
import { applyEdits, edit, latestInTurn } from '../state/text.js';
import { html, useRef, useState } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { Empty } from '../widgets/text.js';
import { Panel } from './panel.js';

const objectAt = (path) => {
  const value = valueAt(parsed()?.doc, path);
  return isObject(value) ? value : {};
};

export const lookupNames = () => Object.keys(objectAt(['lookups']));

/** The options of an object that is not a rule. Each is written by itself, so the object's other keys stay. */
function OptionsAt({ path, options, context = {} }) {
  const [values, setValues] = useState(() => objectAt(path));
  const sources = useRef({});
  const onChange = (changed, name) => {
    setValues(changed);
    const value = changed[name];
    const source = (sources.current[name] ??= {});
    latestInTurn(source, () => applyEdits([{ op: value === undefined ? 'delete' : 'set', path: [...path, name], value }], source));
  };
  const own = problems().filter((problem) => startsWith(problem.path, path) && options.some(({ name }) => name === problem.path[path.length]));
  return html`<${OptionFields} options=${options} values=${values} onChange=${onChange} context=${{ ...context, path, problems: own }} />`;
}

/** A setting that holds for every table whose own entry has none. */
function SharedSetting({ pipelineKey }) {
  const path = [pipelineKey.key];
  const [value, setValue] = useState(() => valueAt(parsed().doc, path));
  const onChange = (changed) => {
    setValue(changed);
    latestInTurn(pipelineKey, () => applyEdits([{ op: changed === undefined ? 'delete' : 'set', path, value: changed }], pipelineKey));
  };
  const context = { path, problems: problems().filter((problem) => startsWith(problem.path, path)) };
  return html`<${SettingForm} pipelineKey=${pipelineKey} value=${value} onChange=${onChange} context=${context} />`;
}

/** `context` is that of the rule that led here, whose column shows which codes are still unmapped. */
export function LookupPanel({ name, context }) {
  const footer = html`
    <button class="quiet danger" onClick=${() => edit({ op: 'delete', path: ['lookups', name] }).then(() => openPanel(Settings))}>
      <${Icon} name="trash" />Delete
    </button>
    <span class="spacer" /><button onClick=${closePanel}>Done</button>`;
  return html`
    <${Panel} title="Lookup" subject=${name} footer=${footer}>
      <p class="lead">A change here applies to every step that names this lookup.</p>
      <${OptionsAt} key=${parsed()?.epoch} path=${['lookups', name]} options=${state.catalog.lookup} context=${context} />
    <//>`;
}

export function Settings() {
  const [name, setName] = useState('');
  const create = (event) => {
    event.preventDefault();
    openPanel(LookupPanel, { name: name.trim() });
  };
  if (!state.view?.rules) {
    return html`<${Panel} title="Settings of the file"><${Empty} title="The text cannot be read as it stands" /><//>`;
  }
  return html`
    <${Panel} title="Settings of the file">
      <${OptionsAt} key=${parsed().epoch} path=${[]} options=${state.catalog.top} />
      <h3>Lookups</h3>
      <p class="lead">A lookup is a value mapping with a name, which several steps can share.</p>
      <div class="tags">${lookupNames().map((each) => html`<button class="chip" onClick=${() => openPanel(LookupPanel, { name: each })}>${each}</button>`)}</div>
      <form class="inline" onSubmit=${create}>
        <input aria-label="Name of a new lookup" placeholder="Name of a new lookup" value=${name} onInput=${(event) => setName(event.target.value)} />
        <button disabled=${!name.trim()}>Add</button>
      </form>
      <h3>For every table, unless its entry says otherwise</h3>
      ${state.catalog.keys.filter(({ level }) => level === 'top_or_table').map((key) => html`
        <${SharedSetting} key="${key.key} ${parsed().epoch}" pipelineKey=${key} />`)}
    <//>`;
}
