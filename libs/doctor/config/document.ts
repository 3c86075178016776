import { parse as parseToml, TomlError } from 'smol-toml';
import { isNode, LineCounter, parseAllDocuments } from 'yaml';
import { VerigraphError, messageOf } from '../../core/error.ts';
import { lineOfJsonPath, parseJsonc } from '../../workspace/jsonc.ts';
import { nameOf } from '../selector.ts';

export type Keys = readonly (string | number)[];

/** A JSON, YAML, TOML or INI file as plain data. */
export interface Document {
  data: unknown;
  lineOf(keys: Keys): number;
}

const MOST_ALIASES = 10_000;

export function readDocument(text: string, file: string): Document {
  const name = nameOf(file);
  if (name.endsWith('.toml')) return tomlDocument(text, file);
  if (/\.(?:ini|cfg)$/.test(name)) return { data: parseIni(text), lineOf: (keys) => lineOfKeys(text, keys) };
  const isJson = name === '.eslintrc' ? /^\s*[{/]/.test(text) : !/\.ya?ml$/.test(name);
  if (!isJson) return yamlDocument(text, file);
  return { data: parseJson(text, file), lineOf: (keys) => lineOfJsonPath(text, keys) };
}

/** The value under the keys, if the data has that shape. */
export function valueAt(data: unknown, ...keys: Keys): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);
}

export function entriesAt(data: unknown, ...keys: Keys): [string, unknown][] {
  const value = valueAt(data, ...keys);
  return isRecord(value) ? Object.entries(value) : [];
}

/** The strings under the keys, be there one or a list. */
export function stringsAt(data: unknown, ...keys: Keys): string[] {
  return [valueAt(data, ...keys)].flat().filter((value) => typeof value === 'string');
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // TypeScript takes an empty tsconfig.json for `{}`.
    return text.trim() === '' ? {} : parseJsonc(text, file);
  }
}

function yamlDocument(text: string, file: string): Document {
  const lineCounter = new LineCounter();
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const;
  // A GitLab pipeline may start with a document of inputs.
  const document = parseAllDocuments(text, options).at(-1);
  const [error] = document?.errors ?? [];
  if (error) {
    throw new VerigraphError(`This is not valid YAML: ${error.message}.`, {
      file,
      line: lineCounter.linePos(error.pos[0]).line,
    });
  }
  const lineOf = (keys: Keys): number => {
    const node: unknown = document?.getIn(keys, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
    return keys.length > 0 ? lineOf(keys.slice(0, -1)) : 1;
  };
  try {
    return { data: document?.toJS({ maxAliasCount: MOST_ALIASES }), lineOf };
  } catch (cause) {
    throw new VerigraphError(`This is not valid YAML: ${messageOf(cause)}.`, { file });
  }
}

function tomlDocument(text: string, file: string): Document {
  try {
    return { data: parseToml(text, { integersAsBigInt: 'asNeeded' }), lineOf: (keys) => lineOfKeys(text, keys) };
  } catch (error) {
    const line = error instanceof TomlError ? error.line : undefined;
    throw new VerigraphError(`${messageOf(error).split('\n', 1)[0]}.`, { file, line });
  }
}

function parseIni(text: string): Record<string, Record<string, string>> {
  const sections = new Map<string, Map<string, string>>();
  let section = new Map<string, string>();
  let key = '';
  for (const line of text.split('\n').filter((candidate) => !/^\s*(?:[#;]|$)/.test(candidate))) {
    const separator = line.search(/[=:]/);
    if (/^\s/.test(line) && key) section.set(key, `${section.get(key)}\n${line.trim()}`);
    else if (line.startsWith('[')) {
      sections.set(line.slice(1, line.indexOf(']')).trim(), (section = new Map()));
      key = '';
    } else if (separator !== -1) {
      key = line.slice(0, separator).trim().toLowerCase();
      section.set(key, line.slice(separator + 1).trim());
    }
  }
  return Object.fromEntries([...sections].map(([name, values]) => [name, Object.fromEntries(values)]));
}

/** Neither parser keeps positions, so this follows the keys down the text. */
function lineOfKeys(text: string, keys: Keys): number {
  const lines = text.split('\n').map((line) => line.split(/[=#]/, 1)[0] ?? '');
  const index = keys.reduce<number>((from, key) => {
    const found = typeof key === 'string' ? lines.findIndex((line, at) => at >= from && line.includes(key)) : -1;
    return Math.max(found, from);
  }, 0);
  return index + 1;
}
