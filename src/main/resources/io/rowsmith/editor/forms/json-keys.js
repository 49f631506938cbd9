import { state } from '../state/store.js';
import { html, useState } from '../ui.js';
import { useColumnFacts } from './columns.js';
import { Tags, TextInput } from './inputs.js';
import { asPairs } from './spellings.js';

/** The keys that the sample's JSON has, to tick, each with its type. */
export function JsonKeys({ value, onChange, context }) {
  const found = useColumnFacts(context)?.keys ?? [];
  const chosen = new Map(asPairs(value));
  const [written] = useState(chosen);
  const write = (pairs) => onChange(pairs.length ? Object.fromEntries(pairs) : undefined);
  const own = [...new Map([...written, ...chosen])].filter(([path]) => !found.some((key) => key.path === path)).map(([path, type]) => ({ path, type }));
  const toggle = ({ path, type }) => write(chosen.has(path) ? [...chosen].filter(([other]) => other !== path) : [...chosen, [path, type]]);
  const rest = found.filter(({ path }) => !chosen.has(path) && !found.some((inner) => inner.path.startsWith(`${path}.`)));
  return html`
    <div class="ticks">
      ${[...found, ...own].map((key) => html`
        <div class="tick" key=${key.path}>
          <label title=${key.sample}><input type="checkbox" aria-label=${key.path} checked=${chosen.has(key.path)} onChange=${() => toggle(key)} />
            <code>${key.path}</code><small class="mono">${key.sample}</small></label>
          <${TextInput} label="Type of ${key.path}" value=${chosen.get(key.path) ?? key.type} disabled=${!chosen.has(key.path)} suggestions=${state.catalog.types}
            onChange=${(type) => write([...chosen, [key.path, type]])} />
        </div>`)}
      ${rest.length > 1 && html`<button class="link" onClick=${() => write([...chosen, ...rest.map(({ path, type }) => [path, type])])}>Tick all</button>`}
    </div>
    <${Tags} label="Another key" items=${[]} placeholder="Another key, then Enter" onChange=${([path]) => write([...chosen, [path, chosen.get(path) ?? 'string']])} />`;
}
