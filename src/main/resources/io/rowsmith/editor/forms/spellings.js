// A list or a set of pairs may be written as a structure or as text. These read the structure and the
// plainest text, and give null for anything else, which a form then shows as the text that it is.
import { isObject } from '../state/paths.js';

const isText = (value) => typeof value === 'string';

function fromJson(value) {
  try {
    return isText(value) && /^[[{]/.test(value) ? JSON.parse(value) : value;
  } catch {
    return null;
  }
}

/** JSON text with numbers in it is left as text, because JavaScript would round them. */
export function asList(value, { commas = true } = {}) {
  const given = fromJson(value ?? []);
  if (!isText(given)) {
    return Array.isArray(given) && given.every(isText) ? given : null;
  }
  if (!commas || !given.includes(',')) {
    return [given];
  }
  return /["'`()[\]\\]/.test(given) ? null : given.split(',').map((item) => item.trim());
}

export function asPairs(value) {
  const given = fromJson(value ?? {});
  if (isText(given)) {
    const pairs = given.split(/,(?!\d+\))/).map((pair) => pair.trim().match(/^([\w.*]+):([\w[\](),]+)$/)?.slice(1));
    return pairs.every(Boolean) ? pairs : null;
  }
  return isObject(given) && Object.values(given).every((item) => item === null || isText(item)) ? Object.entries(given) : null;
}

/** The words true and false as what they mean, so that the file gets them without quotes. */
export const asFlag = (word) => (word === 'true' || word === 'false' ? word === 'true' : word);

export const asText = (value) => (typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? ''));
