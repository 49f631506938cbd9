// Opens and saves the file, and watches it on disk.
import { call, keepToken, takeTokenFromAddress } from '../api.js';
import { refresh } from './results.js';
import { state, tell, update } from './store.js';
import { inTurn, replaceText } from './text.js';

const POLL_MS = 2000;

export const isSaved = () => state.editing === 0 && state.text === state.session.savedText;

/** Whether closing would lose work. An example that nobody has touched is not work. */
const hasWork = () => state.editing > 0 || state.text !== (state.session.savedText ?? state.session.text);

export async function start() {
  takeTokenFromAddress();
  // Pasting the printed address into an open tab changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => location.reload());
  try {
    const session = await call('session');
    keepToken(session.token);
    update({ session, catalog: await call('catalog'), text: session.text });
  } catch (failure) {
    update({ fatal: failure });
    return;
  }
  addEventListener('beforeunload', (event) => hasWork() && event.preventDefault());
  refresh();
  setTimeout(watchDisk, POLL_MS);
}

async function watchDisk() {
  const { session } = state;
  try {
    const { revision } = await call('disk');
    const changedOnDisk = revision !== session.revision;
    if (session === state.session && (state.offline || changedOnDisk !== state.changedOnDisk)) {
      update({ changedOnDisk, offline: false });
    }
  } catch (failure) {
    // A file that cannot be read just now is reported when it is saved or loaded.
    update({ offline: failure.status === 0 || failure.status === 401 });
  }
  setTimeout(watchDisk, POLL_MS);
}

/** Takes the disk's text. The text that it replaces can be had back with undo. */
export function loadFromDisk() {
  return inTurn(async () => {
    const session = await call('session');
    update({ session, changedOnDisk: false });
    replaceText(session.text);
    tell(`Loaded ${session.file}. Undo brings back the text that you had.`);
  });
}

/** Fails with status 409 if the file on disk is no longer the one of that revision. */
export async function save(text, revision) {
  const saved = await call('save', { text, revision });
  update({ session: { ...state.session, revision: saved.revision, savedText: text }, changedOnDisk: false });
  tell(`Saved ${state.session.file}.`);
}
