// What forms offer from the samples.
import { state } from '../state/store.js';
import { useCall } from '../state/use-call.js';

/** The names before and after the rules, each with its type. */
export function knownColumns() {
  const columns = (state.good?.columns ?? []).flatMap((column) => [column, ...column.targets]);
  return new Map(columns.filter(({ name }) => name).map(({ name, type }) => [name, type]));
}

export const columnNames = () => [...knownColumns().keys()];

/** What the samples hold in the form's column: its values, the date formats that fit, and its JSON keys. */
export function useColumnFacts({ column, rule }) {
  const { good, table } = state;
  const known = good && knownColumns().has(column);
  const runs = good?.rules.some(({ id }) => id === rule);
  return useCall('column', known ? { text: good.text, table, column, rule: runs ? rule : undefined } : null).answer;
}
