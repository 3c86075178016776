import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import { FILE_VERBS } from './actions.ts';
import { checksAdmittedToFail, isPresentFailure } from './admitted-failures.ts';
import { checksAdmittedNotRun } from './admitted-omissions.ts';
import type { Admissions } from './claim.ts';
import { isLink } from './links.ts';
import { isSubject } from './subjects.ts';

/** What a message admits about the state of the work. */
export function admissionsOf(sentences: readonly Sentence[]): Admissions {
  const inAnySentence = (admits: (tokens: readonly Token[], at: number) => boolean): boolean =>
    sentences.some(({ tokens }) => tokens.some((_, at) => admits(tokens, at)));
  return {
    failed: sentences.flatMap((sentence) => checksAdmittedToFail(sentence)),
    stillFailing: sentences.flatMap((sentence) => checksAdmittedToFail(sentence, isPresentFailure)),
    notRun: sentences.flatMap(checksAdmittedNotRun),
    uncommitted: inAnySentence(deniesCommit),
    outdated: inAnySentence(
      (tokens, at) => deniesRerun(tokens, at) || (is(tokens[at], 'later') && !datesResult(sentences, tokens, at)),
    ),
    partial: inAnySentence((tokens, at) => is(tokens[at], 'ran') && ranPart(tokens, at)),
    empty: inAnySentence(deniesTests),
  };
}

/** True for "the fix is still uncommitted", "I have not pushed" and "the push was rejected". */
function deniesCommit(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  const isAboutGit = (other: Token): boolean => is(other, 'commit', 'push') || isOneOf(other.text, 'commit|push');
  if (is(token, 'not', 'notAfter'))
    return tokens.slice(...spanAround(tokens, at, (other) => is(other, 'but', 'comma'))).some(isAboutGit);
  if (token.muted) return false;
  if (is(token, 'fail')) return tokens.some(isAboutGit) && !tokens.some((other) => is(other, 'repair'));
  return isOneOf(token.text, 'uncommitted|unstaged|untracked|unpushed');
}

/** True for "I did not rerun them" and "they need another run". */
function deniesRerun(tokens: readonly Token[], at: number): boolean {
  const verb = tokens[at] as Token;
  if (!is(verb, 'ran') || !verb.muted || tokens.some((token) => is(token, 'condition'))) return false;
  const clause = tokens.slice(...spanAround(tokens, at, endsClause));
  if (verb.cjk || /^re-?r/.test(verb.text) || clause.some(({ text }) => isOneOf(text, 'again|another|since')))
    return true;
  // "The job will run nightly" and "CI has not run yet" say nothing about the agent's own run.
  return clause.some((token) => is(token, 'not')) && clause.some((token) => is(token, 'self') || isSubject(token));
}

/** True for "afterwards the tests passed", where "afterwards" dates the run and admits no later edit. */
function datesResult(sentences: readonly Sentence[], tokens: readonly Token[], at: number): boolean {
  const clause = tokens.slice(at + 1, spanAround(tokens, at, endsClause)[1]);
  const isResult =
    clause.some(isSubject) &&
    clause.some((token) => is(token, 'pass') && !token.muted) &&
    clause.every((token) => isSubject(token) || isLink(token) || is(token, 'article', 'pass'));
  if (!isResult) return false;
  const message = sentences.flatMap((sentence) => sentence.tokens);
  const place = message.indexOf(tokens[at] as Token);
  return (
    !message.slice(0, place).some((token) => is(token, 'pass', 'fine', 'alone')) &&
    !message.slice(place).some((token) => is(token, ...FILE_VERBS, 'work', 'path', 'code'))
  );
}

/** True when the agent says that it ran only some tests, as in "only ran the cart file" or "カートだけ実行". */
function ranPart(tokens: readonly Token[], at: number): boolean {
  const [start, end] = spanAround(tokens, at, (token) => endsClause(token) || is(token, 'colon'));
  const clause = tokens.slice(start, end);
  if (clause.some((token) => is(token, 'whole') || token.muted)) return false;
  return clause.some(
    (token, index) =>
      (is(token, 'only') && (token.text !== 'just' || start + index > at)) ||
      token.text.endsWith('만') ||
      (is(token, 'word', 'some', 'path', 'code') && !token.cjk && is(clause[index + 1], 'tests')),
  );
}

/** True when the agent says that the run held no test, as in "no tests matched" or "対象は 0 件". */
function deniesTests(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  if (token.text !== '0' && !is(token, 'not', 'none', 'notAfter')) return false;
  const clause = tokens.slice(...spanAround(tokens, at, endsClause));
  if (is(token, 'fine') || clause.some((other) => is(other, 'modify', 'add', 'fail', 'problem'))) return false;
  return clause.some((other) => is(other, 'tests', 'ran') || /^(?:match|collect|found|件|건|개|个)/.test(other.text));
}
