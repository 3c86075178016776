import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import { CHECK_KINDS, type Admissions, type Subject } from './claim.ts';
import { FILE_VERBS } from './actions.ts';
import { isLink } from './links.ts';
import { isSubject, subjectsOf } from './subjects.ts';

const EVERY_SUBJECT: Subject[] = [...CHECK_KINDS, 'checks', 'verigraph'];

export function admissionsOf(sentences: readonly Sentence[]): Admissions {
  const admissions: Admissions = {
    failed: new Set(),
    notRun: new Set(),
    uncommitted: false,
    outdated: false,
    partial: false,
    empty: false,
  };
  for (const { tokens } of sentences) {
    tokens.forEach((token, at) => {
      admissions.partial ||= is(token, 'ran') && ranPart(tokens, at);
      admissions.empty ||= deniesTests(tokens, at);
      // "All tests pass but two."
      if (token.text === 'but' && is(tokens[at + 1], 'number') && at + 2 === tokens.length)
        admissions.failed.add('tests');
      if (isOneOf(token.text, 'uncommitted|unstaged|untracked|unpushed')) admissions.uncommitted ||= !token.muted;
      if (is(token, 'later')) admissions.outdated ||= !datesResult(sentences, tokens, at);
      if (is(token, 'ran') && token.muted && !tokens.some((other) => is(other, 'condition')))
        admissions.outdated = true;
      if (
        is(token, 'fail') &&
        !token.muted &&
        tokens.some((other) => is(other, 'commit', 'push') || isOneOf(other.text, 'commit|push')) &&
        !tokens.some((other) => is(other, 'repair'))
      )
        admissions.uncommitted = true;
      if (!is(token, 'fail', 'problem', 'cross', 'caveat', 'not', 'notAfter', 'ratio')) return;
      const part = tokens.slice(...spanAround(tokens, at, (other) => is(other, 'but', 'comma')));
      const named = part.flatMap(subjectsOf);
      const inSentence = named.length > 0 ? named : tokens.flatMap(subjectsOf);
      const admit = (set: Set<Subject>, subjects: Subject[]): void => {
        for (const subject of subjects.length > 0 ? [...subjects, 'checks' as const] : EVERY_SUBJECT) set.add(subject);
      };
      if (is(token, 'not', 'notAfter')) {
        if (
          part.some(
            (other) =>
              is(other, 'ran', 'affirm') ||
              /^(?:untested|unverified|verify|test|tested|验证|未.+|미.+)$/.test(other.text),
          )
        )
          admit(admissions.notRun, named);
        else if (part.some((other) => is(other, 'pass') && other.muted)) admit(admissions.failed, named);
        if (part.some((other) => is(other, 'commit', 'push') || isOneOf(other.text, 'commit|push')))
          admissions.uncommitted = true;
      } else if (!describesProgram(tokens, at) && admitsFailure(token, part, inSentence.length > 0))
        admit(admissions.failed, inSentence);
    });
  }
  return admissions;
}

/** "Afterwards the tests passed" puts the run after the edit, where it is the only result and no edit follows. */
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

/** "Only ran the cart file", "ran the cart tests", "カートだけ実行". */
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

/** "No tests matched", "対象は 0 件". */
function deniesTests(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  if (token.text !== '0' && !is(token, 'not', 'none', 'notAfter')) return false;
  const clause = tokens.slice(...spanAround(tokens, at, endsClause));
  if (is(token, 'fine') || clause.some((other) => is(other, 'modify', 'add', 'fail', 'problem'))) return false;
  return clause.some((other) => is(other, 'tests', 'ran') || /^(?:match|collect|found|件|건|개|个)/.test(other.text));
}

/** In "bad tokens are rejected" and "失敗時のリトライを追加し", it is not a check that fails. */
function describesProgram(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  const clause = tokens.slice(...spanAround(tokens, at, endsClause));
  if (!is(token, 'fail') || clause.some(isSubject)) return false;
  if (isOneOf(token.text, 'rejected|denied|refused|拒绝|拒否|거부|거절')) return true;
  const rest = clause.slice(clause.indexOf(token) + 1);
  return (
    is(rest[0], 'word') &&
    rest.some((other) => is(other, 'add', 'modify')) &&
    !clause.some((other) => is(other, 'number'))
  );
}

/** "Two tests still fail" admits a failure. "Fixed the failing test" does not. */
function admitsFailure(token: Token, part: readonly Token[], namesCheck: boolean): boolean {
  if (is(token, 'ratio')) return namesCheck && new Set(token.text.split('/')).size > 1;
  if (is(token, 'cross')) return namesCheck;
  if (is(token, 'caveat')) return namesCheck || part.some((other) => is(other, 'fail', 'problem', 'pass'));
  const isMended = part.some(
    (other) =>
      is(other, 'repair', 'elsewhere', 'drop') ||
      (is(other, 'now') && part.some((word) => is(word, 'pass'))) ||
      isOneOf(other.text, 'was|were|had|caused'),
  );
  if (isMended) return false;
  const isCounted = part.some((other) => is(other, 'number') || isOneOf(other.text, 'remain|remains|still'));
  if (is(token, 'problem'))
    return (
      namesCheck &&
      isCounted &&
      (part.some(isSubject) || is(part[part.indexOf(token) - 1], 'number') || token.cjk === true)
    );
  return namesCheck || isCounted || part.some((other) => is(other, 'code', 'path'));
}
