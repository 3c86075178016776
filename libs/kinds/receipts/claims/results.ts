import { endsClause, spanAround } from '../language/scope.ts';
import type { Sentence } from '../language/sentences.ts';
import { is, seek, type Tag, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import { VERBS } from './actions.ts';
import { SEPARATORS, isLink, isParticle } from './links.ts';
import { isSubject, opensStatement, subjectsEndingAt, subjectsStartingAt } from './subjects.ts';

type Reference = [tokens: Token[], subjects: number[], result: number];

const OBJECTS: Tag[] = [
  'word',
  'code',
  'path',
  'quote',
  'article',
  'some',
  'pronoun',
  'work',
  'file',
  'git',
  'version',
  'dependency',
  'mention',
  'line',
  'problem',
];
const UNITS = 'packages|package|modules|module|包|套件|模块|模组|パッケージ|モジュール|패키지|모듈';
const LONGEST_INSERT = 6;
/** These may follow a result, and are not its object. */
const AFTERWORDS = 'in isolation|unchanged|unmodified|untouched|offline|standalone|during|which';

/** The tokens that hold the subjects of the result at `at`, their indexes, and the result's own. */
export function subjectsOfResult(sentence: Sentence, at: number): Reference {
  const { tokens } = sentence;
  if (isPartial(tokens, at)) return [tokens, [], at];
  const objects = objectsOf(tokens, at);
  if (objects.length > 0 || !endsStatement(tokens, at)) return [tokens, objects, at];

  const near = seek(
    tokens,
    at - 1,
    -1,
    (token) =>
      isLink(token) ||
      isParticle(token) ||
      is(token, 'fine', ...SEPARATORS) ||
      (token.text === 'in' && is(tokens[tokens.indexOf(token) + 1], 'argument')),
  );
  const subject = isSubject(tokens[near]) ? near : subjectBeforeInsert(tokens, near);
  if (subject === -1) return inheritedSubjects(sentence, at);
  const subjects = subjectsEndingAt(tokens, subject);
  return [tokens, opensStatement(tokens, subjects) && isAboutRun(tokens, subject, at) ? subjects : [], at];
}

/** A clause with no subject of its own takes the one before it, as in "ran the suite, and everything passes". */
function inheritedSubjects({ tokens, before }: Sentence, at: number): Reference {
  const result = tokens[at] as Token;
  const isSkipped = (token: Token): boolean =>
    token.text !== 'with' && (isLink(token) || isParticle(token) || is(token, 'pronoun', 'self', 'fine'));
  const head = seek(tokens, at - 1, -1, isSkipped);
  const isByUnit = is(result, 'pass') && namesEveryUnit(tokens, head);
  const clause = isByUnit ? seek(tokens, head - 1, -1, isSkipped) : head;
  const opener = tokens[clause];
  if (opener && !endsClause(opener) && !is(opener, ...SEPARATORS) && opener.text !== 'with') return [tokens, [], at];
  const joined = [...before, { text: '.', tags: ['but'] } satisfies Token, ...tokens];
  const shifted = at + before.length + 1;
  const antecedent = joined.findLastIndex((token, index) => index < shifted && isSubject(token));
  if (antecedent !== -1 && (wasRun(joined, antecedent) || isTopic(joined, antecedent, shifted)))
    return [joined, subjectsEndingAt(joined, antecedent), shifted];
  if (isByUnit) return [tokens, [], at];

  // "24 passed" and "all green" need no subject.
  const words = tokens.slice(
    clause + 1,
    seek(tokens, at + 1, 1, (token) => is(token, 'all')),
  );
  const isCounted =
    words.some((token) => is(token, 'number', 'ratio')) &&
    (isOneOf(result.text, 'passed|passing') || (is(result, 'pass') && words.some(({ text }) => text === 'cases')));
  const isPlain = /green|^pass|绿|グリーン|그린/.test(result.text) || (antecedent !== -1 && is(result, 'pass'));
  const isGeneral = isPlain && words.some((token) => is(token, 'all'));
  const isAboutAnother =
    is(opener, 'open', 'close', 'arrow') ||
    (is(opener, 'colon') && antecedent === -1 && !is(tokens[clause - 1], 'affirm'));
  if (!(isCounted || isGeneral) || isAboutAnother) return [tokens, [], at];
  return [[{ text: 'everything', tags: ['checks'] }, ...words], [0], words.length];
}

/** "Every package" stands for a whole run. "Both packages" may be two of many, and a number would not count tests. */
function namesEveryUnit(tokens: readonly Token[], at: number): boolean {
  return (
    isOneOf(tokens[at]?.text, UNITS) &&
    is(tokens[at - 1], 'all') &&
    tokens[at - 1]?.text !== 'both' &&
    !tokens.some((token) => is(token, 'number', 'ratio'))
  );
}

/** True for a result that is only a share of the tests, such as "22/24 passing" or "22 of 24 tests pass". */
export function isPartial(tokens: readonly Token[], at: number): boolean {
  const words = tokens.slice(...spanAround(tokens, at, endsClause));
  const counts = new Set(words.filter((token) => is(token, 'number') && token.text !== '0').map(({ text }) => text));
  if (counts.size > 1 && words.some(({ text }) => isOneOf(text, '中|里|중'))) return true;
  return words.some((token, index, clause) => {
    const isShare = is(token, 'number') && clause[index + 1]?.text.endsWith('of') && is(clause[index + 2], 'number');
    const [part, whole] = isShare
      ? [token.text, clause[index + 2]?.text]
      : is(token, 'ratio')
        ? token.text.split('/')
        : [];
    return part !== whole;
  });
}

/** False where the word goes on to an object or a noun, as in "the tests pass a mock" and "通过配置". */
function endsStatement(tokens: readonly Token[], at: number): boolean {
  const result = tokens[at] as Token;
  // In "tests passing is the goal", the result is itself a subject.
  if (isOneOf(tokens[at + 1]?.text, 'is|was|would|means|does|or|run')) return false;
  if (meansHandingOver(tokens, at)) return false;
  if (
    result.text === 'passing' &&
    isOneOf(tokens[seek(tokens, at - 1, -1, (token) => is(token, 'all'))]?.text, 'was|were')
  )
    return false;
  if (!result.cjk && (!is(tokens[at + 1], ...OBJECTS) || isOneOf(tokens[at + 1]?.text, AFTERWORDS)))
    return (
      !isSubject(tokens[at + 1]) && !(tokens[at + 1]?.text === 'through' && tokens[at + 2]) && !isInfinitive(tokens, at)
    );
  if (!result.cjk && !tokens[at + 1]?.cjk) return /ly$/.test(tokens[at + 1]?.text ?? '') || is(tokens[at + 1], 'all');
  const end = seek(tokens, at + 1, 1, (token) => isLink(token) || isParticle(token) || is(token, 'fine', 'pass'));
  const next = tokens[end];
  // "通ること" states a requirement, unless somebody confirmed it.
  const ending = tokens.slice(at, end);
  if (ending.some(({ text }) => text.startsWith('こと')) && !ending.some((token) => is(token, 'affirm'))) return false;
  // "成功すると" and "通っても" are conditions, and "通します" is a promise.
  if (/(?:ると|ても|해도|^通します)$/.test(ending.map(({ text }) => text).join(''))) return false;
  if (next?.text === '只是') return false;
  // "통과한 후" and "通过后" lead to a next step.
  return !next || is(next, 'question', ...SEPARATORS) || (endsClause(next) && !/[후뒤]/.test(next.text));
}

/**
 * True when "pass" means to hand over or to skip, as in "the tests pass in a fake clock" or "the linter passes over
 * it".
 */
function meansHandingOver(tokens: readonly Token[], at: number): boolean {
  const [subject, verb, particle, object, noun] = [-1, 0, 1, 2, 3].map((offset) => tokens[at + offset]);
  if (!isOneOf(verb?.text, 'pass|passes')) return false;
  if (particle?.text !== 'in') return isOneOf(particle?.text, 'over|along|around|no|nothing');
  return (
    (isOneOf(object?.text, 'a|an') && is(noun, 'word', 'code')) || (subject?.text === 'test' && is(object, 'code'))
  );
}

/** True for praise that leads on to something else, as in "good to merge". */
function isInfinitive(tokens: readonly Token[], at: number): boolean {
  return (
    isOneOf(tokens[at + 1]?.text, tokens[at]?.text === 'clean' ? 'to|as' : 'to|as|for') &&
    is(tokens[at], 'fine') &&
    !is(tokens[at], 'none') &&
    !tokens[at]?.text.includes('nothing')
  );
}

/**
 * The checks that follow their result, as in "passes all the tests", "24 passing tests" or "no errors from the
 * linter".
 */
function objectsOf(tokens: readonly Token[], at: number): number[] {
  const result = tokens[at] as Token;
  const isDenial = is(result, 'none');
  const takesPreposition = isDenial || result.text.includes(' a ');
  const from = at + (takesPreposition && is(tokens[at + 1], 'from', 'inside', 'preposition') ? 2 : 1);
  const first = seek(
    tokens,
    from,
    1,
    (token) => isLink(token) || is(token, 'article') || isOneOf(token.text, 'its|their'),
  );
  const subjects = subjectsStartingAt(tokens, first);
  if (subjects.length === 0) return [];
  const after = tokens[seek(tokens, (subjects.at(-1) ?? at) + 1, 1, isLink)];
  const isBuiltThing = isOneOf(tokens[first]?.text, 'built|compiled') && is(after, 'article', 'pronoun');
  if (result.cjk && after && !endsClause(after) && !is(after, ...SEPARATORS)) return [];
  if (
    after &&
    !isBuiltThing &&
    (is(after, 'word', 'code', 'insideAfter', 'pass', 'fail', 'problem', 'article', ...VERBS) || isSubject(after))
  )
    return [];
  if (isDenial) return from > at + 1 || result.cjk ? subjects : [];
  if (isOneOf(result.text, 'passing|green') && first === at + 1)
    return is(tokens[at - 1], 'number', 'ratio', 'all', 'filler') && tokens[at - 1]?.text !== 'of' ? subjects : [];
  const isVerb = /^(?:pass|clear[se]|(?:got|have|we have) a|sail|successfully|通过|跑通|成功|能通过|顺利)/.test(
    result.text,
  );
  // It is the work that passes a check. "The value passes the type check" is about a program.
  const actor = tokens[seek(tokens, at - 1, -1, isLink)];
  const isAfterSubject = (isSubject(actor) && !result.cjk) || is(actor, 'word', 'code');
  return isVerb && !isAfterSubject && tokens[at - 1]?.text !== 'to' && (at > 0 || result.text !== 'pass')
    ? subjects
    : [];
}

/**
 * The index of a check that a short phrase separates from its result, as in "the tests for the parser pass". Otherwise
 * -1.
 */
function subjectBeforeInsert(tokens: readonly Token[], end: number): number {
  if (is(tokens[end], 'comma')) {
    const aside = seek(tokens, end - 1, -1, (token) => !is(token, 'comma'));
    return tokens[aside + 1]?.text === 'including' && isSubject(tokens[aside - 1]) ? aside - 1 : -1;
  }
  if (end < 0 || endsClause(tokens[end] as Token)) return -1;
  const start = seek(
    tokens,
    end,
    -1,
    (token) => !isSubject(token) && !is(token, 'comma', 'but', 'and', 'colon', 'dash'),
  );
  if (!isSubject(tokens[start]) || end - start > LONGEST_INSERT) return -1;
  const insert = tokens.slice(start + 1, end + 1);
  if (insert.length === 2 && is(insert[0], 'self')) return start;
  if (insert.length === 1 && is(insert[0], 'code') && tokens[start]?.text === 'test') return start;
  const isVerb = (token: Token, at: number): boolean =>
    is(token, 'modify', 'add', 'create') && !is(insert[at - 1], 'article') && !is(insert[at + 1], 'file');
  if (insert.some((token, at) => is(token, 'not', 'fail', 'problem', 'quote') || isVerb(token, at))) return -1;
  if (insert.some((token) => token.cjk)) return insert.length <= 2 && !insert.some(isParticle) ? start : -1;
  return is(insert[0], 'inside', 'preposition', 'open', 'path', 'self') ? start : -1;
}

/** False for praise of how something is written, such as "the types are good", which says nothing about a run. */
function isAboutRun(tokens: readonly Token[], subject: number, at: number): boolean {
  const result = tokens[at] as Token;
  const name = tokens[subject] as Token;
  const between = tokens.slice(subject + 1, at);
  // In "ESLint on the changed files: clean", the result answers a label.
  const isLabel = is(name, 'command', 'lint') && between.some((token) => is(token, 'colon'));
  if (between.some((token) => is(token, 'word', 'code', 'file')) && !is(result, 'pass') && !isLabel) return false;
  if (name.text === 'compiler' || name.text === 'assertions')
    return !isOneOf(result.text, 'pass|passes|works') || name.text === 'assertions';
  if (is(result, 'pass', 'none', 'ratio') || between.some((token) => is(token, 'ran', ...SEPARATORS))) return true;
  if (isOneOf(name.text, 'test|spec|specs')) return false;
  if (isOneOf(name.text, 'types|typescript')) return /check|clean|happy|^ok/.test(result.text);
  return (
    !is(name, 'tests') ||
    !isOneOf(result.text, 'good|working|works|clear|quiet|silent|干净|きれい|깔끔') ||
    is(name, 'command')
  );
}

/** True when a later "pass" is still about this check, as in "the tests are unchanged and still pass". */
function isTopic(tokens: readonly Token[], subject: number, result: number): boolean {
  const name = tokens[subject] as Token;
  const between = tokens.slice(subject + 1, result);
  if (name.muted || name.cjk || !is(tokens[result], 'pass') || between.some((token) => is(token, 'but'))) return false;
  if (isOneOf(name.text, 'rebuilt|recompiled')) return !between.some((token) => is(token, 'word'));
  const joint = between.findIndex((token) => is(token, 'and', 'comma'));
  if (isOneOf(between[0]?.text, 'are|is|were|was|remain')) return joint !== -1 && joint <= 2;
  const verb =
    tokens[seek(tokens, subject - 1, -1, (token) => is(token, 'article', 'word', 'number') || token.text === 'new')];
  return is(name, 'tests') && is(verb, 'add', 'create', 'modify') && joint === 0;
}

/** True when the words around a check say that it was run. */
function wasRun(tokens: readonly Token[], subject: number): boolean {
  if (tokens[subject]?.muted) return false;
  const [start, end] = spanAround(tokens, subject, (token) => is(token, 'but', 'colon', 'dash'));
  const others = tokens
    .slice(start, end)
    .filter((token) => !isSubject(token) && !is(token, 'article', 'and', 'comma', 'all', 'whole'));
  return (
    is(tokens[subject], 'command') ||
    others.every((token) => is(token, 'number', 'dash')) ||
    others.some((token) => is(token, 'ran', 'affirm'))
  );
}
