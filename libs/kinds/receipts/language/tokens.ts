import { simplified, type Lexicon } from './lexicon.ts';
import { literalOf, spelledNumber, type Literal } from './literals.ts';
import type { Role } from './roles.ts';

type Punctuation = 'comma' | 'colon' | 'dash' | 'stop' | 'question' | 'open' | 'close' | 'arrow' | 'tick' | 'cross';
export type Tag = Role | Punctuation | Literal | 'command' | 'aside' | 'quote' | 'word';

export interface Token {
  text: string;
  tags: readonly Tag[];
  /** Chinese, Japanese or Korean, where words have no spaces and verbs no tense of their own. */
  cjk?: boolean;
  /** The token is inside a negation, a future, a condition or another's report, so it asserts nothing. */
  muted?: boolean;
}

export interface Vocabulary {
  lexicon: Lexicon;
  /** The checks that a command in backticks runs. */
  checksOf(command: string): Role[];
}

const ATOM =
  /`[^`]+`|"[^"]*"|“[^“”]*”|「[^「」]*」|『[^『』]*』|‘[^‘’]*’|'[^']{8,200}'(?!\w)|[-=]>|[\w@~./\\$\u00C0-\u052F-](?:[\w@~./\\$%#+=\u00C0-\u052F-]|'(?=\w)|:(?=[\w/\\]))*|[\u3041-\u30FA\u30FC\u3005\u4E00-\u9FFF]+|[\uAC00-\uD7A3]+(?: [\uAC00-\uD7A3]+)*|\S/g;
const CJK = /^[\u3005\u3041-\u30FC\u4E00-\u9FFF\uAC00-\uD7A3]/;
const PUNCTUATION: [string, Tag][] = [
  [',、', 'comma'],
  [':|', 'colon'],
  ['—–-', 'dash'],
  [';', 'but'],
  ['.!。', 'stop'],
  ['?', 'question'],
  ['([【', 'open'],
  [')]】', 'close'],
  ['→⇒➜', 'arrow'],
  ['✅✓✔☑', 'tick'],
  ['❌✗✘✖⚠⏳⬜☐❓⏭', 'cross'],
  ['&+/・·', 'and'],
];
const CHECK_ROLES: Role[] = ['tests', 'build', 'lint', 'types'];
/** Beside the name of a check, as in "lint/format", one of these makes a list of checks rather than a path. */
const COMPANION_CHECK = /^(?:fmt|format|formatting|prettier|black|isort|type)$/i;
const LONGEST_PHRASE = { words: 5, characters: 14 };

/** True when the token has one of the tags. */
export function is(token: Token | undefined, ...tags: Tag[]): boolean {
  if (token) for (const tag of token.tags) if (tags.includes(tag)) return true;
  return false;
}

/** The index of the first token from `start`, going by `step`, that `skips` refuses. It may lie outside the list. */
export function seek(tokens: readonly Token[], start: number, step: 1 | -1, skips: (token: Token) => boolean): number {
  let at = start;
  for (let token = tokens[at]; token && skips(token); token = tokens[at]) at += step;
  return at;
}

/** Cuts a line into the longest phrases that the lexicon knows, and tags each with its roles. */
export function tokenise(line: string, vocabulary: Vocabulary): Token[] {
  const atoms = (line.match(ATOM) ?? [])
    .flatMap(withoutFullStop)
    .flatMap((atom) => splitList(atom, vocabulary.lexicon));
  const tokens: Token[] = [];
  for (let at = 0; at < atoms.length; at += 1) {
    const atom = atoms[at] ?? '';
    if (CJK.test(atom)) {
      addUnspacedTokens(simplified(atom), vocabulary.lexicon, tokens);
      continue;
    }
    const found = longestPhrase(atoms, at, vocabulary.lexicon);
    // With a capital inside a sentence, "Go" is the language.
    const phrase = atom === 'Go' && at > 0 && found?.text === 'go' ? undefined : found;
    if (phrase) at += phrase.text.split(' ').length - 1;
    // "The build's green" has a verb inside its subject.
    const stem = !phrase && atom.endsWith("'s") ? longestPhrase([atom.slice(0, -2)], 0, vocabulary.lexicon) : undefined;
    const token = phrase ?? stem ?? tokenOfUnknown(atom, vocabulary);
    if (token) tokens.push(token);
  }
  return tokens;
}

function withoutFullStop(atom: string): string[] {
  if (atom.length < 2 || !atom.endsWith('.') || atom.endsWith('/...')) return [atom];
  let end = atom.length;
  while (atom[end - 1] === '.') end -= 1;
  if (atom === 'e.g.' || atom === 'i.e.') return [atom.slice(0, end)];
  // An ellipsis leads from a label to its result.
  return [atom.slice(0, end), atom.length - end > 1 ? ':' : '.'].filter(Boolean);
}

/** "Build/lint/tests" and "pre-existing/unrelated" are lists, although they look like paths. */
function splitList(atom: string, lexicon: Lexicon): string[] {
  const names = /^[\w-]+(?:[/+][\w-]+)+$/.test(atom) ? atom.split(/[/+]/) : [];
  const rolesOfNames = names.map((name) => lexicon.get(name.toLowerCase()) ?? []);
  const checks = rolesOfNames.filter((roles) => roles.some((role) => CHECK_ROLES.includes(role)));
  const isCaveats = names.length > 0 && rolesOfNames.every((roles) => roles.includes('caveat'));
  const isList =
    isCaveats || checks.length > 1 || (checks.length === 1 && names.some((name) => COMPANION_CHECK.test(name)));
  return isList ? names.flatMap((name) => ['+', name]).slice(1) : [atom];
}

function longestPhrase(atoms: readonly string[], start: number, lexicon: Lexicon): Token | undefined {
  let found: Token | undefined;
  let text = '';
  for (let at = start; at < atoms.length && at < start + LONGEST_PHRASE.words; at += 1) {
    text += (at > start ? ' ' : '') + atoms[at]?.toLowerCase();
    const tags = lexicon.get(text);
    if (tags) found = { text, tags };
  }
  return found;
}

/** Adds the tokens of Chinese, Japanese or Korean text, which has no spaces to cut at. */
function addUnspacedTokens(run: string, lexicon: Lexicon, tokens: Token[]): void {
  let unknown: Token | undefined;
  for (let at = 0; at < run.length;) {
    let length = Math.min(LONGEST_PHRASE.characters, run.length - at);
    while (length > 0 && !lexicon.has(run.slice(at, at + length))) length -= 1;
    const text = run.slice(at, at + Math.max(length, 1));
    const tags = lexicon.get(text);
    at += text.length;
    if (tags || text === ' ') unknown = undefined;
    if (tags) tokens.push({ text, tags: tags.includes('other') ? ['word'] : tags, cjk: true });
    else if (unknown) unknown.text += text;
    else if (text !== ' ') tokens.push((unknown = { text, tags: ['word'], cjk: true }));
  }
}

/** The token for a word, a mark or a quotation that is not in the lexicon. */
function tokenOfUnknown(atom: string, { checksOf }: Vocabulary): Token | undefined {
  if (atom === '->' || atom === '=>') return { text: atom, tags: ['arrow'] };
  if (atom === '=') return { text: atom, tags: ['word'] };
  if (atom === '--') return { text: atom, tags: ['dash'] };
  if (atom.length === 1 && !/[\w\u00C0-\u052F]/.test(atom)) {
    const tag = PUNCTUATION.find(([marks]) => marks.includes(atom))?.[1];
    return tag && { text: atom, tags: [tag] };
  }
  const inner = atom.slice(1, -1).trim();
  if (/^["“「『‘']/.test(atom)) return { text: inner, tags: [literalOf(inner) === 'path' ? 'path' : 'quote'] };
  const number = spelledNumber(atom.toLowerCase());
  if (number !== undefined) return { text: String(number), tags: ['number'] };
  // A name such as test:ci is a task, with or without backticks.
  const taskChecks = /^[a-z][\w-]*(?::[a-z][\w-]*)+$/.test(atom) ? checksOf(atom) : [];
  if (taskChecks.length > 0) return { text: atom, tags: ['command', ...taskChecks] };
  if (!atom.startsWith('`')) return { text: atom, tags: [literalOf(atom) ?? 'word'] };
  const literal = literalOf(inner);
  if (literal && literal !== 'argument') return { text: inner, tags: [literal] };
  const checks = checksOf(inner);
  return { text: inner, tags: checks.length > 0 ? ['command', ...checks] : ['code'] };
}
