// A key that a table has at most one of, such as `naming` or `deletes`. It is written as one value
// while that is enough, and as its transform's options otherwise.
import { isObject } from '../state/paths.js';
import { transformNamed } from '../state/rules.js';
import { html } from '../ui.js';
import { OptionFields } from './option-fields.js';
import { asFlag } from './spellings.js';

/** The field for the short way of writing it. */
function mainOption({ key, option, notation, description, choices, on, off }, options) {
  const list = notation === 'list';
  const own = options.find(({ name }) => name === option)
    ?? { name: key, form: list ? 'list' : 'text', holds: list ? 'columns' : '', choices: notation === 'switch' ? [on] : choices };
  const words = own.choices.length > 0 && off ? [...new Set([...own.choices, off])] : own.choices;
  return { ...own, title: key, description, choices: words, required: false, default: null };
}

export function SettingForm({ pipelineKey, value, onChange, context }) {
  const options = transformNamed(pipelineKey.transform)?.options ?? [];
  const main = mainOption(pipelineKey, options);
  const isSwitch = pipelineKey.notation === 'switch';
  const values = isObject(value) ? { ...(isSwitch && { [main.name]: pipelineKey.on }), ...value } : { [main.name]: isSwitch ? value?.toString() : value || undefined };
  const onValues = ({ [main.name]: short, ...rest }, name) => {
    const switchedOff = name === main.name && (short === pipelineKey.off || (isSwitch && !short));
    if (switchedOff || Object.keys(rest).length === 0) {
      onChange(isSwitch ? asFlag(short) : short);
    } else {
      onChange(isSwitch || short === undefined || short === pipelineKey.off ? rest : { [main.name]: short, ...rest });
    }
  };
  return html`<${OptionFields} options=${[main]} more=${options} values=${values} onChange=${onValues} context=${context} />`;
}
