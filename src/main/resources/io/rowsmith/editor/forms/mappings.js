// The entries of a MapColumns step.
import { isObject, withKey } from '../state/paths.js';
import { transformNamed } from '../state/rules.js';
import { state } from '../state/store.js';
import { html, useState } from '../ui.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { OptionFields } from './option-fields.js';

const option = (name, holds, more = {}) => ({ name, holds, form: 'text', choices: [], ...more });

/** An entry names its columns itself, so its `args` are the transform's other options. */
function argumentsOf(type) {
  const options = transformNamed(state.catalog.mappingTypes[type])?.options ?? [];
  return options.filter(({ name }) => !['columns', 'target'].includes(name)).flatMap((each) => {
    if (each.form === 'assignments') {
      return [option('expression', 'expression', { required: true })];
    }
    return each.form === 'pairs' && each.required ? [option('type', 'type', { required: true })] : [each];
  });
}

export function MappingForm({ value, onChange, context }) {
  const types = [...new Set(['one-to-one', ...Object.keys(state.catalog.mappingTypes)])];
  const own = [option('source', 'column'), option('target', ''), option('type', '', { choices: types, default: types[0] })];
  const inArguments = ({ path }) => path?.includes('args');
  const type = value.type ?? types[0];
  return html`
    <${OptionFields} options=${own} values=${value} onChange=${(changed, name) => onChange(name === 'type' ? withKey(changed, 'args', undefined) : changed)}
      context=${{ ...context, problems: context.problems.filter((problem) => !inArguments(problem)) }} />
    ${type !== types[0] && html`
      <${OptionFields} key=${type} options=${argumentsOf(type)} more=${state.catalog.common.filter(({ name }) => name !== 'tables')}
        values=${isObject(value.args) ? value.args : {}} onChange=${(args) => onChange(withKey(value, 'args', Object.keys(args).length ? args : undefined))}
        context=${{ ...context, column: value.source, path: context.path && [...context.path, 'args'], problems: context.problems.filter(inArguments) }} />`}`;
}

export function Mappings({ value = [], onChange, context }) {
  const [open, setOpen] = useState(null);
  const add = () => {
    setOpen(value.length);
    onChange([...value, { source: context.column }]);
  };
  const remove = (index) => {
    setOpen(null);
    onChange(value.toSpliced(index, 1));
  };
  return html`
    ${value.map((mapping, index) => html`
      <div class="mapping">
        <div class="inline">
          <button class="quiet" aria-expanded=${open === index} onClick=${() => setOpen(open === index ? null : index)}>
            <${Icon} name=${open === index ? 'down' : 'right'} />
            <code>${mapping.source}</code>${mapping.target && html`<${Icon} name="arrow" /><code>${mapping.target}</code>`}<small>${mapping.type}</small>
          </button>
          <${IconButton} icon="close" label="Remove mapping ${index + 1}" onClick=${() => remove(index)} />
        </div>
        ${open === index && html`<${MappingForm} value=${mapping} onChange=${(changed) => onChange(value.with(index, changed))} context=${{ problems: [] }} />`}
      </div>`)}
    <button class="quiet" onClick=${add}><${Icon} name="add" />Add a mapping</button>`;
}
