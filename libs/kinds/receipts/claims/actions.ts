import { endsClause, spanAround } from '../language/scope.ts';
import { is, seek, type Tag, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';

export const FILE_VERBS: Tag[] = ['modify', 'repair', 'create', 'add', 'delete', 'drop', 'rename'];
export const VERBS: Tag[] = [...FILE_VERBS, 'bump', 'install', 'commit', 'push'];

/** True for a word that may stand beside a verb without changing what it reports. */
export const isPadding = (token: Token): boolean => is(token, 'filler', 'now', 'done', 'tick', 'self');

/** The tokens of the clause that holds `at`. A comma or an "and" between two names does not end it. */
export function clauseAround(tokens: readonly Token[], at: number): [number, number] {
  const isName = (token: Token | undefined): boolean => is(token, 'path', 'code');
  const joints = new Set(
    tokens.filter(
      (token, index) =>
        is(token, 'comma', 'and') &&
        isName(tokens[seek(tokens, index, -1, (other) => is(other, 'comma', 'and'))]) &&
        isName(tokens[seek(tokens, index, 1, (other) => is(other, 'comma', 'and'))]) &&
        !startsNewClause(
          tokens,
          seek(tokens, index, 1, (other) => is(other, 'comma', 'and')),
          at,
        ),
    ),
  );
  return spanAround(tokens, at, (token) => endsClause(token) && !joints.has(token));
}

/** In "updated a.ts, and b.ts is untouched", the second name has a verb of its own. */
function startsNewClause(tokens: readonly Token[], name: number, verb: number): boolean {
  const next = tokens[name + 1];
  return (
    name > verb &&
    next !== undefined &&
    !is(next, 'comma', 'and', 'inside', 'from', 'preposition', 'open', 'dash', 'colon', 'insideAfter', 'but', 'file') &&
    !isOneOf(next.text, 'too|as well|accordingly')
  );
}

/** True when the verb at `at` reports something that the agent itself has done. */
export function isOwnAction(tokens: readonly Token[], at: number, title: readonly Token[]): boolean {
  const verb = tokens[at] as Token;
  if (verb.muted) return false;
  // These phrases need no subject to be about the agent's own work.
  if (/^(?:now live|went into|a new )/.test(verb.text)) return true;
  if (verb.text.startsWith('by ')) {
    const main = tokens.findIndex((token) => is(token, ...VERBS));
    return main < at && isOwnAction(tokens, main, title);
  }
  if (verb.cjk || tokens[at + 1]?.cjk || tokens[at - 1]?.cjk) return isCompleted(tokens, at, title);
  for (let from = at; ;) {
    const before = seek(tokens, from - 1, -1, (token) => isPadding(token) && !is(token, 'self'));
    const actor = tokens[before];
    if (!actor || is(actor, 'self', 'colon', 'dash', 'but', 'open')) return true;
    if (before === 0 && is(actor, 'file') && is(tokens[at + 1], 'colon')) return true;
    if (!is(actor, 'and', 'comma')) return false;
    // "Dana fixed it and pushed" shares the first verb's subject.
    from = tokens.findLastIndex((token, index) => index < before && !token.cjk && is(token, ...VERBS, 'ran'));
    if (from === -1 || isPassive(tokens, from)) return true;
  }
}

/**
 * True for a report in the passive, such as "has been deleted". "A lock file is written first" only describes a
 * program.
 */
export function isPassive(tokens: readonly Token[], at: number): boolean {
  const start = seek(tokens, at - 1, -1, (token) => isPadding(token) || is(token, 'all'));
  const auxiliaries = tokens.slice(Math.max(start, 0), at);
  if (tokens[at]?.muted || tokens[at + 1]?.text === 'by') return false;
  if (auxiliaries.some(({ text }) => isOneOf(text, 'was|were|been'))) return true;
  const isPresent = auxiliaries.some(({ text }) => isOneOf(text, 'is|are') || /'(?:s|re)$/.test(text));
  const next = tokens[seek(tokens, at + 1, 1, isPadding)];
  const isState = !next || endsClause(next) || is(tokens[at], 'commit', 'push', 'bump', 'rename');
  return isPresent && ((isState && !is(tokens[at], 'create')) || auxiliaries.some((token) => is(token, 'now')));
}

/** True when a Chinese, Japanese or Korean verb is marked as done, by its ending or by the words around it. */
function isCompleted(tokens: readonly Token[], at: number, title: readonly Token[]): boolean {
  const isDone = (token: Token | undefined): boolean => is(token, 'done', 'tick');
  const end = seek(
    tokens,
    at + 1,
    1,
    (token) => isPadding(token) || is(token, 'colon', 'all') || isOneOf(token.text, '到|至'),
  );
  const ending = tokens.slice(at, end);
  const next = tokens[end];
  const isChinese = !tokens.some(({ text }) => /[\u3041-\u30FA\uAC00-\uD7A3]/.test(text));
  if (isChinese) {
    // "修改的文件" names a thing, and "提交后" a time.
    if (end === at + 1 && /^[的后时前之]/.test(next?.text ?? '')) return false;
    const [start, clauseEnd] = spanAround(tokens, at, (token) => is(token, 'but', 'comma'));
    if (tokens.slice(start, Math.max(end, at + 1)).some(isDone) || isDone(tokens[clauseEnd - 1])) return true;
    // "新增 a.ts，并补上了测试" shares the tense of its second verb.
    if (at === 0 && tokens[clauseEnd + 1]?.text === '并' && is(tokens[clauseEnd + 3], 'done')) return true;
    if (is(tokens[at - 1], 'and') && tokens.slice(0, at).some(isDone)) return true;
  } else {
    // A verb before a noun only describes it.
    const isConnective = /て$|^[어해]$/.test(tokens[end - 1]?.text ?? '') && end > at + 1;
    if (next && !isConnective && !endsClause(next) && !is(next, 'path', 'hash', 'semver')) return false;
    if (ending.some(isDone)) return true;
    const closing = tokens.slice(
      seek(tokens, tokens.length - 1, -1, (token) => isPadding(token) || is(token, 'close', 'pass', 'fine')) + 1,
    );
    if (next && end > at && closing.some((token) => (isDone(token) || is(token, 'pass')) && !token.muted)) return true;
    if (ending.some(({ text }) => isOneOf(text, 'ます|る|합|니다'))) return false;
  }
  // A bare verb reports an action in a ticked line, or in a list of what was done.
  return (
    is(tokens[0], 'tick') || is(tokens.at(-1), 'tick') || title.some((token) => is(token, 'done', 'modify', 'repair'))
  );
}
