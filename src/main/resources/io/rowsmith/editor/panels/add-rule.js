import { startingStep } from '../forms/starting-values.js';
import { parsed, rules } from '../state/results.js';
import { handleOf, titleOf, transformNamed, writeRule } from '../state/rules.js';
import { closePanel, openPanel, state } from '../state/store.js';
import { contains, html, useState } from '../ui.js';
import { stepThroughButtons } from '../widgets/menu.js';
import { Empty, Prose } from '../widgets/text.js';
import { Panel } from './panel.js';
import { openRule, RulePanel } from './rule-panel.js';

/**
 * Opens the form of a new rule, or of the one that the table's entry already has under that key. A rule
 * that needs no options goes into the file at once, and any other at the form's first change.
 */
export function startRule({ key, transform, column, target }) {
  const name = key.level === 'column' ? column.name : null;
  const single = !['steps', 'expressions'].includes(key.notation);
  const existing = single && rules().find((rule) => rule.key === key.key && rule.column === name && rule.entry === parsed().entry);
  if (existing) {
    openRule(existing);
    return;
  }
  const subject = target?.name ?? column?.name;
  const handle = handleOf({ key: key.key, type: transform?.name ?? key.transform, column: key.notation === 'expressions' ? subject : name });
  const start = transform ? startingStep(transform, subject) : undefined;
  if (key.notation === 'flag' || (key.notation === 'options' && key.level === 'column')) {
    writeRule(handle, true);
  }
  if (key.notation === 'flag') {
    closePanel();
  } else {
    openPanel(RulePanel, { handle, start, subject });
  }
}

function offers(column, target) {
  const { keys, transforms } = state.catalog;
  const steps = keys.find((key) => key.notation === 'steps');
  const fits = (key) => (key.level === 'column' ? column?.name && key.key !== 'source' : key.notation === 'expressions' || !column);
  const describe = (key) => (['setting', 'switch'].includes(key.notation) ? null : transformNamed(key.transform)?.summary) ?? key.description;
  return [
    {
      group: column ? 'On this column' : 'On the whole table',
      items: keys.filter((key) => key !== steps && fits(key)).map((key) => ({ title: titleOf(key), text: describe(key), key })),
    },
    {
      group: 'Steps, which run in the order written',
      items: column && !target ? [] : transforms.map((transform) => ({ title: transform.name, text: transform.summary, key: steps, transform })),
    },
  ];
}

export function AddRule({ column, target }) {
  const [search, setSearch] = useState('');
  const all = offers(column, target);
  const byTitle = all.some(({ items }) => items.some(({ title }) => contains(title, search)));
  const groups = all
    .map(({ group, items }) => ({ group, items: items.filter(({ title, text }) => contains(byTitle ? title : text, search)) }))
    .filter(({ items }) => items.length > 0);
  const pick = ({ key, transform }) => startRule({ key, transform, column, target });
  const onEnter = (event) => {
    if (event.key === 'Enter' && groups.length > 0) {
      event.preventDefault();
      pick(groups[0].items[0]);
    }
  };
  return html`
    <${Panel} title=${column ? 'Add a rule to' : 'Add a rule'} subject=${column && (column.name || target.name)}>
      <div class="offers" onKeyDown=${stepThroughButtons}>
        <input type="search" aria-label="Find a rule" placeholder="Find a rule" value=${search}
          onInput=${(event) => setSearch(event.target.value)} onKeyDown=${onEnter} />
        ${groups.map(({ group, items }) => html`
          <h3>${group}</h3>
          ${items.map((item) => html`
            <button class="offer-item" aria-label=${item.title} onClick=${() => pick(item)}><b>${item.title}</b><small><${Prose} text=${item.text} /></small></button>`)}`)}
        ${groups.length === 0 && html`<${Empty} title="No rule has that name" />`}
      </div>
    <//>`;
}
