// A rule's form, by the notation of the key that it is written under.
import { isObject, valueAt } from '../state/paths.js';
import { parsed } from '../state/results.js';
import { keyNamed, renameComputed, transformNamed, writeRule, writeSibling } from '../state/rules.js';
import { state } from '../state/store.js';
import { html, useState } from '../ui.js';
import { Choice } from '../widgets/choice.js';
import { Message, ProblemList } from '../widgets/text.js';
import { Expression } from './code.js';
import { Conditions, isConditionList } from './conditions.js';
import { TextInput } from './inputs.js';
import { MappingForm } from './mappings.js';
import { Field, OptionFields } from './option-fields.js';
import { SettingForm } from './setting-form.js';

const optionsOf = (type) => transformNamed(type)?.options ?? [];
const isFile = ({ form }) => form === 'file';

function StepForm({ handle, value, onChange, context }) {
  const own = optionsOf(handle.type);
  const takesLookup = own.some(({ holds }) => holds === 'mapping') && !own.some(({ name }) => name === 'lookup');
  const lookup = { name: 'lookup', form: 'text', choices: [], description: 'A named mapping of this file, whose options this step takes.' };
  const rare = (option) => isFile(option) || (option.name === 'target' && !option.required);
  const options = own.filter((option) => !rare(option)).flatMap((option) => (takesLookup && option.holds === 'mapping' ? [option, lookup] : [option]));
  const more = [...own.filter(rare), ...state.catalog.common];
  return html`<${OptionFields} options=${options} more=${more} values=${value} onChange=${onChange} context=${context} />`;
}

/** `true`, or the transform's options. */
function OptionsForm({ handle, pipelineKey, value, onChange, context }) {
  const options = optionsOf(handle.type).filter(({ name }) => name !== pipelineKey.option);
  return html`
    <${OptionFields} options=${options} more=${state.catalog.common} values=${isObject(value) ? value : {}} context=${context}
      onChange=${(values) => onChange(Object.keys(values).length ? values : true)} />`;
}

/** One value that is paired with the column, and perhaps options that are written beside it. */
function ValueForm({ handle, pipelineKey, value, onChange, context }) {
  const { key, description, siblings } = pipelineKey;
  const [beside, setBeside] = useState(() => (handle.path ? valueAt(parsed().doc, handle.path.slice(0, -1)) : {}));
  const own = { name: key, description, form: 'text', choices: [], holds: key === 'cast' ? 'type' : '' };
  const onValues = (values, name) => {
    if (name === key) {
      onChange(values[key]);
    } else {
      setBeside(values);
      writeSibling(handle, name, values[name]);
    }
  };
  const options = [own, ...optionsOf(handle.type).filter(({ name }) => handle.path && siblings.includes(name))];
  return html`
    <${OptionFields} options=${options} values=${{ ...beside, [key]: value || undefined }} onChange=${onValues} context=${{ ...context, path: handle.path?.slice(0, -1) }} />`;
}

function FilterForm({ value, onChange, context }) {
  const isList = isConditionList(value ?? []);
  const [builds, setBuilds] = useState(isList);
  return html`
    <${Choice} label="How the filter is written" choices=${[[true, 'Conditions'], [false, 'Expression']]} value=${builds} onChange=${setBuilds} />
    ${builds !== isList && value?.length > 0 && html`<${Message}>What you write here replaces the ${isList ? 'conditions' : 'expression'}.<//>`}
    <div class="field">
      ${builds
        ? html`<${Conditions} value=${isList ? value : undefined} onChange=${(changed) => onChange(changed ?? [])} context=${context} />`
        : html`<${Expression} option=${{ name: 'Expression' }} value=${typeof value === 'string' ? value : ''} onChange=${(text) => onChange(text ?? [])} context=${context} />`}
    </div>
    <${ProblemList} problems=${context.problems} />`;
}

function ComputedForm({ handle, rule, value, onChange, context }) {
  const [name, setName] = useState(rule?.column ?? handle.column ?? '');
  const siblings = valueAt(parsed()?.doc, handle.path?.slice(0, -1) ?? ['tables', parsed()?.entry, handle.key]) ?? {};
  const isTaken = (text) => Object.hasOwn(siblings, text) && text !== handle.path?.at(-1);
  const usable = (text) => text.trim() !== '' && !isTaken(text);
  const [accepted, setAccepted] = useState(() => usable(name));
  const onName = (text) => {
    setName(text);
    setAccepted(usable(text));
    if (usable(text)) {
      renameComputed(handle, text);
      if (!handle.path && value) {
        onChange(value);
      }
    }
  };
  const clash = name && !accepted ? [{ severity: 'error', message: 'Another computed column has that name. Choose a different one.' }] : [];
  return html`
    <${Field} name="name" required answered=${accepted} description="A new column, or an existing one to replace." problems=${clash}>
      <${TextInput} label="name" value=${name} onChange=${onName} />
    <//>
    <${Field} name="expression" required description="Columns and functions are offered as you type, or with Ctrl+Space." problems=${context.problems}>
      <${Expression} option=${{ name: 'expression' }} value=${value} context=${context} onChange=${(text) => onChange(text, Boolean(accepted || handle.path))} />
    <//>`;
}

const FlagForm = ({ context }) => html`<${ProblemList} problems=${context.problems} />`;

const FORMS = { steps: StepForm, options: OptionsForm, conditions: FilterForm, expressions: ComputedForm, flag: FlagForm };

/** The form keeps its own copy of the value, so typing never waits for the server. */
export function RuleForm({ handle, rule, start, subject, problems }) {
  const [value, setValue] = useState(rule ? rule.value : start);
  const pipelineKey = keyNamed(handle.key);
  const Form = handle.key === 'mapping' ? MappingForm : FORMS[pipelineKey.notation] ?? (pipelineKey.level === 'column' ? ValueForm : SettingForm);
  const onChange = (changed, written = true) => {
    setValue(changed);
    if (written) {
      writeRule(handle, changed ?? '');
    }
  };
  const context = { path: handle.path, rule: rule?.id, column: rule?.column ?? handle.column ?? subject, problems };
  return html`<${Form} handle=${handle} rule=${rule} pipelineKey=${pipelineKey} value=${value} onChange=${onChange} context=${context} />`;
}
