// Calls to the server. Everything travels in a request's body, so no value is ever in a URL.
const TOKEN = 'rowsmith.token';

/** A refused call. `status` is 0 if the server did not answer. */
export class CallFailure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function keepToken(token) {
  sessionStorage.setItem(TOKEN, token);
}

/** Moves the token out of the address, and so out of the browser's history. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token) {
    keepToken(token);
    history.replaceState(null, '', location.pathname);
  }
}

export async function call(name, body = {}) {
  let response;
  let answer;
  try {
    response = await fetch(`/api/${name}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'X-Rowsmith-Token': sessionStorage.getItem(TOKEN) ?? '' },
      body: JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new CallFailure('The server does not answer. Check that rowsmith edit is still running.', 0);
  }
  if (!response.ok) {
    throw new CallFailure(answer.error, response.status);
  }
  return answer;
}
