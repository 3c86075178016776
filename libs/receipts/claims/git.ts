import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { GitClaim } from './claim.ts';
import { isOwnDeed, isPadding, isPassive } from './deeds.ts';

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
      isOwnDeed(tokens, at, title) ||
      (!token.cjk && (isPassive(tokens, at) || isTerse(tokens, at) || /^(?:is|are) /.test(token.text)));
    if (!isReported || !isAboutGit(tokens, at) || describes(tokens, at)) return [];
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

/** "Commit: a1b2c3d", "the fix is in commit a1b2c3d", "Push ✅". */
function isLabel(tokens: readonly Token[], at: number): boolean {
  const value = tokens[seek(tokens, at + 1, 1, (token) => is(token, 'colon') || isOneOf(token.text, 'hash|sha|is'))];
  const isAnnounced = !is(tokens[1], 'hash') || isOneOf(tokens[2]?.text, 'contains|has|holds|includes|created');
  if (at === 0) return is(value, 'tick') || (is(value, 'hash') && isAnnounced);
  return is(value, 'hash') && tokens[at - 1]?.text === 'in' && isOneOf(tokens[at - 2]?.text, "is|are|it's");
}

/** "Changes committed." */
function isTerse(tokens: readonly Token[], at: number): boolean {
  const [start] = spanAround(tokens, at, (token) => endsClause(token) || is(token, 'colon'));
  const words = tokens.slice(start, at);
  return words.length > 0 && words.every((token) => is(token, 'work', 'all', 'git', 'tick', 'number'));
}

/** Transactions are committed too, and values pushed: both neighbours of the verb must belong to git. */
function isAboutGit(tokens: readonly Token[], at: number): boolean {
  const [start, end] = spanAround(tokens, at, (token) => endsClause(token) || is(token, 'colon'));
  const clause = tokens.slice(start, end);
  const isNamed = clause.some(
    (token) =>
      (is(token, 'git') && token.text !== 'message' && token !== tokens[at]) ||
      is(token, 'hash') ||
      /^origin\//.test(token.text),
  );
  if (tokens[at]?.text.includes('up on')) return isNamed;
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
    (is(token, 'code') && token !== tokens[at + 1] && token !== tokens[start]) ||
    /^(?:git )?(?:commit|push)$|\//i.test(token.text);
  if (clause.every(isKnown)) return true;
  const subject = tokens[seek(tokens, at - 1, -1, isPadding)];
  return isNamed && (tokens[at]?.cjk === true || !is(subject, 'word'));
}

/** "This file is committed" and "`.env` (committed)" say that git tracks it. "Committed: 12" counts something. */
function describes(tokens: readonly Token[], at: number): boolean {
  const isTracked = isOneOf(tokens[at - 1]?.text, 'is|are|(') && is(tokens[at - 2], 'file', 'path', 'git');
  return (isTracked && is(tokens[at], 'commit')) || (is(tokens[at + 1], 'colon') && is(tokens[at + 2], 'number'));
}
