import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { GitClaim } from './claim.ts';
import { isOwnAction, isPadding, isPassive } from './actions.ts';

const CHANGE = /^(?:fix|fixes|change|changes|refactor|修正|变更|改动|修改|修复|수정|변경|수정 사항|변경 ?사항)$/;
const STORED =
  /transaction|offset|^rows?$|record|batch|data|^db$|sin$|error|mistake|トランザクション|オフセット|データ|レコード|트랜잭션|오프셋|레코드/i;

/** Claims that work was committed or pushed, or that nothing is left to commit. */
export function gitClaims({ tokens, title }: Sentence): GitClaim[] {
  return tokens.flatMap((token, at): GitClaim[] => {
    if (token.muted) return [];
    if (is(token, 'tree')) {
      const state =
        tokens[
          seek(tokens, at + 1, 1, (other) => (isPadding(other) || is(other, 'colon', 'all')) && !is(other, 'fine'))
        ];
      return is(state, 'fine') && !state?.muted ? [{ type: 'clean-tree', everything: true }] : [];
    }
    const type = verbOf(tokens, at);
    if (!type) return [];
    const [start, end] = spanAround(tokens, at, (other) => is(other, 'but', 'comma'));
    const hash = tokens.slice(token.cjk ? start : at).find((other) => is(other, 'hash'))?.text;
    const isNoun = !is(token, type) && !tokens[at + 1]?.cjk && !tokens[at - 1]?.cjk;
    if (isNoun) return isLabel(tokens, at) ? [{ type, everything: false, hash }] : [];
    const isReported =
      isOwnAction(tokens, at, title) ||
      (!token.cjk && (isPassive(tokens, at) || isTerse(tokens, at) || /^(?:is|are) /.test(token.text)));
    // "A file which is committed" is one that git tracks.
    const isState = tokens[at - 2]?.text === 'which' && isOneOf(tokens[at - 1]?.text, 'is|are');
    if (!isReported || isState || !isAboutGit(tokens, at) || isNoReportOfCommit(tokens, at)) return [];
    return [{ type, everything: tokens.slice(start, end).some((other) => is(other, 'all')), hash }];
  });
}

function verbOf(tokens: readonly Token[], at: number): 'commit' | 'push' | undefined {
  const token = tokens[at] as Token;
  // Chinese, Japanese and Korean borrow the bare English verbs.
  const word = token.text.toLowerCase().replace('git ', '');
  if (is(token, 'commit') || word === 'commit') return 'commit';
  return is(token, 'push') || word === 'push' ? 'push' : undefined;
}

/**
 * True when the noun reports a commit or a push, as in "Commit: a1b2c3d", "the fix is in commit a1b2c3d" or "Push ✅".
 */
function isLabel(tokens: readonly Token[], at: number): boolean {
  const value = tokens[seek(tokens, at + 1, 1, (token) => is(token, 'colon') || isOneOf(token.text, 'hash|sha|is'))];
  const isAnnounced = !is(tokens[1], 'hash') || isOneOf(tokens[2]?.text, 'contains|has|holds|includes|created');
  if (at === 0) return is(value, 'tick') || (is(value, 'hash') && isAnnounced);
  return is(value, 'hash') && tokens[at - 1]?.text === 'in' && isOneOf(tokens[at - 2]?.text, "is|are|it's");
}

/** True for a report with no auxiliary verb: "changes committed", and the second verb of "fix committed and pushed". */
function isTerse(tokens: readonly Token[], at: number): boolean {
  const [start] = spanAround(tokens, at, (token) => endsClause(token) || is(token, 'colon'));
  const words = tokens.slice(start, at);
  if (words.length === 0 && tokens[at - 1]?.text === 'and') {
    const first = seek(tokens, at - 2, -1, isPadding);
    // In "changes committed and pushed to main start a release", the verbs only say which changes.
    const rest = tokens.slice(at + 1, spanAround(tokens, at, endsClause)[1]);
    const endsThere = rest.every((token) => is(token, 'inside', 'article', 'git', 'code') || token.text.includes('/'));
    return is(tokens[first], 'commit') && isTerse(tokens, first) && endsThere;
  }
  return words.length > 0 && words.every((token) => is(token, 'work', 'all', 'git', 'tick', 'number'));
}

/** Transactions are committed too, and values pushed: both neighbours of the verb must belong to git. */
function isAboutGit(tokens: readonly Token[], at: number): boolean {
  const [start, end] = spanAround(tokens, at, (token) => endsClause(token) || is(token, 'colon'));
  const clause = withoutMessage(tokens.slice(start, end));
  const isNamed = clause.some(
    (token) => (is(token, 'git') && token !== tokens[at]) || is(token, 'hash') || /^origin(?:\/|$)/.test(token.text),
  );
  if (tokens[at]?.text.includes('up on')) return isNamed;
  if (tokens[at + 1]?.text === 'for' || clause.some(({ text }) => text === 'later')) return isNamed;
  if (commitsSomething(clause, clause.indexOf(tokens[at] as Token))) return true;
  const isKnown = (token: Token): boolean =>
    isPadding(token) ||
    is(
      token,
      'git',
      'work',
      'file',
      'path',
      'pronoun',
      'article',
      'all',
      'some',
      'number',
      'hash',
      'quote',
      'tests',
      'commit',
      'push',
      'inside',
      'insideAfter',
      'preposition',
      'version',
      'semver',
    ) ||
    (is(token, 'create') && token.cjk === true) ||
    (is(token, 'code') && token !== tokens[at + 1] && token !== tokens[start]) ||
    /^(?:git )?(?:commit|push)$|\//i.test(token.text);
  if (withoutDescription(clause).every(isKnown)) return true;
  const subject = tokens[seek(tokens, at - 1, -1, isPadding)];
  return isNamed && (tokens[at]?.cjk === true || !is(subject, 'word'));
}

/** What an agent says that it committed went into git, unless it is something that a database commits. */
function commitsSomething(clause: readonly Token[], at: number): boolean {
  const [before, verb, after] = [clause[at - 1], clause[at], clause[at + 1]];
  if (clause.some(({ text }) => STORED.test(text) || isOneOf(text, 'が|가|이|to'))) return false;
  if (verb?.text === 'committed') return is(before, 'self') && isOneOf(after?.text, 'the|this|these|my|both');
  return isOneOf(verb?.text, 'コミット|커밋') && isOneOf(before?.text, 'を|을|를|も|도|で');
}

/** Takes "with a short message" off the end of a clause about a commit. */
function withoutMessage(clause: Token[]): Token[] {
  const noun = clause.findIndex(({ text }) => text === 'message');
  const start = seek(clause, noun - 1, -1, (token) => is(token, 'word', 'article', 'git'));
  return isOneOf(clause[start]?.text, 'with|under|using') ? clause.slice(0, start) : clause;
}

/** Takes out the words that only say which change is meant, as "rounding" does in "the rounding fix". */
function withoutDescription(clause: readonly Token[]): Token[] {
  const head = clause.findLastIndex(({ text }) => CHANGE.test(text));
  if (head === -1) return [...clause];
  const start = seek(clause, head - 1, -1, (token) => is(token, 'word', 'code') || isOneOf(token.text, 'の|의'));
  const end =
    clause[head + 1]?.text === 'for'
      ? seek(clause, head + 2, 1, (token) => !is(token, 'commit', 'push') && token.text !== 'into')
      : head + 1;
  return clause.filter((_, at) => at <= start || at === head || at >= end);
}

/**
 * True when no commit is reported: "this file is committed" says that git tracks it, and "Committed: 12" is a count.
 */
function isNoReportOfCommit(tokens: readonly Token[], at: number): boolean {
  const isTracked = isOneOf(tokens[at - 1]?.text, 'is|are|(') && is(tokens[at - 2], 'file', 'path', 'git', 'code');
  return (isTracked && is(tokens[at], 'commit')) || (is(tokens[at + 1], 'colon') && is(tokens[at + 2], 'number'));
}
