import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { DependencyClaim } from './claim.ts';
import { clauseAround, isOwnAction, isPadding, isPassive } from './actions.ts';
import { isManifest } from './path-roles.ts';

const PACKAGE_NAME = /^(@?[a-z][\w./-]*)(?:\[[\w,]+\])?(?:[@=<>~^ ].*)?$/i;
const NOT_A_NAME =
  /^(?:v?\d.*|missing|necessary|extra|additional|optional|list|(?:dev)?dependencies|another|npm|pip|python|node|rust|dev|internal|shared|external|latest|support|entry)$/i;

const VAGUE = 'package|packages|library|crate|库|套件|パッケージ|ライブラリ|패키지|라이브러리';

const isPackage = (token: Token): boolean => /^[\w-]+\.js$/.test(token.text);

/** Claims that a package was added, such as "added zod as a dependency" or "已将 zod 加入依赖". */
export function dependencyClaims({ tokens: written, title }: Sentence): DependencyClaim[] {
  // A version in brackets, as in "`nanoid` (v5)", is left out.
  const isRelease = (at: number): boolean =>
    is(written[at - 1], 'open') && is(written[at + 1], 'close') && /^[v^~]?\d/.test(written[at]?.text ?? '');
  const tokens = written.filter((_, at) => !isRelease(at - 1) && !isRelease(at) && !isRelease(at + 1));
  return tokens.flatMap((verb, at) => {
    if (!reportsAddition(tokens, at, title)) return [];
    const clause = withoutPurpose(tokens, at);
    const names = isAboutPackages(clause, verb) && !isAboutCode(clause) ? packageNames(clause) : [];
    return names.map((name): DependencyClaim => ({ type: 'dependency', name }));
  });
}

function reportsAddition(tokens: readonly Token[], at: number, title: readonly Token[]): boolean {
  const verb = tokens[at] as Token;
  if (verb.muted) return false;
  if (verb.text === 'new') return is(tokens[at + 1], 'dependency') && is(tokens[at + 2], 'colon');
  if (verb.text === 'now') return is(tokens[at - 1], 'filler') && is(tokens[at + 1], 'article', 'inside');
  return is(verb, 'add', 'install') && (isOwnAction(tokens, at, title) || (!verb.cjk && isPassive(tokens, at)));
}

/** The verb's clause, up to a "for" or a "to parse". */
function withoutPurpose(tokens: readonly Token[], at: number): Token[] {
  const [start, first] = clauseAround(tokens, at);
  // In "installed `zod` and added it to the dependencies", the next clause belongs to this one.
  const goesOn = is(tokens[first + 1], 'add') && is(tokens[first + 2], 'pronoun');
  const end = goesOn ? clauseAround(tokens, first + 1)[1] : first;
  const purpose = tokens.findIndex(
    ({ text }, index) => index > at && (text === 'for' || (text === 'to' && is(tokens[index + 1], 'word'))),
  );
  return tokens.slice(start, purpose === -1 ? end : Math.min(purpose, end));
}

/** A "package" or a "library" may also be the project's own, unless it was installed or is named in backticks. */
function isAboutPackages(clause: readonly Token[], verb: Token): boolean {
  return clause.some((token, at) => {
    if (!is(token, 'dependency')) return isManifest(token) || /^(?:dev)?dependencies$/i.test(token.text);
    return !isOneOf(token.text, VAGUE) || is(verb, 'install') || is(clause[at - 1], 'code');
  });
}

/** True when code was added and not a package, as in "added `user` to the dependency array" or "added a script". */
function isAboutCode(clause: readonly Token[]): boolean {
  return clause.some((token, at) => {
    if (is(token, 'dependency'))
      return /^(?:array|injection|graph|of|数组|阵列|注入|配列|배열|주입)/.test(clause[at + 1]?.text ?? '');
    if (is(token, 'path')) return !isManifest(token) && !isPackage(token) && !token.text.includes('lock');
    return isOneOf(token.text, 'script|scripts|field|section|脚本|スクリプト|스크립트');
  });
}

/** Names in backticks, or a bare word that is the only candidate and ends its phrase. */
function packageNames(clause: readonly Token[]): string[] {
  const candidates = clause.filter(
    (token) => (is(token, 'code', 'word', 'command') || isPackage(token)) && !token.cjk && !NOT_A_NAME.test(token.text),
  );
  const endsPhrase = (token: Token): boolean => {
    const next = clause[seek(clause, clause.indexOf(token) + 1, 1, (other) => /^[v^~]?\d/.test(other.text))];
    return !next || next.cjk === true || isPadding(next) || is(next, 'inside', 'preposition', 'dependency', 'and');
  };
  return candidates
    .filter((token) => !is(token, 'word') || (candidates.length === 1 && endsPhrase(token)))
    .filter(({ text }) => !/\s[a-zA-Z-]|^[a-z]+[A-Z]/.test(text))
    .flatMap(({ text }) => PACKAGE_NAME.exec(text)?.[1] ?? []);
}
