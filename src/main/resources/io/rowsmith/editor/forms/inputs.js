// The plain controls that forms are made of.
import { html, useId, useState } from '../ui.js';
import { IconButton } from '../widgets/icon.js';

/** A line of text. `suggestions` drop down as it is typed. */
export function TextInput({ label, value, onChange, suggestions, ...rest }) {
  const list = useId();
  const [focused, setFocused] = useState(false);
  return html`
    <input class="mono" aria-label=${label} spellcheck=${false} autocomplete="off" list=${suggestions?.length ? list : undefined}
      value=${value ?? ''} onInput=${(event) => onChange(event.target.value)} onFocus=${() => setFocused(true)} ...${rest} />
    ${suggestions?.length > 0 && html`<datalist id=${list}>${focused && suggestions.map((text) => html`<option value=${text} />`)}</datalist>`}`;
}

/** `unset` is the label of leaving it out. A value that is not among the choices is shown too. */
export function Select({ label, value, choices, unset, onChange }) {
  const known = choices.find((choice) => choice.toLowerCase() === value?.toLowerCase());
  return html`
    <select aria-label=${label} value=${known ?? value ?? ''} onChange=${(event) => onChange(event.target.value || undefined)}>
      ${unset && html`<option value="">${unset}</option>`}
      ${[...choices, ...(value && !known ? [value] : [])].map((choice) => html`<option value=${choice}>${choice}</option>`)}
    </select>`;
}

/** A list of texts. Enter adds what was typed, and so does leaving the box. */
export function Tags({ label, items, onChange, suggestions, placeholder = 'Type, then Enter' }) {
  const [typed, setTyped] = useState('');
  const add = () => {
    if (typed.trim() && !items.includes(typed.trim())) {
      onChange([...items, typed.trim()]);
    }
    setTyped('');
  };
  const onKeyDown = (event) => {
    if (event.key === 'Enter') {
      add();
    } else if (event.key === 'Backspace' && !typed && items.length > 0 && !event.repeat) {
      onChange(items.slice(0, -1));
    }
  };
  return html`
    <div class="tags boxed">
      ${items.map((item, index) => html`
        <span class="tag">
          <span>${item}</span>
          <${IconButton} icon="close" label="Remove ${item} from ${label}" onClick=${() => onChange(items.toSpliced(index, 1))} />
        </span>`)}
      <${TextInput} key="input" label=${label} value=${typed} onChange=${setTyped} onKeyDown=${onKeyDown} onBlur=${add}
        suggestions=${suggestions?.filter((text) => !items.includes(text))} placeholder=${items.length ? '' : placeholder} />
    </div>`;
}

/** Values of the sample, each of which is taken with one click. */
export const Picks = ({ title, values, label, onPick, children }) => values.length > 0 && html`
  <div class="picks">
    <small>${title}</small>
    ${values.slice(0, 24).map((value) => html`<button class="chip offer" aria-label=${label(value)} onClick=${() => onPick(value)}><span>${value || '""'}</span></button>`)}
    ${values.length > 24 && html`<small>and ${values.length - 24} more</small>`}
    ${children}
  </div>`;
