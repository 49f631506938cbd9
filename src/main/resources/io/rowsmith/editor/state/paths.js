// Paths into the file's document, such as ['tables', 'public.customers', 'columns', 2, 'hash'].

export const startsWith = (path, prefix) => Boolean(path && prefix) && prefix.every((part, index) => part === path[index]);

export const samePath = (one, other) => startsWith(one, other) && one.length === other.length;

export const valueAt = (doc, path) =>
  path.reduce((value, part) => (value && Object.hasOwn(value, part) ? value[part] : undefined), doc);

export const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** A copy of an object with one key set, or without it if the value is undefined. */
export const withKey = (object, key, value) =>
  Object.fromEntries(Object.entries({ ...object, [key]: value }).filter(([, kept]) => kept !== undefined));
