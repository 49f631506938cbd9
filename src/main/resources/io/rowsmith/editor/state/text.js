// Changes the file's text, and remembers earlier texts for undo.
import { call } from '../api.js';
import { refresh } from './results.js';
import { report, state, update } from './store.js';

const UNDO_LIMIT = 500;
/** Changes from one source that follow each other within this time are undone together. */
const BURST_MS = 1500;

let burst = { source: null, at: 0 };
let queue = Promise.resolve();
let lastQueued = null;

function commit(text, source, changes = {}) {
  if (text === state.text) {
    return;
  }
  const continues = source !== null && source === burst.source && performance.now() - burst.at < BURST_MS;
  burst = { source, at: performance.now() };
  update({ text, undo: continues ? state.undo : [...state.undo.slice(1 - UNDO_LIMIT), state.text], redo: [], ...changes });
  refresh({ typing: source !== null });
}

/** Takes a whole new text, from the text view, an import or the disk. */
export function replaceText(text, source = null) {
  commit(text, source, { epoch: state.epoch + 1 });
}

/** Runs tasks one after another, so that each starts from the text that the one before it left. */
export function inTurn(task) {
  lastQueued = null;
  update({ editing: state.editing + 1 });
  queue = queue.then(task).catch(report).finally(() => update({ editing: state.editing - 1 }));
  return queue;
}

/** Has the server apply edits, and resolves to the path of the rule that they added. Call it in turn. */
export async function applyEdits(edits, source = null) {
  const { text } = state;
  const answer = await call('edit', { text, edits });
  if (text !== state.text) {
    throw new Error('The text changed while that edit was being made, so the edit was left out. Make it again.');
  }
  commit(answer.text, source);
  return answer.path;
}

export const edit = (...edits) => inTurn(() => applyEdits(edits));

/** Like `inTurn`, but a task that is still waiting gives way to the next one from the same source. */
export function latestInTurn(source, task) {
  if (lastQueued?.source === source) {
    lastQueued.task = task;
    return;
  }
  const waiting = { source, task };
  inTurn(() => {
    waiting.source = null;
    return waiting.task();
  });
  lastQueued = waiting;
}

function travel(from, to) {
  return inTurn(() => {
    if (state[from].length > 0) {
      burst = { source: null, at: 0 };
      update({ text: state[from].at(-1), [from]: state[from].slice(0, -1), [to]: [...state[to], state.text], epoch: state.epoch + 1 });
      refresh();
    }
  });
}

export const undo = () => travel('undo', 'redo');

export const redo = () => travel('redo', 'undo');
