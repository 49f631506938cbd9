// Builds a form from option definitions, so a new transform needs nothing here.
import { startsWith, withKey } from '../state/paths.js';
import { html, useState } from '../ui.js';
import { ProblemList, Prose } from '../widgets/text.js';
import { Control } from './control.js';
import { asList } from './spellings.js';

/** The descriptions of these tell how to write them as JSON, which their controls spare the user. */
const SELF_EVIDENT = ['mapping', 'mappings', 'conditions'];

/** A labelled control. One that is `answered` is passed over when its form takes the focus. */
export const Field = ({ name, title, required, description, holds, answered, problems = [], children }) => html`
  <div class=${answered ? 'field answered' : 'field'} role="group" aria-label="Option ${name}">
    <div class="field-name">${title ?? name}${required && html`<small>required</small>`}</div>
    ${children}
    <${ProblemList} problems=${problems} />
    ${description && !SELF_EVIDENT.includes(holds) && html`<p class="hint"><${Prose} text=${description} /></p>`}
  </div>`;

/**
 * `options` are always shown, and `more` only once they are set or asked for. `onChange` gets all the values and
 * the name of the one that changed. `context` has the `path` of the values, their `problems`, and the `column` and
 * `rule` that they are about.
 */
export function OptionFields({ options, more = [], values, onChange, context }) {
  const [setAtFirst] = useState(() => Object.keys(values));
  const [expanded, setExpanded] = useState(false);
  const extra = more.filter(({ name }) => !options.some((option) => option.name === name));
  const shown = [...options, ...extra.filter(({ name }) => setAtFirst.includes(name))];
  const folded = extra.filter((option) => !shown.includes(option));
  const problemsAt = ({ name }) => context.problems.filter(({ path }) => context.path && startsWith(path, [...context.path, name]));
  const placed = new Set([...shown, ...(expanded ? folded : [])].flatMap(problemsAt));
  const column = asList(values.columns)?.[0] ?? context.column;
  const field = (option) => html`
    <${Field} key=${option.name} ...${option} answered=${option.holds?.startsWith('column') && option.name in values} problems=${problemsAt(option)}>
      <${Control} option=${option} value=${values[option.name]} onChange=${(value) => onChange(withKey(values, option.name, value), option.name)}
        context=${{ ...context, column, values, options, problems: problemsAt(option) }} />
    <//>`;
  return html`
    ${shown.map(field)}
    ${folded.length > 0 && html`
      <details onToggle=${(event) => setExpanded(event.target.open)}><summary>More options</summary>${expanded && folded.map(field)}</details>`}
    <div class="findings"><${ProblemList} problems=${context.problems.filter((problem) => !placed.has(problem))} /></div>`;
}
