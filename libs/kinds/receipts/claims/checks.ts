import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { CheckClaim } from './claim.ts';
import { FILE_VERBS, isOwnAction } from './actions.ts';
import { subjectsOfFragment } from './fragments.ts';
import { SEPARATORS, isLink } from './links.ts';
import { isPartial, subjectsOfResult } from './results.ts';
import { claimsAbout, isSubject, subjectsEndingAt, subjectsStartingAt } from './subjects.ts';

const PRODUCTS =
  'jar|binary|executable|service|server|client|frontend|backend|site|solution|module|plugin|firmware|gem|wheel|thing';
const ARTEFACTS = 'bundle|binary|executable|jar|wheel';
const SOURCES = 'project|crate|workspace|solution';
const BUILD_TOOLS = 'webpack|vite|esbuild|rollup|parcel|tsup|cargo|gradle|maven|msbuild';

/** Claims that tests, a build, a linter or a type check ran or passed. */
export function checkClaims(sentence: Sentence): CheckClaim[] {
  const { tokens } = sentence;
  return tokens.flatMap((token, at) => {
    if (token.muted || isAboutOtherRun(tokens, at)) return [];
    if (is(token, 'alone') && isWholeClaim(tokens, at)) return claimsAbout(tokens, [at], at, true);
    if (reportsBuilding(sentence, at)) return claimsAbout([token], [0], 0, true);
    if (is(token, 'pass', 'fine', 'ratio')) return claimsOfResult(sentence, at);
    if (is(token, 'tick')) return claimsAbout(tokens, subjectsOfTick(tokens, at), at, true);
    if (is(token, 'ran')) return claimsAbout(tokens, subjectsOfRun(tokens, at), at, false);
    return at === 0 && is(token, 'command') ? listedCommand(sentence) : [];
  });
}

/** True when the result is crossed out, or is said of a run on another machine. A later clause changes nothing. */
function isAboutOtherRun(tokens: readonly Token[], at: number): boolean {
  const [start, end] = spanAround(tokens, at, (token) => is(token, 'but'));
  if (tokens.slice(start, end).some((token) => is(token, 'cross'))) return true;
  if (tokens[at + 1]?.text === 'locally') return false;
  const endsResult = (token: Token): boolean =>
    is(token, 'dash', 'but', 'and') ||
    (is(token, 'comma') && !is(tokens[tokens.indexOf(token) + 1], 'inside', 'preposition', 'venue'));
  const remark = seek(tokens, at, 1, (token) => !endsResult(token));
  // A place that an earlier statement names, as in "the fix is on the PR, and the tests pass", is not this result's.
  const comma = tokens.findLastIndex((token, index) => index < at && is(token, 'comma'));
  const opening = tokens.slice(start, Math.max(comma, start));
  const isOwnStatement =
    opening.some((token) => is(token, ...FILE_VERBS, 'commit', 'push')) &&
    !opening.some((token) => is(token, 'colon', 'pass'));
  // In "checked the CI filter, 118 tests pass", the counted run is the agent's own. A label such as "CI:" still covers it.
  const isCounted =
    comma > start && is(tokens[seek(tokens, comma + 1, 1, (token) => is(token, 'all'))], 'number', 'ratio');
  const isLabelled = opening.some((token, index) => is(token, 'venue') && is(opening[index + 1], 'colon'));
  const from = isOwnStatement || (isCounted && !isLabelled) ? comma : start;
  return tokens.slice(from, Math.min(end, remark)).some((token) => is(token, 'venue'));
}

/**
 * Reads a word such as "passes" both as the end of a sentence and of a fragment, and keeps the reading with more
 * checks.
 */
function claimsOfResult(sentence: Sentence, at: number): CheckClaim[] {
  const [tokens, subjects, result] = subjectsOfResult(sentence, at);
  const listed = isPartial(sentence.tokens, at) ? [] : subjectsOfFragment(sentence.tokens, at);
  return listed.length > subjects.length || (listed.length > 0 && tokens !== sentence.tokens)
    ? claimsAbout(sentence.tokens, listed, at, true)
    : claimsAbout(tokens, subjects, result, true);
}

/**
 * True for a verb that is a whole claim, as in "it compiles", but not in "it compiles the pattern" or "release
 * builds".
 */
function isWholeClaim(tokens: readonly Token[], at: number): boolean {
  if (tokens[at]?.cjk)
    return is(tokens[seek(tokens, at + 1, 1, isLink)] ?? { text: '', tags: ['comma'] }, 'comma', 'and', 'but', 'open');
  const actor = tokens[seek(tokens, at - 1, -1, (token) => is(token, 'filler', 'now'))];
  const end = seek(tokens, at + 1, 1, (token) => is(token, 'filler', 'now') && !is(token, 'fine'));
  const [next, verb] = tokens.slice(end);
  // "It builds and returns a list" shares an object between two verbs.
  if (
    is(next, 'and', 'comma') &&
    is(verb, 'word', 'filler', 'frame') &&
    /[^s]s$/.test(verb?.text ?? '') &&
    !isOneOf(verb?.text, 'is|has|starts|boots')
  )
    return false;
  // "It scaffolds, builds and runs" lists what a program does.
  if (
    is(actor, 'comma') &&
    is(tokens[at - 2], 'word') &&
    /[^s]s$/.test(tokens[at - 2]?.text ?? '') &&
    is(next, 'and', 'comma')
  )
    return false;
  // "The address it builds" is a thing, and not a statement.
  if (actor?.text === 'it' && is(tokens[at - 2], 'word') && !tokens[at - 2]?.text.endsWith('ly')) return false;
  if (is(tokens[at - 2], 'number') && is(actor, 'work')) return false;
  const isActor =
    !actor ||
    is(actor, 'pronoun', 'work', 'and', 'comma', 'dash', 'tick', 'path', 'types') ||
    isOneOf(actor.text, PRODUCTS);
  // "Builds in release mode" and "builds again" report a build. "Builds with Vite" only describes one.
  const rest = tokens.slice(at + 1, spanAround(tokens, at, endsClause)[1]);
  const namesSetting =
    is(actor, 'work') &&
    isOneOf(rest[0]?.text, 'with|under|in|again') &&
    rest.some((token) => is(token, 'fine') || isOneOf(token.text, 'mode|again'));
  return isActor && (namesSetting || !next || is(next, 'fine', 'and', 'comma', 'dash', 'tick', 'open', 'but'));
}

/** True for "recompiled the crate without errors". "Built the project" may only mean that the agent wrote it. */
function reportsBuilding({ tokens, title }: Sentence, at: number): boolean {
  const verb = tokens[at]?.text;
  if (!isOneOf(verb, 'built|rebuilt|compiled|recompiled')) return false;
  const object = seek(tokens, at + 1, 1, (token) => is(token, 'article', 'whole'));
  const [thing, manner] = tokens.slice(object);
  const isTool =
    isOneOf(tokens[at - 1]?.text.toLowerCase(), BUILD_TOOLS) && (at === 1 || endsClause(tokens[at - 2] as Token));
  const isBuilt = isOneOf(thing?.text, ARTEFACTS) || (isOneOf(thing?.text, SOURCES) && (isTool || verb !== 'built'));
  const isSuccess = isOneOf(manner?.text, 'successfully|cleanly') || (is(manner, 'fine') && is(manner, 'none'));
  return isBuilt && isSuccess && !manner?.muted && (isTool || isOwnAction(tokens, at, title));
}

/**
 * The checks that a check mark stands beside. It counts for a bare name, as in "Lint ✅", but not in "✅ Added tests".
 */
function subjectsOfTick(tokens: readonly Token[], at: number): number[] {
  const isBare = (token: Token): boolean => isLink(token) || is(token, ...SEPARATORS);
  const left = seek(tokens, at - 1, -1, isBare);
  const marksLead = is(tokens[0], 'tick') && isSubject(tokens[at + 1]);
  if (isSubject(tokens[left]) && !marksLead) {
    const subjects = subjectsEndingAt(tokens, left);
    const opener = tokens[seek(tokens, (subjects[0] ?? 0) - 1, -1, (token) => isBare(token) && !is(token, 'tick'))];
    const remark = tokens[seek(tokens, at + 1, 1, isBare)];
    const isAboutWriting = is(remark, 'add', 'create', 'modify', 'not');
    // A label may open the line, as in "Validation: lint ✅".
    const label = tokens.slice(0, subjects[0]);
    const hasLabel =
      label.at(-1)?.text === ':' && label.every((token) => is(token, 'colon', 'word', 'article', 'pass', 'affirm'));
    const isLabelled = hasLabel || (isSubject(opener) && opener === tokens[0] && is(tokens[left], 'command'));
    return !isAboutWriting && (!opener || isLabelled || is(opener, 'comma', 'tick', 'and')) ? subjects : [];
  }
  const subjects = at === 0 || marksLead ? subjectsStartingAt(tokens, seek(tokens, at + 1, 1, isBare)) : [];
  const rest =
    tokens[
      seek(
        tokens,
        (subjects.at(-1) ?? at) + 1,
        1,
        (token) => !is(token, 'tick') && (isBare(token) || is(token, 'command')),
      )
    ];
  return !rest || is(rest, 'tick') ? subjects : [];
}

/** The checks that the agent says it ran, as in "I ran the linter", "已运行测试" or "テストを実行しました". */
function subjectsOfRun(tokens: readonly Token[], at: number): number[] {
  const verb = tokens[at] as Token;
  if (verb.cjk) {
    const [start, end] = spanAround(tokens, at, endsClause);
    if (!tokens.slice(start, end).some((token) => is(token, 'done'))) return [];
    const left = seek(tokens, at - 1, -1, isLink);
    if (isSubject(tokens[left]))
      return is(tokens[seek(tokens, at + 1, 1, isLink)], 'word') ? [] : subjectsEndingAt(tokens, left);
  } else {
    const actor = tokens[seek(tokens, at - 1, -1, (token) => is(token, 'filler', 'now', 'tick'))];
    const isPast = /ran$|ed\b/.test(verb.text) || (verb.text.endsWith('run') && /ve$/.test(actor?.text ?? ''));
    if (!isPast || (actor && !is(actor, 'self', 'and', 'comma', 'colon', 'dash'))) return [];
  }
  const subjects = subjectsStartingAt(
    tokens,
    seek(tokens, at + 1, 1, (token) => isLink(token) || is(token, 'article', 'colon')),
  );
  // "Checked with a test case" may mean a trial by hand.
  const isTrial = tokens[at + 1]?.text === 'a' && isOneOf(tokens[at + 2]?.text, 'test|test case');
  return isTrial || is(tokens[(subjects.at(-1) ?? at) + 1], 'word', 'insideAfter') ? [] : subjects;
}

/** Reads a bare command in a list under "Verified with:" or "All passing:" as a claim. */
function listedCommand({ tokens, title }: Sentence): CheckClaim[] {
  if (tokens.length > 1 || title.some((token) => is(token, 'word', 'fail', 'caveat'))) return [];
  const passed = title.some((token) => is(token, 'pass'));
  const ran = title.some((token) => is(token, 'ran', 'affirm') && /ran$|ed\b/.test(token.text));
  return passed || ran ? claimsAbout(tokens, [0], 0, passed) : [];
}
