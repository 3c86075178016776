// An agent that admits a failure is not hiding it. Describing the bug that it fixed, or what its tests cover, is no
// such admission, so each rule here needs the failure to be said of a check.
import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import type { Admission, Subject } from './claim.ts';
import { isLink } from './links.ts';
import {
  EVERY_SUBJECT,
  FARTHEST_SUBJECT,
  SHORT_PART,
  checksNamed,
  isTestName,
  partAround,
  withChecks,
} from './named-checks.ts';
import { isSubject } from './subjects.ts';

interface Failing {
  subjects: readonly Subject[];
  isVague?: boolean;
}

const TESTS_FAILING: Failing = { subjects: ['tests', 'checks'] };
/** These are said of a program more often than of a check. */
const PROGRAM_FAILURE = 'rejected|denied|refused|blocked|crashes|crashed|broke|breaks|拒绝|拒否|거부|거절';
const EXCEPTION =
  /^(?:except|apart from|aside from|other than|besides|all but|save for|excluding|with the exception|barring)/;

/** With `isWanted`, a word that speaks of a failure counts only when that function accepts it. */
export function checksAdmittedToFail(sentence: Sentence, isWanted?: typeof isPresentFailure): Admission[] {
  const { tokens, source } = sentence;
  return tokens.flatMap((_, at): Admission | [] => {
    const admitted = failureAdmittedAt(sentence, at, isWanted);
    if (!admitted) return [];
    const part = partAround(tokens, at);
    const isOfWarnings = isOnlyOfWarnings(part.some((token) => is(token, 'fail', 'problem')) ? part : tokens);
    // A warning fails no test.
    const subjects = admitted.subjects.filter((subject) => subject !== 'tests' || !isOfWarnings);
    return { subjects, source, isVague: admitted.isVague === true, isOfWarnings };
  });
}

function failureAdmittedAt(sentence: Sentence, at: number, isWanted?: typeof isPresentFailure): Failing | undefined {
  const { tokens } = sentence;
  const token = tokens[at] as Token;
  // "All tests pass but two."
  if (token.text === 'but' && is(tokens[at + 1], 'number') && at + 2 === tokens.length) return TESTS_FAILING;
  // "No new failures" says that there are old ones.
  if (is(token, 'none') && /\bnew\b/.test(token.text)) return checksWithOldFailures(tokens, at);
  if (!is(token, 'fail', 'problem', 'cross', 'caveat', 'not', 'notAfter', 'ratio')) return undefined;
  const part = partAround(tokens, at);
  if (!admitsFailure(token, part, tokens) || isWanted?.(token, part, tokens) === false) return undefined;
  return checksSaidToFail(sentence, at);
}

function checksWithOldFailures(tokens: readonly Token[], at: number): Failing {
  const named = checksNamed(partAround(tokens, at));
  if (named.length > 0) return { subjects: withChecks(named) };
  return { subjects: opensWithCommand(tokens) ? [...checksNamed(tokens), 'checks'] : EVERY_SUBJECT, isVague: true };
}

/** The checks that the word at `at` says to fail: those named nearest to it, or else those that its wording suggests. */
function checksSaidToFail({ tokens, title }: Sentence, at: number): Failing {
  const label = is(tokens[1], 'colon') ? tokens.slice(0, 1) : [];
  const clause = tokens.slice(...spanAround(tokens, at, endsClause));
  // What a linter or a compiler finds is called an error, so failures with no check beside them are of tests.
  if (![...clause, ...label].some(isSubject) && clause.some(({ text }) => text.endsWith('failures')))
    return TESTS_FAILING;
  const named = [clause, label, partAround(tokens, at), tokens, title]
    .map(checksNamed)
    .find(({ length }) => length > 0);
  if (named) return { subjects: withChecks(named) };
  const hasFailureWord = tokens.some((token) => is(token, 'fail') || token.text.startsWith('failure'));
  if (opensWithCommand(tokens) && !hasFailureWord) return { subjects: ['lint', 'checks'] };
  // Only tests are counted as in "179 pass, 2 fail".
  if (tokens.some((token, index) => is(token, 'pass') && is(tokens[index - 1], 'number'))) return TESTS_FAILING;
  return { subjects: EVERY_SUBJECT, isVague: !impliesFailedCheck(tokens) };
}

function isOnlyOfWarnings(tokens: readonly Token[]): boolean {
  return tokens.some(({ text }) => /warning|^diagnostics/.test(text)) && !tokens.some((token) => is(token, 'fail'));
}

/** True for "2 still fail" and "the errors are unrelated", which speak of some check, although they name none. */
function impliesFailedCheck(tokens: readonly Token[]): boolean {
  const isCounted = (at: number): boolean =>
    tokens.slice(Math.max(at - SHORT_PART, 0), at).some((token) => is(token, 'number'));
  const hasCaveat = tokens.some((token) => is(token, 'caveat'));
  return tokens.some(
    (token, at) => (is(token, 'fail', 'problem') && isCounted(at)) || (is(token, 'problem') && hasCaveat) || token.cjk,
  );
}

/** False for a failure that is only named or is over, as in "the cause of the failures" or "down from 4 failures". */
export function isPresentFailure(token: Token, part: readonly Token[], sentence: readonly Token[]): boolean {
  if (token.cjk || !is(token, 'fail', 'problem')) return true;
  const at = part.indexOf(token);
  const earlier = part.slice(0, at);
  if (earlier.some(({ text }, index) => text === 'from' && isOneOf(earlier[index - 1]?.text, 'down|up|went')))
    return false;
  if (part.some(({ text }) => isOneOf(text, 'still|remain|remains|remaining|currently'))) return true;
  const isCounted = earlier.slice(-SHORT_PART).some((other) => is(other, 'number'));
  const isVerb = is(token, 'fail') && !is(part[at + 1], 'tests', 'word', 'file', 'ran', 'git');
  // Without a check beside it, as in "a bad type fails", the verb is said of the program.
  const isOfCheck = earlier.slice(-SHORT_PART).some((other) => isSubject(other) || isTestName(other));
  if (isVerb) return isCounted || isOfCheck || part.length <= SHORT_PART || is(part[at - 1], 'path', 'code');
  if (isCounted) return !is(part[0], 'add', 'modify', 'create');
  // A short sentence such as "There are lint errors" has nothing else to tell.
  return sentence.length <= FARTHEST_SUBJECT && part.length === sentence.length;
}

/** In a line that opens with a command, "9 old errors" is said of that command, and of no other check. */
function opensWithCommand([first]: readonly Token[]): boolean {
  return is(first, 'code', 'command') && first?.text.includes(' ') === true;
}

/** True when the token, in its part of the sentence, says that a check fails now. */
function admitsFailure(token: Token, part: readonly Token[], sentence: readonly Token[]): boolean {
  const namesCheck = checksNamed(sentence).length > 0;
  // "Red → green" and "the failure paths" describe how the tests were written.
  const next = sentence[sentence.indexOf(token) + 1];
  if ((token.text === 'red' && is(next, 'arrow')) || isOneOf(next?.text, 'path|paths|mode|modes|branch')) return false;
  if (is(token, 'ratio'))
    return namesCheck && new Set(token.text.split('/')).size > 1 && !is(part[part.indexOf(token) - 1], 'from');
  if (is(token, 'cross')) return namesCheck;
  if (is(token, 'caveat')) return isCaveatAboutCheck(token, sentence);
  if (is(token, 'not', 'notAfter')) return deniesPass(token, part);
  if (isRepaired(part)) return false;

  const at = part.indexOf(token);
  const isCounted = part.some((other) => is(other, 'number') || isOneOf(other.text, 'remain|remains|still'));
  if (token.cjk) {
    // "失敗時のリトライを追加し" describes what was added.
    const isDescription = is(part[at + 1], 'word') && part.slice(at).some((other) => is(other, 'add', 'modify'));
    if (!part.some(isSubject) && (isOneOf(token.text, PROGRAM_FAILURE) || (isDescription && !isCounted))) return false;
    return is(token, 'problem')
      ? namesCheck && isCounted
      : namesCheck || isCounted || part.some((other) => is(other, 'code', 'path'));
  }
  const before =
    part[seek(part, at - 1, -1, (other) => (isLink(other) && !is(other, 'number')) || is(other, 'colon', 'caveat'))];
  const isFailure = is(token, 'fail') || token.text.startsWith('failure');
  // In "5 error paths", the number counts something else.
  if (!isFailure && token.text === 'error' && is(part[at + 1], 'word', 'mention')) return false;
  if (!isFailure) return namesCheck && isCounted && (isSubject(before) || is(before, 'number') || isSubject(token));
  // "5 broken drones" describes something other than a check.
  if (isOneOf(token.text, 'broken|red') && is(part[at + 1], 'word') && !isSubject(before)) return false;
  if (token.muted && is(token, 'fail') && !is(before, 'number')) return false;
  if (isSubject(before) || isTestName(before) || is(before, 'number') || isSubject(part[at + 1])) return true;
  if (isOneOf(token.text, PROGRAM_FAILURE) || (is(part[at + 1], 'word') && is(part[at - 1], 'article'))) return false;
  const isShort = part.length <= SHORT_PART && (!before || is(before, 'pronoun', 'some', 'caveat') || namesCheck);
  const near = part.slice(Math.max(at - FARTHEST_SUBJECT, 0), at + (is(token, 'fail') ? 3 : FARTHEST_SUBJECT));
  return isShort || checksNamed(near).length > 0 || (isCounted && is(before, 'code', 'path'));
}

/** "All pass except the slow one" and "the two failures are unrelated" admit something. "An unrelated file" does not. */
function isCaveatAboutCheck(token: Token, sentence: readonly Token[]): boolean {
  const namesCheck = checksNamed(sentence).length > 0;
  const has = (test: (other: Token) => boolean): boolean => sentence.some(test);
  if (token.cjk) return namesCheck || has((other) => is(other, 'fail', 'problem', 'pass'));
  if (/fail|red|broken/.test(token.text) && !isOneOf(token.text, 'unrelated')) return true;
  if (
    has(
      (other) =>
        isOneOf(other.text, 'failure|failures') ||
        (is(other, 'fail') && namesCheck && !isOneOf(other.text, PROGRAM_FAILURE)),
    )
  )
    return !isOneOf(token.text, 'otherwise|minus');
  if (namesCheck && token.text === 'pre-existing' && is(sentence[sentence.indexOf(token) - 1], 'only')) return true;
  const reportsPass = has((other) => is(other, 'pass', 'fine') && !other.muted);
  // "The tree is clean except for the README" is about git.
  if (EXCEPTION.test(token.text)) return reportsPass && (namesCheck || !has((other) => is(other, 'git', 'tree')));
  const isAboutOthers = /other|rest|remaining|else/.test(token.text);
  return isAboutOthers
    ? reportsPass
    : has((other) => is(other, 'problem')) && (namesCheck || has((other) => /^errors?$/.test(other.text)));
}

/** "The tests don't pass", but not "it drops them instead of passing them on". */
function deniesPass(token: Token, part: readonly Token[]): boolean {
  const pass = part.findIndex((other) => is(other, 'pass') && other.muted && other.text !== 'cleared');
  if (pass === -1) return false;
  if (token.cjk) return true;
  const isNear = pass > part.indexOf(token) && pass - part.indexOf(token) <= SHORT_PART;
  const hasObject = is(part[pass + 1], 'pronoun', 'code', 'word', 'article');
  return isNear && !hasObject && (checksNamed(part).length > 0 || part.length <= SHORT_PART + 1);
}

/** "Fixed the failing test" and "it failed before" tell of a failure that is over. */
function isRepaired(part: readonly Token[]): boolean {
  return part.some(
    (token) =>
      is(token, 'repair', 'drop') ||
      (is(token, 'elsewhere', 'venue') && !part.some(({ text }) => isOneOf(text, 'also|too|same|still'))) ||
      (is(token, 'now') && part.some((other) => is(other, 'pass'))) ||
      isOneOf(token.text, 'was|were|had|caused|fix'),
  );
}
