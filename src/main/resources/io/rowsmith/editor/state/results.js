// Keeps the results in step with the text. One request runs at a time, and only the latest text is sent.
import { call } from '../api.js';
import { state, update } from './store.js';

export const ROWS_PER_REQUEST = 60;
export const COLUMNS_PER_REQUEST = 40;

/** A run that takes longer than this, as a Python script's does, waits for a pause in typing. */
const SLOW_MS = 400;
const OVERVIEW_DELAY_MS = 500;

const SEVERITIES = ['error', 'warning', 'note'];

let running = null;
let wanted = false;
let notBefore = 0;
let lastDuration = 0;
let overviewTimer;

/** Resolves when the view matches the text. */
export function refresh({ typing = false } = {}) {
  wanted = true;
  notBefore = typing && lastDuration > SLOW_MS ? performance.now() + SLOW_MS : 0;
  running ??= run();
  return running;
}

export const settled = () => running;

async function run() {
  update({ refreshing: true });
  while (wanted) {
    while (performance.now() < notBefore) {
      await new Promise((resolve) => { setTimeout(resolve, 50); });
    }
    wanted = false;
    await load();
  }
  running = null;
  update({ refreshing: false });
  if (state.overview?.text !== state.text) {
    scheduleOverview();
  }
}

function scheduleOverview() {
  clearTimeout(overviewTimer);
  overviewTimer = setTimeout(refreshOverview, state.overview ? OVERVIEW_DELAY_MS : 0);
}

/**
 * A half-typed rule often lets no row through, and then the output's columns are unknown. The grid
 * keeps those that it had, so that it does not jump at every key.
 */
function steadied(view, earlier) {
  const stays = (rule) => view.rules.some(({ id, type, column }) => id === rule.id && type === rule.type && column === rule.column);
  const blocked = view.counts.kept === 0 && view.counts.records > 0;
  const steady = blocked && (earlier?.counts.kept > 0 || earlier?.steady) && earlier.rules.every(stays);
  return steady ? { ...view, columns: earlier.columns, steady } : view;
}

async function load() {
  const { text, table, epoch, window } = state;
  const started = performance.now();
  try {
    const answer = await call('view', { text, table, ...window, limit: ROWS_PER_REQUEST, columnLimit: COLUMNS_PER_REQUEST });
    if (table === state.table) {
      const fresh = { ...answer, text, epoch, window };
      const view = fresh.valid && fresh.counts ? steadied(fresh, state.good?.counts ? state.good : null) : fresh;
      update({ view, table: view.table ?? table, good: view.valid ? view : state.good, viewFailure: null });
    }
  } catch (failure) {
    update({ viewFailure: failure.message });
  }
  lastDuration = performance.now() - started;
}

/** Lists the tables. That runs every sample, so it follows the chosen table's results at a distance. */
export async function refreshOverview() {
  const { text } = state;
  try {
    const answer = await call('tables', { text });
    if (!state.overview || (answer.complete && text === state.text)) {
      update({ overview: { ...answer, text: answer.complete ? text : null } });
    }
    if (!answer.complete) {
      scheduleOverview();
    }
  } catch (failure) {
    update({ overview: { tables: state.overview?.tables ?? [], problems: [], failure: failure.message } });
  }
}

export function chooseTable(table) {
  if (table !== state.table) {
    update({ table, view: null, good: null, panel: null, window: { offset: 0, columnOffset: 0, fate: null, row: null } });
  }
  return refresh();
}

export function moveWindow(changes) {
  update({ window: { ...state.window, ...changes } });
  refresh();
}

/** The latest view whose text could be parsed, which has the rules even if they have errors. */
export const parsed = () => (state.view?.rules ? state.view : state.good);

export const rules = () => parsed()?.rules ?? [];

export const ruleById = (id) => rules().find((rule) => rule.id === id);

/** The errors of the text, and what `check` finds in it, the worst first. */
export function problems() {
  const own = state.view?.problems ?? [];
  const known = new Set(own.map((problem) => problem.message));
  const sampled = state.view && !state.view.steady && state.overview?.text === state.view.text ? state.overview.problems : [];
  return [...own, ...sampled.filter((problem) => !known.has(problem.message))]
    .sort((one, other) => SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity));
}
