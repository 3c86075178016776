import { VerigraphError } from '../../core/error.ts';
import { isFunction, keyName, namesOf, unwrap } from '../code/javascript-names.ts';
import { parseScript, walk, type Node } from '../code/javascript.ts';
import { Lines } from '../code/lines.ts';
import { bindingsOf } from '../code/javascript-bindings.ts';
import type { Place, SettingsFiles } from './settings-files.ts';
import { isContainer } from '../../core/mapping.ts';
import { readDocument, type Document, type Keys } from './document.ts';

/** One literal value in a configuration file, with the keys that lead to it. */
export interface Setting {
  keys: Keys;
  /** The keys that are names, joined with slashes: `/test/reporters`. */
  route: string;
  value: unknown;
  /** A script may hold several objects whose keys start at the top. This tells them apart. */
  group: number;
  place(): Place;
}

const MOST_VALUES = 200_000;
const MOST_CONSTANTS = 3;

/** The values that the files spell out. Configuration in JavaScript is read, never run. */
export function settingsIn(files: SettingsFiles, paths: readonly string[]): Setting[] {
  return paths.flatMap((path) => {
    if (isScript(path)) return files.read(path, scriptSettings) ?? [];
    const document = files.read(path, readDocument);
    return document ? documentSettings(document, path) : [];
  });
}

export function isScript(path: string): boolean {
  return /\.[cm]?[jt]s$/.test(path);
}

const settingsByDocument = new WeakMap<Document, Setting[]>();

function documentSettings(document: Document, file: string): Setting[] {
  const known = settingsByDocument.get(document);
  if (known) return known;
  const settings: Setting[] = [];
  // YAML aliases can make a value hold itself.
  const open = new Set<unknown>();
  const enter = (value: unknown, keys: Keys): void => {
    // An empty table, such as `[tool.ruff]`, still says something.
    if (!isContainer(value) || Object.keys(value).length === 0) {
      settings.push(
        setting(keys, isContainer(value) ? undefined : value, () => ({ file, line: document.lineOf(keys) })),
      );
    } else if (!open.has(value) && settings.length < MOST_VALUES) {
      open.add(value);
      for (const [key, inner] of Object.entries(value))
        enter(inner, [...keys, Array.isArray(value) ? Number(key) : key]);
      open.delete(value);
    }
  };
  enter(document.data, []);
  settingsByDocument.set(document, settings);
  return settings;
}

function scriptSettings(text: string, file: string): Setting[] {
  const { program } = parseScript(text, file);
  const bindings = bindingsOf(program);
  const lines = new Lines(text);
  const settings: Setting[] = [];
  let visits = 0;
  let group = 0;

  const enter = (expression: Node | null | undefined, keys: Keys, constants: number): void => {
    if (!expression) return;
    if ((visits += 1) > MOST_VALUES)
      throw new VerigraphError(`The file holds more than ${MOST_VALUES} values.`, { file });
    const node = unwrap(expression);
    const same = (inner: Node | null): void => enter(inner, keys, constants);
    const add = (value: unknown): unknown =>
      settings.push(setting(keys, value, () => ({ file, line: lines.lineOf(node.start) }), group));
    if (node.type === 'Literal') add(node.value);
    else if (node.type === 'TemplateLiteral') add(node.quasis.map((quasi) => quasi.value.raw).join(''));
    else if (node.type === 'ArrayExpression')
      node.elements.forEach((item, index) => enter(item, [...keys, index], constants));
    else if (node.type === 'ObjectExpression') node.properties.forEach(same);
    else if (node.type === 'Property') enter(node.value, [...keys, keyName(node.key, node.computed) ?? '?'], constants);
    else if (node.type === 'SpreadElement') same(node.argument);
    else if (node.type === 'ConditionalExpression') [node.consequent, node.alternate].forEach(same);
    else if (node.type === 'LogicalExpression') [node.left, node.right].forEach(same);
    else if (node.type === 'Identifier' && constants > 0) enter(bindings.get(node.name)?.value, keys, constants - 1);
    else if (node.type === 'CallExpression' && !node.arguments.some(isFunction)) node.arguments.forEach(same);
  };

  const entered = new Set<Node>();
  walk(program, (node, ancestors) => {
    group += 1;
    if (node.type === 'CallExpression' && namesOf(node.callee)[0] === 'globalIgnores')
      enter(node.arguments[0], ['globalIgnores'], MOST_CONSTANTS);
    if (node.type === 'AssignmentExpression') enter(node.right, namesOf(node.left), MOST_CONSTANTS);
    if (node.type !== 'ObjectExpression') return;
    // An object inside another was reached with it, unless a function lies between them.
    const holder = ancestors.findLast((ancestor) => entered.has(ancestor) || isFunction(ancestor));
    if (!holder || isFunction(holder)) enter(node, [], MOST_CONSTANTS);
    entered.add(node);
  });
  return settings;
}

function setting(keys: Keys, value: unknown, place: () => Place, group = 0): Setting {
  return {
    keys,
    route: keys.reduce<string>((route, key) => (typeof key === 'string' ? `${route}/${key}` : route), ''),
    value,
    group,
    place,
  };
}
