import { spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import { CHECK_KINDS, type Admissions, type Subject } from './claim.ts';
import { isSubject, subjectsOf } from './subjects.ts';

const EVERY_SUBJECT: Subject[] = [...CHECK_KINDS, 'checks', 'verigraph'];

export function admissionsOf(sentences: readonly Sentence[]): Admissions {
  const admissions: Admissions = { failed: new Set(), notRun: new Set(), uncommitted: false, outdated: false };
  for (const { tokens } of sentences) {
    tokens.forEach((token, at) => {
      if (isOneOf(token.text, 'uncommitted|unstaged|untracked|unpushed')) admissions.uncommitted ||= !token.muted;
      if (is(token, 'later') || (is(token, 'ran') && token.muted && !tokens.some((other) => is(other, 'condition'))))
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
      } else if (admitsFailure(token, part, inSentence.length > 0)) admit(admissions.failed, inSentence);
    });
  }
  return admissions;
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
