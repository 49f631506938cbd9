import { openRule } from '../panels/rule-panel.js';
import { samePath } from '../state/paths.js';
import { deleteRule, moveRule, problemsOf, titleOf } from '../state/rules.js';
import { state } from '../state/store.js';
import { classes, html } from '../ui.js';
import { Icon } from '../widgets/icon.js';
import { detailOf } from './wording.js';

/** A rule as a button that opens its form, marked with the worst that `check` finds in it. */
export function RuleChip({ rule, alone }) {
  const found = problemsOf(rule);
  const worst = found[0]?.severity;
  const open = samePath(state.panel?.props.handle?.path, rule.path);
  const onKeyDown = (event) => {
    const by = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) {
      moveRule(rule, by);
    } else if (event.key === 'Delete' || event.key === 'Backspace') {
      deleteRule(rule);
    }
  };
  const title = titleOf(rule);
  const detail = detailOf(rule, alone);
  return html`
    <button class=${classes('chip', worst, open && 'open')} title=${[`${title} ${detail} (line ${rule.line})`, ...found.map((problem) => problem.message)].join('\n')}
      onClick=${() => openRule(rule)} onKeyDown=${onKeyDown}>
      ${worst && html`<${Icon} name=${worst} label=${worst} />`}<b>${title}</b>${detail && html` <span>${detail}</span>`}
    </button>`;
}
