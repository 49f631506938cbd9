// A rule's options in a few words, for its chip.
import { isObject } from '../state/paths.js';

/** A line of the grid already shows these options, and the values of these keys. */
const PLACED = ['type', 'columns', 'source', 'target'];
const TARGETED = ['dest', 'cast'];

function conditionInWords({ column, op, value }) {
  return [column, op, Array.isArray(value) ? `(${value.join(', ')})` : value].filter(Boolean).join(' ');
}

function conditionsInWords(conditions) {
  const groups = [];
  for (const condition of conditions) {
    groups.push([...(condition.or === 'true' ? groups.pop() ?? [] : []), conditionInWords(condition)]);
  }
  return groups.map((group) => (group.length > 1 && groups.length > 1 ? `(${group.join(' or ')})` : group.join(' or '))).join(' and ');
}

function inWords(value) {
  if (!Array.isArray(value)) {
    return isObject(value) ? Object.keys(value).join(', ') : value ?? 'NULL';
  }
  const areConditions = value.every((item) => item?.op);
  return areConditions ? conditionsInWords(value) : value.map((item) => item?.target ?? item?.source ?? inWords(item)).join(', ');
}

/** With `alone`, the chip is not on a column's line, so it names its columns too. */
export function detailOf({ key, column, value }, alone) {
  const subject = alone && (column ?? (isObject(value) && value.columns ? inWords(value.columns) : null));
  const options = key === 'mapping' ? { '': value.type, ...value.args } : value;
  const shown = ([name, given]) => given !== undefined && (key === 'mapping' || !PLACED.includes(name));
  const words = isObject(options)
    ? Object.entries(options).filter(shown).map(([name, given]) => `${name} ${inWords(given)}`.trim())
    : [options !== 'true' && (alone || !TARGETED.includes(key)) && inWords(options)];
  return [subject, ...words].filter(Boolean).join(' · ').slice(0, 300);
}
