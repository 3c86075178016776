import { unescaped } from './strings.ts';

/** A value as a page states it, or as Node or Python prints it, without its spelling. */
export type Value =
  /** An atom is a value that is its own text: `true`, `null`, a date, a regular expression or a symbol. */
  | { kind: 'atom' | 'number' | 'bigint' | 'function'; text: string }
  /** `raw` keeps its backslashes. */
  | { kind: 'string'; text: string; raw: string }
  /** Something that the page does not spell out, such as `...` or `[Object]`. */
  | { kind: 'any' }
  | Container;

export interface Container {
  /** A call is Python's way to print an instance: `Point(x=1)`. */
  kind: 'list' | 'tuple' | 'set' | 'object' | 'map' | 'call';
  name?: string;
  items: Value[];
  entries: [key: Value, value: Value][];
  /** It has `...` among its entries, so it may hold more than is shown. */
  isOpen: boolean;
}

export type Notation = 'javascript' | 'python';

const DEEPEST = 100;
const CLOSING: Record<string, string> = { '[': ']', '{': '}', '(': ')' };
const CONSTANTS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };
const SPECIAL_NUMBERS: Record<string, string> = { inf: 'Infinity', '-inf': '-Infinity', nan: 'NaN' };

const SPACE = /(?:\s|\/\/.*|\/\*[^]*?\*\/|#(?= ).*)*/y;
const ELLIPSIS = /(?:\.\.\.|…)(?: ?\d+ more(?: \w+)?)?/y;
const STRING = /([bru]?)('''|"""|['"`])((?:\\[^]|(?!\2)[^\\])*)\2/y;
const DATE = /\d{4}-\d\d-\d\dT[\d:.]+Z/y;
const NUMBER = /[-+]?(?:0[xob][\da-f_]+|(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)(?:n|\.\.\.|…)?/iy;
const WORD_VALUE = /(?:true|false|null|undefined|True|False|None|NaN|-?Infinity|-?inf|nan)\b/y;
const FUNCTION = /\[(?:(?:Async)?(?:Generator)?Function|class)\b(?:[^[\]]|\[\w*\])*\]/y;
const UNSPOKEN = /(?:<ref \*\d+> )?\[(?:Object|Array|Circular|Getter|Setter)\b[^\]:]*\]/y;
const SELF_PRINTING =
  /Symbol\([^()]*\)|\/(?![/* ])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\/[dgimsuvy]*|<(?:[^<>\n]|<[^<>\n]*>)+>|\[\w*Error(?::[^\]\n]*)?\]/y;
/** Inside a value, pages write an error as `TypeError` or as the call that makes it. */
const ERROR = /(?:new )?(\w*Error)(?:\((['"`])(.*?)\2\))?(?=\s*[,\]}])/y;
/** What Node prints before a container: `Map(2) `, `Cart `, `[Object: null prototype] ` or `<ref *1> `. */
const CLASS_NAME =
  /(?:<ref \*\d+> )?(?:\[(\w+)(?:\(\d+\))?: null prototype\] |([A-Z]\w*) ?(?:\(\d+\))?(?: \[\w+\](?= [[{]))? ?)?(?=[[{])/y;
const CALL = /(new )?((?:\w+\.)*\w+)(?=\()/y;
const PYTHON_TYPE =
  /^(?:\w+\.)+\w+$|^[A-Z]|^(?:set|frozenset|range|slice|array|deque|date|datetime|time|timedelta|bytearray|defaultdict|dict_\w+)$/;
const KEY = /(?:[\p{L}_$][\p{L}\p{N}_$]*|\[Symbol\([^()]*\)\])(?=\s*(?::|=(?!>)))/uy;
const BARE_KEY = /[\p{L}_$][\p{L}\p{N}_$]*\s*(?:,|(?=\}))/uy;

/** Reads the value with which a text starts. Nothing when it starts with prose, or with code that is not a literal. */
export function readValue(text: string, notation: Notation): { value: Value; end: number } | undefined {
  const reader = new ValueReader(text, notation);
  const value = reader.value(0);
  return value && { value, end: reader.position };
}

/** The same for a text that must hold nothing else. */
export function wholeValue(text: string, notation: Notation): Value | undefined {
  const read = readValue(text.trim(), notation);
  return read?.end === text.trim().length ? read.value : undefined;
}

class ValueReader {
  position = 0;
  readonly #text: string;
  readonly #isPython: boolean;

  constructor(text: string, notation: Notation) {
    this.#text = text;
    this.#isPython = notation === 'python';
  }

  value(depth: number): Value | undefined {
    if (depth > DEEPEST) return undefined;
    if (depth > 0 && (this.#take(ELLIPSIS) ?? this.#take(UNSPOKEN))) return { kind: 'any' };
    const [, error, , message] = (depth > 0 && !this.#isPython && this.#take(ERROR)) || [];
    if (error) return { kind: 'atom', text: message ? `[${error}: ${message}]` : `[${error}]` };
    const start = this.position;
    const simple = this.#simple();
    if (simple) return simple;
    const [prefix, bare, named] = this.#take(CLASS_NAME) ?? [];
    if (prefix !== undefined) return unwrapped(this.#container(depth, bare ?? named));
    if (this.#isPython && this.#text[start] === '(') return this.#container(depth);
    const [, isNew, name] = this.#take(CALL) ?? [];
    if (!name || !(this.#isPython ? PYTHON_TYPE.test(name) : isNew)) return undefined;
    const call = this.#container(depth, name);
    return call && (isNew ? constructed(call) : name === 'set' ? { ...call, kind: 'set' } : { ...call, kind: 'call' });
  }

  #simple(): Value | undefined {
    const [string, prefix, , raw = ''] = this.#take(STRING) ?? [];
    if (string) {
      const text = prefix === 'r' ? raw : unescaped(raw);
      return prefix === 'b' ? { kind: 'atom', text: `b'${text}'` } : { kind: 'string', text, raw };
    }
    const [date] = this.#take(DATE) ?? [];
    if (date) return dateOf(date);
    const [number] = this.#take(NUMBER) ?? [];
    if (number) return { kind: number.endsWith('n') ? 'bigint' : 'number', text: number.replace(/_|^\+|n$/g, '') };
    const [word] = this.#take(WORD_VALUE) ?? [];
    if (word && /nan|inf/i.test(word)) return { kind: 'number', text: SPECIAL_NUMBERS[word] ?? word };
    if (word) return { kind: 'atom', text: CONSTANTS[word] ?? word };
    const [callable] = this.#take(FUNCTION) ?? [];
    if (callable) return { kind: 'function', text: callable };
    if (this.#text.startsWith('<ref *', this.position)) return undefined;
    const [atom] = this.#take(SELF_PRINTING) ?? [];
    return atom ? { kind: 'atom', text: atom.replace(/^Symbol\(['"](.*)['"]\)$/, 'Symbol($1)') } : undefined;
  }

  /** Starts at the opening bracket. */
  #container(depth: number, name?: string): Container | undefined {
    const opening = this.#text[this.position++] ?? '';
    const container: Container = { kind: 'list', name, items: [], entries: [], isOpen: false };
    let hasArrows = false;
    for (this.#take(SPACE); this.#text[this.position] !== CLOSING[opening]; this.#take(SPACE)) {
      // In `{ id: 7, name }`, the page shows that there is a name, but not which.
      const [bareKey] = (opening === '{' && container.entries.length > 0 && this.#take(BARE_KEY)) || [];
      if (bareKey) {
        container.entries.push([keyOf(bareKey.replace(/\s*,?$/, ''), false), { kind: 'any' }]);
        continue;
      }
      const [word] = this.#take(KEY) ?? [];
      const first: Value | undefined = word ? keyOf(word, this.#isPython) : this.value(depth + 1);
      const [separator] = this.#take(/\s*(?::|=>|=)/y) ?? [];
      this.#take(SPACE);
      const second = separator ? this.value(depth + 1) : undefined;
      if (!first || (separator && !second)) return undefined;
      hasArrows ||= separator?.endsWith('>') ?? false;
      if (second) container.entries.push([first, second]);
      else if (first.kind === 'any' && opening === '{') container.isOpen = true;
      else container.items.push(...itemsMeantBy(first));
      this.#take(SPACE);
      if (!this.#take(/,/y) && this.#text[this.position] !== CLOSING[opening] && first.kind !== 'any') return undefined;
    }
    this.position += 1;
    return { ...container, kind: kindOf(opening, container, hasArrows) };
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.#text) ?? undefined;
    if (found) this.position = pattern.lastIndex;
    return found;
  }
}

function kindOf(opening: string, { name, items }: Container, hasArrows: boolean): Container['kind'] {
  if (opening === '(') return 'tuple';
  if (name === 'Set' || (opening === '{' && items.length > 0)) return 'set';
  if (name === 'Map' || hasArrows) return 'map';
  return opening === '[' ? 'list' : 'object';
}

/** Pages write a hole in an array as `undefined`. */
function itemsMeantBy(item: Value): Value[] {
  const holes = item.kind === 'atom' ? /^<(\d{1,4}) empty items?>$/.exec(item.text)?.[1] : undefined;
  return holes ? Array<Value>(Number(holes)).fill({ kind: 'atom', text: 'undefined' }) : [item];
}

function keyOf(word: string, isPython: boolean): Value {
  const constant = isPython ? CONSTANTS[word] : undefined;
  return constant ? { kind: 'atom', text: constant } : { kind: 'string', text: word, raw: word };
}

/** `Promise { 5 }` stands for what the promise gives, and `Date { 2000-01-01T00:00:00Z }` for the date. */
function unwrapped(container: Container | undefined): Value | undefined {
  if (container?.name !== 'Promise' && container?.name !== 'Date') return container;
  const [value] = container.items;
  return value?.kind === 'atom' && value.text === '<pending>' ? undefined : value;
}

/** `new Set([1])`, `new Map([['a', 1]])`, `new Date('…')` and typed arrays. */
function constructed({ name = '', items: [argument] }: Container): Value | undefined {
  if (name === 'Date') return argument?.kind === 'string' ? dateOf(argument.text) : undefined;
  if (argument && argument.kind !== 'list') return undefined;
  const list: Container = { kind: 'list', items: argument?.items ?? [], entries: [], isOpen: false };
  if (name === 'Set') return { ...list, kind: 'set' };
  if (name !== 'Map') return name.endsWith('Array') ? list : undefined;
  const entries = list.items.flatMap((pair) => (pair.kind === 'list' && pair.items.length === 2 ? [pair.items] : []));
  return { ...list, kind: 'map', items: [], entries: entries as Container['entries'] };
}

function dateOf(text: string): Value | undefined {
  return Number.isNaN(Date.parse(text)) ? undefined : { kind: 'atom', text: new Date(text).toISOString() };
}
