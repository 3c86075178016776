import { readdirSync, readFileSync, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inspect, types } from 'node:util';
import type { ClaimRecord } from '../execute/records.ts';

const MOST_RECORDS = 100;
const LONGEST_VALUE = 100_000;
const ONE_LINE = { depth: 50, maxArrayLength: null, maxStringLength: null, breakLength: Infinity, compact: true };

/** The object `__docex`, through which an instrumented example reports results and reaches the earlier fences. */
export function nodeProbe(token: string): object {
  const write = process.stdout.write.bind(process.stdout);
  const counts = new Map<number, number>();
  const record = (fields: ClaimRecord): void => {
    const count = (counts.get(fields.claim) ?? 0) + 1;
    counts.set(fields.claim, count);
    if (count <= MOST_RECORDS) write(`${token}@${JSON.stringify(fields)}\n`);
  };
  const recordValue = (claim: number, value: unknown): void =>
    record({ claim, values: shown([value]), asText: asText(value) });
  const recordError = (claim: number, error: unknown): void => record({ claim, thrown: described(error) });
  const begin = (claim: number): number => (record({ claim, begins: true }), claim);
  return {
    begin,
    value(claim: number, value: unknown): unknown {
      if (!types.isPromise(value)) recordValue(claim, value);
      else
        value.then(
          (result) => recordValue(claim, result),
          (error: unknown) => recordError(claim, error),
        );
      return value;
    },
    printer:
      (claim: number, print: (...values: unknown[]) => void) =>
      (...values: unknown[]): void => {
        begin(claim);
        print(...values);
        record({ claim, values: shown(values), asText: asText(values.at(-1)) });
      },
    /** Runs a statement that the page says throws. */
    attempt(claim: number, rethrows: boolean, run: () => unknown): unknown {
      const caught = (error: unknown): void => {
        recordError(claim, error);
        if (rethrows) throw error;
      };
      try {
        const result = run();
        return types.isPromise(result) ? result.catch(caught) : result;
      } catch (error) {
        return caught(error);
      }
    },
    names: new Proxy<Record<PropertyKey, unknown>>({}, { get: (fences, key) => fences[key] ?? LOST_NAMES }),
    requireFrom: createRequire,
    expectExport(module: object, url: string, specifier: string, name: string): void {
      if (name in module || declaresType(url, name)) return;
      throw new SyntaxError(`The requested module '${specifier}' does not provide an export named '${name}'`);
    },
  };
}

const LOST_NAMES = new Proxy(
  {},
  {
    get(_, name) {
      throw new ReferenceError(
        `${String(name)} is not defined: the fence that declares it did not start, or ended the process`,
      );
    },
  },
);

function shown(values: readonly unknown[]): string[] {
  // An error is shown as Node shows one that has no stack, so that the value around it can still be read.
  const isOurs = !(inspect.custom in Error.prototype) && Reflect.set(Error.prototype, inspect.custom, shownError);
  try {
    const texts = values.map((value) => inspect(value, ONE_LINE));
    return texts.some((text) => text.length > LONGEST_VALUE) ? [] : texts;
  } finally {
    if (isOurs) Reflect.deleteProperty(Error.prototype, inspect.custom);
  }
}

function shownError(this: Error): string {
  return `[${Error.prototype.toString.call(this)}]`;
}

/** Only where a class such as URL defines it. Any array or object has a `toString`, which says little. */
function asText(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null || Symbol.iterator in value) return undefined;
  try {
    return value.toString === Object.prototype.toString ? undefined : String(value).slice(0, LONGEST_VALUE);
  } catch {
    return undefined;
  }
}

function described(error: unknown): NonNullable<ClaimRecord['thrown']> {
  const { name, message } = Object(error) as { name?: unknown; message?: unknown };
  const names = [String(name ?? 'Error')];
  for (let type = Object.getPrototypeOf(Object(error)); type; type = Object.getPrototypeOf(type))
    names.push(type.constructor?.name);
  return { names, message: String(message ?? error).slice(0, LONGEST_VALUE) };
}

/** Whether the package that holds a module, or its package under `@types`, declares a type of this name. */
function declaresType(url: string, name: string): boolean {
  const file = url.startsWith('file:') ? fileURLToPath(url) : undefined;
  const installed = file && /^(.*\/node_modules)\/((?:@[^/]+\/)?[^/]+)/.exec(file);
  const typesName = file ? installed?.[2]?.replace(/^@(.*)\//, '$1__') : 'node';
  const typesFolders = (createRequire(join(process.cwd(), 'x')).resolve.paths('x') ?? []).map(
    (folder) => `${folder}/@types/${typesName}`,
  );
  const folders = [...(file ? [installed?.[0] ?? packageFolderOf(file)] : []), ...typesFolders].filter(existsSync);
  const declaration = new RegExp(`\\b(?:interface|type|enum|namespace|as) ${name.replaceAll('$', '\\$')}\\b`);
  // Node's own modules have their types elsewhere. Without those, a type cannot be told from a mistake.
  return folders.length === 0 || folders.some((folder) => holdsText(folder, declaration));
}

function packageFolderOf(file: string): string {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json')) || folder === process.cwd()) return folder;
  }
  return dirname(file);
}

function holdsText(folder: string, pattern: RegExp): boolean {
  return readdirSync(folder, { withFileTypes: true }).some((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name !== 'node_modules' && holdsText(path, pattern);
    return /\.[cm]?tsx?$/.test(entry.name) && pattern.test(readFileSync(path, 'utf8'));
  });
}
