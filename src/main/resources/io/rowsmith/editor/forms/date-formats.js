import { state } from '../state/store.js';
import { classes, html, useState } from '../ui.js';
import { useColumnFacts } from './columns.js';
import { TextInput } from './inputs.js';
import { asList } from './spellings.js';

const FEWEST_SHOWN = 4;

/** The formats to read, with those that fit the sample first, and a box for any other. */
export function DateFormats({ value, onChange, context }) {
  const listed = useColumnFacts(context)?.dateFormats ?? [];
  const [all, setAll] = useState(false);
  const [custom, setCustom] = useState('');
  const [written] = useState(() => asList(value, { commas: false }));
  const [ticked, setTicked] = useState(written);
  const write = (formats, typed) => {
    const every = [...new Set([...formats, ...(typed ? [typed] : [])])];
    onChange(every.length > 1 ? every : every[0]);
  };
  const own = written.filter((format) => !listed.some((known) => known.format === format)).map((format) => ({ format }));
  const shown = [...own, ...listed.filter(({ format, fits }, index) => all || fits > 0 || index < FEWEST_SHOWN || ticked.includes(format))];
  const toggle = (format) => {
    const formats = ticked.includes(format) ? ticked.filter((other) => other !== format) : [...ticked, format];
    setTicked(formats);
    write(formats, custom);
  };
  return html`
    <div class="ticks">
      ${shown.map(({ format, fits, of, example, reads }) => html`
        <label key=${format} title=${fits > 0 ? `Reads ${example} as ${reads}` : undefined}>
          <input type="checkbox" aria-label=${format} checked=${ticked.includes(format)} onChange=${() => toggle(format)} />
          <code>${format}</code><small class="mono">${fits > 0 && `→ ${reads}`}</small>
          ${of > 0 && html`<small class=${classes('fit', fits === of && 'whole')}>${fits} of ${of}</small>`}
        </label>`)}
      ${shown.length < own.length + listed.length && html`<button class="link" onClick=${() => setAll(true)}>Show all ${listed.length} formats</button>`}
    </div>
    <${TextInput} label="A custom format" placeholder="A custom format, such as %d.%m.%Y" value=${custom}
      onChange=${(text) => { setCustom(text); write(ticked, text); }} />`;
}

/** The format or type to write. */
export function DateFormat({ option, value, onChange, context }) {
  const formats = useColumnFacts(context)?.dateFormats.map(({ format }) => format) ?? [];
  const types = state.catalog.types.filter((type) => /^(date|time)/.test(type));
  return html`
    <${TextInput} label=${option.name} value=${value} placeholder=${option.default} suggestions=${[...types, ...formats]} onChange=${(text) => onChange(text || undefined)} />`;
}
