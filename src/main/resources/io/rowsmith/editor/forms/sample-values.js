import { html } from '../ui.js';
import { useColumnFacts } from './columns.js';
import { Picks, Tags } from './inputs.js';
import { asList } from './spellings.js';

/** A list such as the truthy values. It offers those of the sample that no such list of the form has yet. */
export function SampleValues({ option, value, onChange, context }) {
  const items = asList(value);
  const taken = context.options.filter(({ holds }) => holds === 'values').flatMap(({ name }) => asList(context.values[name]) ?? []);
  const sampled = useColumnFacts(context)?.values.map((text) => text.trim().toLowerCase());
  return html`
    <${Tags} label=${option.name} items=${items} onChange=${(changed) => onChange(changed.length ? changed : undefined)} />
    <${Picks} title="In the sample" values=${[...new Set(sampled)].filter((text) => !taken.includes(text))}
      label=${(text) => `Add ${text} to ${option.name}`} onPick=${(text) => onChange([...items, text])} />`;
}
