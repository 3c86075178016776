// Which checks the words around an admission name.
import { spanAround } from '../language/scope.ts';
import { is, type Token } from '../language/tokens.ts';
import { CHECK_KINDS, type Subject } from './claim.ts';
import { subjectsOf } from './subjects.ts';

export const EVERY_SUBJECT: Subject[] = [...CHECK_KINDS, 'checks', 'verigraph'];
/** A part of a sentence with no more words than this has no room for another subject: "two still fail". */
export const SHORT_PART = 4;
export const FARTHEST_SUBJECT = 8;

/** An admission that names no check may be about any of them. */
export function withChecks(subjects: readonly Subject[]): Subject[] {
  return subjects.length > 0 ? [...subjects, 'checks'] : EVERY_SUBJECT;
}

export function partAround(tokens: readonly Token[], at: number): Token[] {
  return tokens.slice(...spanAround(tokens, at, (token) => is(token, 'but', 'comma', 'dash')));
}

/** In "an unused variable in a test" and "errors in a.test.ts", the test is only a place. */
export function checksNamed(tokens: readonly Token[]): Subject[] {
  const speaksOfErrors = tokens.some(({ text }) => text === 'errors');
  return tokens.flatMap((token, at) => {
    if (isTestName(token)) return speaksOfErrors && is(token, 'path') ? [] : ['tests'];
    return token.text === 'test' && is(tokens[at - 2], 'inside') && is(tokens[at - 1], 'article')
      ? []
      : subjectsOf(token);
  });
}

export function isTestName(token: Token | undefined): boolean {
  return is(token, 'code', 'path', 'word') && /^Test[A-Z_]|^test_|[._](?:test|spec)\b/.test(token?.text ?? '');
}
