import { RuleChip } from '../grid/rule-chip.js';
import { parsed, rules } from '../state/results.js';
import { deleteRule, titleOf } from '../state/rules.js';
import { html } from '../ui.js';
import { IconButton } from '../widgets/icon.js';
import { Empty } from '../widgets/text.js';
import { Panel } from './panel.js';
import { MoveButtons } from './rule-panel.js';

export function RunOrder() {
  const all = rules();
  // A rule's key leaves out its position, so that its buttons keep the focus when it moves.
  const seen = new Map();
  const keyOf = (rule) => {
    const likeness = JSON.stringify([rule.key, rule.column, rule.value]);
    seen.set(likeness, (seen.get(likeness) ?? 0) + 1);
    return likeness + seen.get(likeness);
  };
  return html`
    <${Panel} title="Run order">
      <p class="lead">Each kind of rule has its stage. Computed columns, steps and mappings can be moved among their own kind.</p>
      ${all.length === 0 && html`<${Empty} title="This table has no rules"><p>Its rows pass as they are.</p><//>`}
      <ol class="run-order">
        ${all.map((rule) => html`
          <li key=${keyOf(rule)} class=${rule.parent ? 'inner' : undefined}>
            <${RuleChip} rule=${rule} alone />
            ${rule.entry !== parsed().entry && html`<small>${rule.entry ? `in ${rule.entry}` : 'every table'}</small>`}
            <span class="spacer" />
            <${MoveButtons} rule=${rule} subject=${rule} />
            <${IconButton} icon="trash" label="Delete the ${titleOf(rule)} rule" onClick=${() => deleteRule(rule)} />
          </li>`)}
      </ol>
    <//>`;
}
