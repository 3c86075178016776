export type Fields = Record<string, unknown>;

/** True for what JSON calls an object and YAML a mapping: not for a list, and not for null. */
export function isMapping(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** True for a list too. */
export function isContainer(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** The value under the keys, if the data has that shape. */
export function valueAt(data: unknown, ...keys: readonly (string | number)[]): unknown {
  return keys.reduce((value, key) => (isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);
}

export function entriesAt(data: unknown, ...keys: readonly (string | number)[]): [string, unknown][] {
  const value = valueAt(data, ...keys);
  return isContainer(value) ? Object.entries(value) : [];
}

/** The strings under the keys, whether there is one or a list. */
export function stringsAt(data: unknown, ...keys: readonly (string | number)[]): string[] {
  return [valueAt(data, ...keys)].flat().filter((value) => typeof value === 'string');
}
