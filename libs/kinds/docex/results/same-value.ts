import type { Container, Value } from './read-value.ts';
import { unescaped } from './strings.ts';

/** Whether a value is the one that a page states. Quotes, the order of keys and the names of classes do not matter. */
export function isSameValue(stated: Value, actual: Value): boolean {
  if (stated.kind === 'any') return true;
  if (actual.kind === 'any') return false;
  if ('items' in actual) return 'items' in stated && isSameContainer(stated, actual);
  if ('items' in stated) return false;
  if (stated.kind === 'string') {
    // Pages often leave a backslash single, and show a date as a string.
    if (actual.kind === 'string') return [stated.text, stated.raw, withoutMargin(stated.raw)].includes(actual.text);
    return actual.kind === 'atom' && /^\d{4}-/.test(actual.text) && Date.parse(stated.text) === Date.parse(actual.text);
  }
  if (stated.kind !== actual.kind) return false;
  if (stated.kind === 'function') return !stated.text.includes(': ') || stated.text === actual.text;
  if (stated.kind === 'atom') return isSameAtom(stated.text, actual.text);
  return isSameNumber(stated.text, actual.text);
}

/** A string that goes on over several lines of a comment has a space after each `//`. */
function withoutMargin(raw: string): string {
  return unescaped(raw.replaceAll('\n ', '\n'));
}

function isSameNumber(stated: string, actual: string): boolean {
  const digits = stated.replace(/\.\.\.$|…$/, '');
  // Six decimals or more are a long fraction that was cut or rounded, even without the dots.
  if (digits !== stated || /\.\d{6,12}$/.test(stated)) {
    const decimals = digits.split('.')[1]?.length ?? 0;
    return actual.startsWith(digits) || Number(Number(actual).toFixed(Math.min(decimals, 100))) === Number(digits);
  }
  // Whole numbers may have more digits than a double holds.
  if (/^-?\d{16,}$/.test(stated) && /^-?\d+$/.test(actual)) return stated === actual;
  return stated === actual || Number(stated) === Number(actual);
}

/** An object's address differs in every run, and `...` inside angle brackets leaves the rest out. */
function isSameAtom(stated: string, actual: string): boolean {
  // An error may be named without its message, and `Error` stands for any kind.
  const [, kind] = /^\[(\w*)Error\]$/.exec(stated) ?? [];
  if (kind !== undefined) return new RegExp(`^\\[${kind || '\\w*'}Error[:\\]]`).test(actual);
  const [wanted = '', got = ''] = [stated, actual].map((text) => text.replace(/ at (?:0x[\da-f.]+|\.\.\.)/gi, ''));
  const gap = wanted.startsWith('<') ? wanted.indexOf('...') : -1;
  return gap === -1 ? wanted === got : got.startsWith(wanted.slice(0, gap));
}

function isSameContainer(stated: Container, actual: Container): boolean {
  // Python prints a subclass such as Counter as a call around the plain value.
  const wrapped = actual.kind === 'call' && stated.kind !== 'call' ? actual.items.at(-1) : undefined;
  if (wrapped) return isSameValue(stated, wrapped);
  if (stated.kind === 'call' && stated.name?.split('.').at(-1) !== actual.name?.split('.').at(-1)) return false;
  const isEmptyBraces = stated.kind === 'object' && stated.entries.length === 0 && actual.kind !== 'list';
  if (stated.kind !== actual.kind && !isEmptyBraces) return false;
  // A match of a regular expression is a list with further keys, which pages seldom show.
  const isOpen = stated.isOpen || stated.kind === 'list' || stated.items.some(({ kind }) => kind === 'any');
  const isSameEntry = ([key, value]: [Value, Value], [otherKey, other]: [Value, Value]): boolean =>
    (isSameValue(key, otherKey) ||
      (stated.kind === 'object' && key.kind === 'number' && 'text' in otherKey && key.text === otherKey.text)) &&
    isSameValue(value, other);
  // Libraries keep their own notes under symbols, so those count only where the page shows one.
  const entries = stated.entries.some(hasSymbolKey)
    ? actual.entries
    : actual.entries.filter((each) => !hasSymbolKey(each));
  if (!inAnyOrder(stated.entries, entries, isOpen, isSameEntry)) return false;
  if (stated.kind === 'set' || isEmptyBraces) return inAnyOrder(stated.items, actual.items, stated.isOpen, isSameValue);
  return inOrder(stated.items, actual.items);
}

function hasSymbolKey([key]: [Value, Value]): boolean {
  return key.kind === 'string' && key.text.startsWith('[Symbol(');
}

function inAnyOrder<Item>(
  stated: Item[],
  actual: Item[],
  isOpen: boolean,
  isSame: (a: Item, b: Item) => boolean,
): boolean {
  const left = [...actual];
  for (const item of stated) {
    const index = left.findIndex((other) => isSame(item, other));
    if (index === -1) return false;
    left.splice(index, 1);
  }
  return isOpen || left.length === 0;
}

/** `...` in a list stands for any number of items. Only those before the first gap and after the last are compared. */
function inOrder(stated: Value[], actual: Value[]): boolean {
  const fitsAt = (items: Value[], start: number): boolean =>
    items.every((item, index) => isSameValue(item, actual[start + index] ?? { kind: 'any' }));
  const gap = stated.findIndex(({ kind }) => kind === 'any');
  if (gap === -1 || stated.length === actual.length) return stated.length === actual.length && fitsAt(stated, 0);
  const tail = stated.slice(stated.findLastIndex(({ kind }) => kind === 'any') + 1);
  return (
    gap + tail.length <= actual.length && fitsAt(stated.slice(0, gap), 0) && fitsAt(tail, actual.length - tail.length)
  );
}
