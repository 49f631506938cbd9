import { call } from '../api.js';
import { useEffect, useState } from '../ui.js';

/** Calls the server whenever the request changes, unless it is null. The last answer stays meanwhile. */
export function useCall(name, request) {
  const wanted = JSON.stringify(request);
  const [last, setLast] = useState({ answer: null, failure: null, request: 'null' });
  useEffect(() => {
    let current = true;
    if (request) {
      call(name, request).then(
        (answer) => current && setLast({ answer, failure: null, request: wanted }),
        (failure) => current && setLast((earlier) => ({ answer: earlier.answer, failure, request: wanted })),
      );
    }
    return () => {
      current = false;
    };
  }, [name, wanted]);
  return { answer: last.answer, failure: last.failure, loading: Boolean(request) && last.request !== wanted };
}

/** Runs what a button does, and keeps its failure to show beside the button. */
export function useAction() {
  const [status, setStatus] = useState({ busy: false, failure: null });
  const run = async (action) => {
    setStatus({ busy: true, failure: null });
    try {
      await action();
      setStatus({ busy: false, failure: null });
    } catch (failure) {
      setStatus({ busy: false, failure });
    }
  };
  return { ...status, run };
}
