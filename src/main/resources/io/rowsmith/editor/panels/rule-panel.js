import { RuleForm } from '../forms/rule-form.js';
import { parsed } from '../state/results.js';
import { deleteRule, handleOf, moveRule, placeOf, problemsOf, ruleOf, titleOf, transformNamed } from '../state/rules.js';
import { closePanel, openPanel, showLine, state } from '../state/store.js';
import { html, useRef } from '../ui.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { Empty, Message, Prose } from '../widgets/text.js';
import { Panel } from './panel.js';

export const openRule = (rule) => openPanel(RulePanel, { handle: handleOf(rule) });

/** Buttons that move a rule, if its order is up to the user. `subject` is the rule or its handle. */
export function MoveButtons({ rule, subject }) {
  const place = placeOf(rule);
  return place && html`
    <${IconButton} icon="up" label="Run earlier" aria-disabled=${place.index === 0} onClick=${() => moveRule(subject, -1)} />
    <${IconButton} icon="down" label="Run later" aria-disabled=${place.index === place.count - 1} onClick=${() => moveRule(subject, 1)} />`;
}

function Footer({ handle, rule }) {
  if (!handle.path) {
    return html`<small>Not in the file until you change something.</small><span class="spacer" /><button onClick=${closePanel}>Cancel</button>`;
  }
  const place = rule && placeOf(rule);
  return html`
    <button class="quiet danger" onClick=${() => deleteRule(handle)}><${Icon} name="trash" />Delete</button>
    ${rule && html`<button class="link" onClick=${() => showLine(rule.line)}>Line ${rule.line}</button>`}
    <span class="spacer" />
    ${place && html`<small>${place.index + 1} of ${place.count}</small><${MoveButtons} rule=${rule} subject=${handle} />`}
    <button onClick=${closePanel}>Done</button>`;
}

/** `start` is a new rule's first value, and `subject` the column that it was added to. */
export function RulePanel({ handle, start, subject }) {
  const rule = ruleOf(handle);
  const view = parsed();
  const title = titleOf(handle);
  // A rule that has just been added or moved is not in the view yet, and its form must outlast that.
  const formEpoch = useRef(null);
  const awaited = formEpoch.current === view?.epoch && (state.editing > 0 || view?.text !== state.text);
  const gone = handle.path && !rule && !awaited;
  formEpoch.current = gone ? null : view?.epoch;
  if (gone) {
    return html`<${Panel} title=${title}><${Empty} title="This rule is no longer in the file" /><//>`;
  }
  const unreadable = state.view !== view;
  const summary = transformNamed(handle.type)?.summary;
  return html`
    <${Panel} title=${title} subject=${rule?.column ?? handle.column ?? subject} footer=${html`<${Footer} handle=${handle} rule=${rule} />`}>
      ${summary && html`<p class="lead"><${Prose} text=${summary} /></p>`}
      ${rule && rule.entry !== view.entry && html`
        <${Message}>This rule is ${rule.entry ? html`in the entry <code>${rule.entry}</code>` : 'at the top of the file'}, so a change applies to other tables too.<//>`}
      ${unreadable && html`<${Message} severity="error">The text cannot be read as it stands. Correct it, or undo, to go on here.<//>`}
      <div inert=${unreadable}>
        <${RuleForm} key=${view?.epoch} handle=${handle} rule=${rule} start=${start} subject=${subject} problems=${rule ? problemsOf(rule) : []} />
      </div>
    <//>`;
}
