import { parse as parseToml, TomlError } from 'smol-toml';
import { VerigraphError, messageOf } from '../../core/error.ts';
import { lineOfJsonPath, parseJsonc } from './jsonc.ts';
import { nameOf } from '../files/matcher.ts';
import { parseYaml } from './yaml.ts';

export type Keys = readonly (string | number)[];

/** A JSON, YAML, TOML or INI file as plain data. */
export interface Document {
  data: unknown;
  lineOf(keys: Keys): number;
}

export function readDocument(text: string, file: string): Document {
  const name = nameOf(file);
  if (name.endsWith('.toml')) return tomlDocument(text, file);
  if (/\.(?:ini|cfg|flake8|coveragerc)$|pylintrc$/.test(name))
    return { data: parseIni(text), lineOf: (keys) => lineOfTable(text, keys) };
  const isJson = name === '.eslintrc' ? /^\s*[{/]/.test(text) : !/\.ya?ml$/.test(name);
  if (!isJson) return yamlDocument(text, file);
  return { data: parseJson(text, file), lineOf: (keys) => lineOfJsonPath(text, keys) };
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
  // A GitLab pipeline may start with a document of inputs. Its lines are kept, empty.
  const start = /^spec:/m.test(text) ? Math.max(text.indexOf('\n---'), 0) : 0;
  const { value, lineOf } = parseYaml(text.slice(0, start).replace(/.+/g, '') + text.slice(start), file);
  return { data: value, lineOf: (keys) => lineOf(keys) ?? 1 };
}

function tomlDocument(text: string, file: string): Document {
  try {
    return { data: parseToml(text, { integersAsBigInt: 'asNeeded' }), lineOf: (keys) => lineOfTable(text, keys) };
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

/** Neither parser keeps positions. This is the header of the nearest table that holds the keys. */
function lineOfTable(text: string, keys: Keys): number {
  const lines = text.split('\n').map((line) => line.trim());
  for (let length = keys.length; length > 0; length -= 1) {
    const index = lines.indexOf(`[${keys.slice(0, length).join('.')}]`);
    if (index !== -1) return index + 1;
  }
  return 1;
}
