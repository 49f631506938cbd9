// Adds, changes, moves and deletes rules. A handle names a rule by its path, which is null until the
// rule is in the file. The handle is changed in place when its rule moves, so edits that wait their
// turn still reach the right rule.
import { samePath, startsWith, valueAt } from './paths.js';
import { parsed, problems, rules, settled } from './results.js';
import { state, tell, update } from './store.js';
import { applyEdits, inTurn, latestInTurn } from './text.js';

const TITLES = { filters: 'Filter', dest: 'Rename', computed: 'Compute', mapping: 'Mapping' };

export const keyNamed = (name) => state.catalog.keys.find((key) => key.key === name);

export const transformNamed = (name) =>
  state.catalog.transforms.find((transform) => transform.name === name?.split('.').at(-1));

export function titleOf({ key, type }) {
  return key === 'steps' ? type : TITLES[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll('.', ' ');
}

export const handleOf = ({ path = null, key, type, column = null }) => ({ path, key, type, column, table: state.table });

export const ruleOf = (handle) =>
  rules().find((rule) => samePath(rule.path, handle.path) && rule.key === handle.key && (rule.key !== 'steps' || rule.type === handle.type));

export const problemsOf = (rule) =>
  problems().filter((problem) => problem.rule === rule.id || startsWith(problem.path, rule.path));

export function writeRule(handle, value) {
  latestInTurn(handle, async () => {
    if (handle.path) {
      await applyEdits([{ op: 'set', path: handle.path, value }], handle);
    } else {
      const { table, key, column } = handle;
      handle.path = await applyEdits([{ op: 'addRule', table, key, column, value }], handle);
    }
  });
}

/** Sets an option that stands beside the rule's key, as `narrowing` does beside `cast`. */
export function writeSibling(handle, name, value) {
  inTurn(() => {
    const path = [...handle.path.slice(0, -1), name];
    return applyEdits([value === undefined ? { op: 'delete', path } : { op: 'set', path, value }]);
  });
}

/** Gives a computed column another name. */
export function renameComputed(handle, name) {
  inTurn(async () => {
    if (handle.path) {
      await applyEdits([{ op: 'rename', path: handle.path, name }], handle);
      handle.path = [...handle.path.slice(0, -1), name];
    }
    handle.column = name;
  });
}

const likeness = ({ entry, key, column, value }) => JSON.stringify([entry, key, column, value]);

/** Acts on a rule where it stands once earlier edits are done, since they may have moved or changed it. */
function withRule(subject, action) {
  return inTurn(async () => {
    await settled();
    const alike = subject.id === undefined ? [ruleOf(subject)] : rules().filter((rule) => likeness(rule) === likeness(subject));
    const rule = alike.find((found) => samePath(found?.path, subject.path)) ?? alike[0];
    if (rule && parsed().text !== state.text) {
      throw new Error('The text cannot be read as it stands. Correct it in the text view first.');
    }
    return rule && action(rule);
  });
}

/** Takes a rule or a handle. */
export function deleteRule(subject) {
  if (state.panel?.props.handle) {
    update({ panel: null });
  }
  return withRule(subject, async (rule) => {
    await applyEdits([{ op: 'deleteRule', path: rule.path }]);
    tell(`Deleted the ${titleOf(rule)} rule. Undo brings it back.`);
  });
}

/** A rule's place among those that run in the order written, or null if its stage fixes its place. */
export function placeOf(rule) {
  if (!['steps', 'mapping', 'computed'].includes(rule.key)) {
    return null;
  }
  const siblings = Object.keys(valueAt(parsed().doc, rule.path.slice(0, -1)) ?? {});
  return { index: siblings.indexOf(String(rule.path.at(-1))), count: siblings.length };
}

/** Takes a rule or a handle, and -1 for earlier or 1 for later. */
export function moveRule(subject, by) {
  if (subject.id !== undefined && state.panel?.props.handle) {
    update({ panel: null });
  }
  return withRule(subject, async (rule) => {
    const place = placeOf(rule);
    const index = place ? place.index + by : -1;
    if (index >= 0 && index < place.count) {
      await applyEdits([{ op: 'move', path: rule.path, index }]);
      if (subject.id === undefined && rule.key !== 'computed') {
        subject.path = [...rule.path.slice(0, -1), index];
      }
    }
  });
}
