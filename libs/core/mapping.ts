export type Fields = Record<string, unknown>;

/** True for what JSON calls an object and YAML a mapping: not for a list, and not for null. */
export function isMapping(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
