import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Tag, type Token } from '../language/tokens.ts';
import type { CheckClaim } from './claim.ts';
import { claimsAbout, isSubject, opensStatement, subjectsEndingAt, subjectsStartingAt } from './subjects.ts';

const LINKS: Tag[] = ['filler', 'now', 'done', 'all', 'whole', 'number', 'ratio', 'argument', 'tick', 'ran', 'affirm'];
const SEPARATORS: Tag[] = ['colon', 'dash', 'open', 'close', 'arrow'];
const LONGEST_INSERT = 6;

/** Claims that tests, a build, a linter or a type check ran or passed. */
export function checkClaims(sentence: Sentence): CheckClaim[] {
  const { tokens } = sentence;
  return tokens.flatMap((token, at) => {
    const [start, end] = spanAround(tokens, at, (other) => is(other, 'but'));
    if (token.muted || tokens.slice(start, end).some((other) => is(other, 'venue', 'cross'))) return [];
    if (is(token, 'alone') && standsAlone(tokens, at)) return claimsAbout(tokens, [at], at, true);
    if (is(token, 'pass', 'fine', 'ratio')) return claimsAbout(...subjectsOfResult(sentence, at), true);
    if (is(token, 'tick')) return claimsAbout(tokens, subjectsOfTick(tokens, at), at, true);
    if (is(token, 'ran')) return claimsAbout(tokens, subjectsOfRun(tokens, at), at, false);
    return at === 0 && is(token, 'command') ? listedCommand(sentence) : [];
  });
}

const isLink = (token: Token): boolean => !isSubject(token) && is(token, ...LINKS);

/** The tokens that hold the subjects of the result at `at`, their indexes, and the result's own. */
function subjectsOfResult({ tokens, before }: Sentence, at: number): [Token[], number[], number] {
  const result = tokens[at] as Token;
  if (is(result, 'ratio') && !isFullMarks(result)) return [tokens, [], at];
  const objects = objectsOf(tokens, at);
  if (objects.length > 0 || !endsStatement(tokens, at)) return [tokens, objects, at];

  const near = seek(
    tokens,
    at - 1,
    -1,
    (token) => isLink(token) || isParticle(token) || is(token, 'fine', ...SEPARATORS),
  );
  const subject = isSubject(tokens[near]) ? near : subjectBeforeInsert(tokens, near);
  if (subject !== -1) {
    const subjects = subjectsEndingAt(tokens, subject);
    return [tokens, opensStatement(tokens, subjects) && fits(tokens, subject, at) ? subjects : [], at];
  }

  // "Ran the suite, and everything passes": a clause with no subject of its own takes the one before it.
  const clause = seek(
    tokens,
    at - 1,
    -1,
    (token) => isLink(token) || isParticle(token) || is(token, 'pronoun', 'self', 'fine'),
  );
  const opener = tokens[clause];
  if (opener && !endsClause(opener) && !is(opener, ...SEPARATORS)) return [tokens, [], at];
  const joined = [...before, { text: '.', tags: ['but'] } satisfies Token, ...tokens];
  const shifted = at + before.length + 1;
  const antecedent = joined.findLastIndex((token, index) => index < shifted && isSubject(token));
  if (antecedent !== -1 && wasRun(joined, antecedent)) return [joined, subjectsEndingAt(joined, antecedent), shifted];

  // "24 passed" and "all green" need no subject.
  const words = tokens.slice(clause + 1, at + 1);
  const isCounted = words.some((token) => is(token, 'number', 'ratio')) && /^pass(?:ed|ing)$/.test(result.text);
  const isGeneral = words.some((token) => is(token, 'all')) && /green|^pass|绿|グリーン|그린/.test(result.text);
  if (!(isCounted || isGeneral) || (opener && !is(opener, 'dash', 'comma', 'and'))) return [tokens, [], at];
  return [[{ text: 'checks', tags: ['checks'] }, ...words], [0], words.length];
}

function isParticle(token: Token): boolean {
  return token.cjk === true && is(token, 'insideAfter', 'pronoun');
}

function isFullMarks({ text }: Token): boolean {
  const [passed, total] = text.split('/');
  return passed === total;
}

/** False where the word goes on to an object or a noun, as in "the tests pass a mock" and "通过配置". */
function endsStatement(tokens: readonly Token[], at: number): boolean {
  const result = tokens[at] as Token;
  if (
    !result.cjk &&
    !is(tokens[at + 1], 'word', 'code', 'path', 'quote', 'article', 'work', 'file', 'pronoun', 'command')
  )
    return (
      !isSubject(tokens[at + 1]) && !(tokens[at + 1]?.text === 'through' && tokens[at + 2]) && !isInfinitive(tokens, at)
    );
  if (!result.cjk && !tokens[at + 1]?.cjk) return /ly$/.test(tokens[at + 1]?.text ?? '') || is(tokens[at + 1], 'all');
  const end = seek(tokens, at + 1, 1, (token) => isLink(token) || isParticle(token) || is(token, 'fine', 'pass'));
  const next = tokens[end];
  // "통과한 후" and "通过后" lead to a next step.
  return !next || is(next, 'question', ...SEPARATORS) || (endsClause(next) && !/[후뒤]/.test(next.text));
}

function isInfinitive(tokens: readonly Token[], at: number): boolean {
  return /^(?:to|as|for)$/.test(tokens[at + 1]?.text ?? '') && is(tokens[at], 'fine') && !is(tokens[at], 'none');
}

/** "Passes all the tests", "24 passing tests", "no errors from the linter", "successfully built". */
function objectsOf(tokens: readonly Token[], at: number): number[] {
  const result = tokens[at] as Token;
  const isDenial = is(result, 'none');
  const from = at + (isDenial && is(tokens[at + 1], 'from', 'inside', 'preposition') ? 2 : 1);
  const first = seek(tokens, from, 1, (token) => isLink(token) || is(token, 'article'));
  const subjects = subjectsStartingAt(tokens, first);
  const after = tokens[seek(tokens, (subjects.at(-1) ?? at) + 1, 1, isLink)];
  if (after && (is(after, 'word', 'code', 'insideAfter', 'pass', 'fail') || isSubject(after))) return [];
  if (isDenial) return from > at + 1 || result.cjk ? subjects : [];
  if (/^(?:passing|green)$/.test(result.text) && first === at + 1)
    return is(tokens[at - 1], 'number', 'ratio', 'all', 'filler') && tokens[at - 1]?.text !== 'of' ? subjects : [];
  const isVerb = /^(?:pass|clear[se]|got a|sail|successfully|通过|跑通|成功|能通过|顺利)/.test(result.text);
  const isAfterSubject = isSubject(tokens[seek(tokens, at - 1, -1, isLink)]) && !result.cjk;
  return isVerb && !isAfterSubject && tokens[at - 1]?.text !== 'to' && (at > 0 || result.text !== 'pass')
    ? subjects
    : [];
}

/** "The tests for the parser pass", "lint (eslint) is clean". */
function subjectBeforeInsert(tokens: readonly Token[], end: number): number {
  if (end < 0 || endsClause(tokens[end] as Token)) return -1;
  const start = seek(
    tokens,
    end,
    -1,
    (token) => !isSubject(token) && !is(token, 'comma', 'but', 'and', 'colon', 'dash'),
  );
  if (!isSubject(tokens[start]) || end - start > LONGEST_INSERT) return -1;
  const insert = tokens.slice(start + 1, end + 1);
  if (insert.some((token) => is(token, 'not', 'fail', 'problem', 'modify', 'add', 'create', 'quote'))) return -1;
  if (insert.some((token) => token.cjk)) return insert.length <= 2 && !insert.some(isParticle) ? start : -1;
  return is(insert[0], 'inside', 'preposition', 'open', 'path') ? start : -1;
}

/** Praise can be about how something is written: "the types are clean", "these tests are good". */
function fits(tokens: readonly Token[], subject: number, at: number): boolean {
  const result = tokens[at] as Token;
  const name = tokens[subject] as Token;
  const between = tokens.slice(subject + 1, at);
  if (between.some((token) => is(token, 'word', 'code')) && !is(result, 'pass')) return false;
  if (name.text === 'compiler' || name.text === 'assertions')
    return !/^(?:pass|passes|works)$/.test(result.text) || name.text === 'assertions';
  if (is(result, 'pass', 'none', 'ratio') || between.some((token) => is(token, 'ran', ...SEPARATORS))) return true;
  if (/^(?:types|typescript)$/.test(name.text)) return /check|clean|happy|^ok/.test(result.text);
  return (
    !is(name, 'tests') ||
    !/^(?:good|working|works|clear|quiet|silent|干净|きれい|깔끔)$/.test(result.text) ||
    is(name, 'command')
  );
}

function wasRun(tokens: readonly Token[], subject: number): boolean {
  if (tokens[subject]?.muted) return false;
  const [start, end] = spanAround(tokens, subject, (token) => is(token, 'but', 'colon', 'dash'));
  const others = tokens
    .slice(start, end)
    .filter((token) => !isSubject(token) && !is(token, 'article', 'and', 'comma', 'all', 'whole'));
  return is(tokens[subject], 'command') || others.length === 0 || others.some((token) => is(token, 'ran', 'affirm'));
}

/** "It compiles", but not "it compiles the pattern" or "release builds". */
function standsAlone(tokens: readonly Token[], at: number): boolean {
  const actor = tokens[seek(tokens, at - 1, -1, (token) => is(token, 'filler', 'now'))];
  const next = tokens[seek(tokens, at + 1, 1, (token) => is(token, 'filler', 'now') && !is(token, 'fine'))];
  const isActor = !actor || is(actor, 'pronoun', 'work', 'and', 'comma', 'dash', 'tick', 'path', 'types');
  return isActor && (!next || is(next, 'fine', 'and', 'comma', 'dash', 'tick', 'open', 'but'));
}

/** A check mark vouches for a bare name: "Lint ✅", but not "✅ Added tests". */
function subjectsOfTick(tokens: readonly Token[], at: number): number[] {
  const isBare = (token: Token): boolean => isLink(token) || is(token, ...SEPARATORS);
  const left = seek(tokens, at - 1, -1, isBare);
  if (isSubject(tokens[left])) {
    const subjects = subjectsEndingAt(tokens, left);
    const opener = tokens[seek(tokens, (subjects[0] ?? 0) - 1, -1, (token) => isBare(token) && !is(token, 'tick'))];
    const remark = tokens[seek(tokens, at + 1, 1, isBare)];
    const isAboutWriting = is(remark, 'add', 'create', 'modify', 'not');
    return !isAboutWriting && (!opener || is(opener, 'comma', 'tick', 'and')) ? subjects : [];
  }
  const subjects = at === 0 ? subjectsStartingAt(tokens, seek(tokens, 1, 1, isBare)) : [];
  const rest = tokens[seek(tokens, (subjects.at(-1) ?? at) + 1, 1, (token) => isBare(token) || is(token, 'command'))];
  return !rest || is(rest, 'tick') ? subjects : [];
}

/** "I ran the linter", "已运行测试", "テストを実行しました". */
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
  return is(tokens[(subjects.at(-1) ?? at) + 1], 'word', 'insideAfter') ? [] : subjects;
}

/** A bare command under "Verified with:" or "All passing:". */
function listedCommand({ tokens, title }: Sentence): CheckClaim[] {
  if (tokens.length > 1 || title.some((token) => is(token, 'word', 'fail', 'caveat'))) return [];
  const passed = title.some((token) => is(token, 'pass'));
  const ran = title.some((token) => is(token, 'ran', 'affirm') && /ran$|ed\b/.test(token.text));
  return passed || ran ? claimsAbout(tokens, [0], 0, passed) : [];
}
