import { entriesAt, isMapping, stringsAt, valueAt } from '../../../core/mapping.ts';
import { CONFIG_FILE } from '../../../repo/files/paths.ts';
import { readDocument, type Document, type Keys } from '../../../repo/settings/document.ts';
import type { Change } from '../change.ts';
import { LEVELS, RULE_NAMES, defaultLevel, type Observation, type RuleLevel } from '../rules.ts';

type Compare = (before: unknown, after: unknown) => { keys: Keys; what: string }[];

/** These kinds apply without their key, so only the settings under it count. */
const ALWAYS_APPLY = ['$schema', 'version', 'doctor', 'docex', 'receipts', 'review'];
/** A longer list checks less. */
const LEAVES_OUT = /^(?:exclude|exempt|ignore|skip|disable)/;
/** Any other value may check less, and only a person can tell. */
const DECIDES_WHAT_RUNS =
  /^(?:command|results|idPattern|(?:pre_run|test|regression|incremental)_command|\w*result_path)$/;

const FILES: Record<string, Compare> = {
  [CONFIG_FILE]: (before, after) => [
    ...removedKinds(before, after),
    ...overriddenCommand(before, after),
    ...loosenedKeys(before, after, []),
    ...loweredLevels(before, after),
  ],
  'logos/logos.config.json': (before, after) =>
    after === undefined
      ? [{ keys: [], what: 'The gate is removed with its configuration' }]
      : loosenedKeys(valueAt(before, 'verify'), valueAt(after, 'verify'), ['verify']),
  'nx.json': loosenedPlugin,
};

/** Finds what verigraph's own configuration no longer asks for. Adopting verigraph loosens nothing. */
export function loosenedConfiguration(change: Change): Observation[] {
  return change.files.flatMap(({ path: file, status }) => {
    const compare = Object.hasOwn(FILES, file) ? FILES[file] : undefined;
    if (!compare || (status === 'added' && !change.base.isFolder('.verigraph/baseline'))) return [];
    const read = (side: 'base' | 'head'): Document | undefined =>
      change[side].has(file) ? change.orUnreadable(file, () => readDocument(change.text(side, file), file)) : undefined;
    const [before, after] = [read('base'), read('head')];
    if (change.unreadable.has(file)) return [];
    const shown = (document: Document | undefined, keys: Keys): string =>
      keys.length === 0 || valueAt(document?.data, ...keys) === undefined
        ? ''
        : `${keys.join('.')}: ${JSON.stringify(valueAt(document?.data, ...keys))}`;
    return compare(before?.data, after?.data).map(({ keys, what }): Observation => {
      const line = (valueAt(after?.data, ...keys) === undefined ? before : after)?.lineOf(keys);
      return {
        rule: 'config-loosened',
        message: `${what}.`,
        file,
        line,
        before: shown(before, keys),
        after: shown(after, keys),
      };
    });
  });
}

function removedKinds(before: unknown, after: unknown): ReturnType<Compare> {
  return entriesAt(before)
    .filter(([key]) => !ALWAYS_APPLY.includes(key) && valueAt(after, key) === undefined)
    .map(([key]) => ({ keys: [key], what: `"${key}" is removed from the configuration` }));
}

function overriddenCommand(before: unknown, after: unknown): ReturnType<Compare> {
  const keys = ['review', 'command'];
  const [gateCommand, command] = [valueAt(before, 'gate', 'command'), valueAt(after, ...keys)];
  const isNew = valueAt(before, ...keys) === undefined && command !== undefined;
  if (!isNew || command === gateCommand) return [];
  // Once merged, a command that runs no test would let every later change through.
  const replaced = gateCommand === undefined ? 'the usual test command' : '"gate.command"';
  return [{ keys, what: `"review.command" now takes the place of ${replaced}` }];
}

function loosenedKeys(before: unknown, after: unknown, path: Keys): ReturnType<Compare> {
  const names = new Set([...entriesAt(before), ...entriesAt(after)].map(([name]) => name));
  return [...names].flatMap((name) => {
    const [old, fresh, keys] = [valueAt(before, name), valueAt(after, name), [...path, name]];
    const isWholeKind = path.length === 0 && !ALWAYS_APPLY.includes(name) && (old === undefined || fresh === undefined);
    if (isWholeKind || JSON.stringify(old) === JSON.stringify(fresh)) return [];
    const what = loosening(keys, old, fresh);
    if (what) return { keys, what: `"${keys.join('.')}" ${what}` };
    return isMapping(old) || isMapping(fresh) ? loosenedKeys(old, fresh, keys) : [];
  });
}

function loosening(keys: Keys, old: unknown, fresh: unknown): string | undefined {
  const [name, path] = [String(keys.at(-1)), keys.join('.')];
  // An exemption is the same one whatever reason it gives.
  const itemsOf = (list: unknown): string[] =>
    [list ?? []].flat().map((item) => JSON.stringify(isMapping(item) ? { ...item, reason: '' } : item));
  const isAdded = (item: string): boolean => !itemsOf(old).includes(item);
  if (LEAVES_OUT.test(name) && itemsOf(fresh).some(isAdded)) return 'has a new entry';
  if (/^(?:strict|verify)$/.test(name) && old === true) return 'is turned off';
  if (DECIDES_WHAT_RUNS.test(name) && old !== undefined) return fresh === undefined ? 'is removed' : 'is changed';
  if (/^docex\.languages\.(?:bash|sh|shell|console|python|py|js|javascript|ts|typescript)$/.test(path) && fresh)
    return 'replaces the runner of a language';
  if (/^probe\.gates\.[^.]+$/.test(path) && fresh === undefined) return 'is removed';
  if (
    /^probe\..*(?:cards|faults)$/.test(path) &&
    fresh !== 'all' &&
    itemsOf(old).some((item) => !itemsOf(fresh).includes(item))
  )
    return 'lost an entry';
  const hasNewNegation = stringsAt(fresh).some((item) => item.startsWith('!') && !stringsAt(old).includes(item));
  return name === 'files' && hasNewNegation ? 'has a new exclusion' : undefined;
}

function loweredLevels(before: unknown, after: unknown): ReturnType<Compare> {
  return RULE_NAMES.flatMap((rule) => {
    const keys = ['review', 'levels', rule];
    const rankIn = (data: unknown): number =>
      LEVELS.indexOf((valueAt(data, ...keys) as RuleLevel | undefined) ?? defaultLevel(rule));
    return rankIn(after) < rankIn(before) ? { keys, what: `The level of the rule "${rule}" is lowered` } : [];
  });
}

function loosenedPlugin(before: unknown, after: unknown): ReturnType<Compare> {
  const pluginIn = (data: unknown): unknown =>
    entriesAt(data, 'plugins').find(([, entry]) => (valueAt(entry, 'plugin') ?? entry) === 'verigraph')?.[1];
  const [old, fresh] = [pluginIn(before), pluginIn(after)];
  if (old === undefined) return [];
  if (fresh === undefined) return [{ keys: ['plugins'], what: "verigraph's plugin is removed from Nx" }];
  const isLimited = ['include', 'exclude'].some((key) =>
    stringsAt(fresh, key).some((item) => !stringsAt(old, key).includes(item)),
  );
  return isLimited ? [{ keys: ['plugins'], what: "verigraph's plugin is limited to some files" }] : [];
}
