import { html, useId } from '../ui.js';

/** One of a few values, as a row of radio buttons. `choices` are pairs of a value and its label. */
export function Choice({ label, choices, value, onChange, look = 'segments' }) {
  const name = useId();
  return html`
    <div class=${look} role="radiogroup" aria-label=${label}>
      ${choices.map(([choice, text]) => html`
        <label key=${choice}>
          <input type="radio" name=${name} checked=${choice === value} onChange=${() => onChange(choice)} />${text}
        </label>`)}
    </div>`;
}
