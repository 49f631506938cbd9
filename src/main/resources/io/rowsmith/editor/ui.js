// The libraries that components are written with. `html` builds elements and never parses what is
// put into it, so text from samples and configurations stays text.
import { h } from 'preact';
import htm from '/webjars/htm.js';

export { render } from 'preact';
export { useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } from '/webjars/preact-hooks.js';
export const html = htm.bind(h);

/** A class attribute from those of the names that are not false. */
export const classes = (...names) => names.filter(Boolean).join(' ');

/** Such as "1 row" or "1,200 rows". */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const contains = (text, search) => text.toLowerCase().includes(search.trim().toLowerCase());
