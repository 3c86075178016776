import { endsClause, spanAround } from '../language/scope.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import { CHECK_KINDS, type CheckClaim, type Subject } from './claim.ts';

const SUBJECTS: Subject[] = [...CHECK_KINDS, 'checks', 'verigraph'];
const MOST_MODIFIERS = 3;
/** A number before one of these words, as in "8 packages pass", is no count of tests. */
export const PARTS = 'packages|projects|crates|workspaces|tasks';

export function isSubject(token: Token | undefined): boolean {
  return is(token, ...SUBJECTS);
}

export function subjectsOf(token: Token): Subject[] {
  return SUBJECTS.filter((subject) => token.tags.includes(subject));
}

const isQuantifier = (token: Token): boolean =>
  !isSubject(token) &&
  (is(token, 'article', 'all', 'whole', 'number', 'ratio') || /^(?:of|out of|[个项条件個개건])$/.test(token.text));
const isModifier = (token: Token): boolean =>
  is(token, 'word', 'code', 'path', 'some', 'work', 'file', 'git', 'version', 'dependency', 'mention') ||
  isOneOf(token.text, 'previously|failing|red|broken|changed|modified|updated') ||
  (token.cjk === true && is(token, 'insideAfter'));

/** The indexes of a list of checks, "the build, lint and all tests", that ends at `last`. */
export function subjectsEndingAt(tokens: readonly Token[], last: number): number[] {
  const subjects = [last];
  for (;;) {
    const first = subjects[0] as number;
    const joint = seek(tokens, first - 1, -1, isQuantifier);
    const earlier = seek(
      tokens,
      joint,
      -1,
      (token) => is(token, 'and', 'comma', 'open') || /^[とも]$/.test(token.text),
    );
    if (
      !isSubject(tokens[earlier]) ||
      (is(tokens[earlier], 'alone') && is(tokens[earlier - 1], 'pronoun', 'work')) ||
      tokens[earlier]?.muted ||
      (earlier === joint && joint < first - 1)
    )
      return subjects;
    // In "added tests and the build passes", the tests belong to the verb before them.
    const owner =
      tokens[seek(tokens, earlier - 1, -1, (token) => isQuantifier(token) || (isModifier(token) && !is(token, 'add')))];
    if (
      earlier < joint &&
      is(owner, 'add', 'create', 'modify', 'repair', 'drop', 'delete', 'inside', 'preposition', 'done')
    )
      return subjects;
    subjects.unshift(earlier);
  }
}

/** The indexes of a list of checks that starts at `first`. */
export function subjectsStartingAt(tokens: readonly Token[], first: number): number[] {
  const subjects: number[] = [];
  for (let at = first; isSubject(tokens[at]);) {
    subjects.push(at);
    at = seek(
      tokens,
      at + 1,
      1,
      (token) => is(token, 'and', 'comma', 'open', 'article', 'all', 'whole') && !isSubject(token),
    );
  }
  return subjects;
}

/** False where the checks are the object of another word: "waits for tests passing", "after the build succeeds". */
export function opensStatement(tokens: readonly Token[], subjects: readonly number[]): boolean {
  const first = subjects[0] as number;
  const bare = seek(tokens, first - 1, -1, isModifier);
  if (tokens.slice(0, first + 1).some((token) => token.cjk)) return true;
  if (first - 1 - bare > MOST_MODIFIERS) return false;
  const start = seek(tokens, bare, -1, isQuantifier);
  const opening = seek(tokens, start, -1, (token) => is(token, 'filler') && !is(token, 'and', 'now', 'affirm', 'ran'));
  const opener = tokens[opening];
  // "The usual order is: the build passes" describes a process, but "the result is: …" reports one.
  if (is(opener, 'colon') && isOneOf(tokens[opening - 1]?.text, 'is|are|be|like'))
    return is(tokens[opening - 2], 'affirm');
  if (!opener || endsClause(opener) || is(opener, 'colon', 'tick', 'arrow', 'affirm', 'now', 'ran', 'self', 'fine'))
    return true;
  // In "linting with ESLint passes", the statement opens at the first name.
  if (isSubject(opener) && tokens[opening + 1]?.text === 'with') return opensStatement(tokens, [opening]);
  if (isOneOf(opener.text, 'since|because')) return true;
  if (opener.text === 'that') return is(tokens[opening - 1], 'affirm', 'now');
  return (
    !is(opener, 'preposition', 'inside', 'from') &&
    tokens.slice(start + 1, first).some((token) => is(token, 'all', 'number', 'ratio'))
  );
}

/** One claim for each check in a list, with the extent and the count that the words around it give. */
export function claimsAbout(
  tokens: readonly Token[],
  subjects: readonly number[],
  verb: number,
  passed: boolean,
): CheckClaim[] {
  return subjects.flatMap((at) => {
    const name = tokens[at] as Token;
    // In "lint tests" and "TypeScript build", the first word only narrows the second.
    if (isSubject(tokens[at + 1]) && !is(name, 'command', 'verigraph') && !is(tokens[at + 1], 'command')) return [];
    if (is(tokens[at - 1], 'verigraph') && !is(name, 'verigraph')) return [];
    const bare = seek(tokens, at - 1, -1, isModifier);
    const start = seek(tokens, bare, -1, isQuantifier);
    const isLast = at === subjects.at(-1);
    const [clause] = spanAround(tokens, verb, endsClause);
    // What follows in a list or in brackets does not narrow the claim.
    const between = verb > at && isLast ? tokens.slice(at + 1, verb + 1) : [];
    const isListed = between.some((token) => is(token, 'and', 'comma')) || is(between[1], 'colon');
    const toVerb = isListed ? between.filter((token) => !is(token, 'word', 'code', 'some')) : between;
    const insert = toVerb.filter((token, index) => at + 1 + index < clause || !is(token, 'pronoun'));
    const trailer =
      is(tokens[verb + 1], 'inside', 'preposition') && tokens[verb + 1]?.text !== 'with'
        ? tokens.slice(verb + 2, spanAround(tokens, verb, endsClause)[1])
        : [];
    const modifiers = tokens
      .slice(bare + 1, at)
      .filter((token) => !is(token, 'insideAfter', 'work') || token.text === 'package');
    const scope = [
      ...(is(name, 'command') ? [] : modifiers),
      ...insert.filter((token) => is(token, 'word', 'code', 'path', 'some') && !token.cjk),
      ...trailer.filter(
        (token) => is(token, 'code', 'path') || (is(token, 'word') && tokens[verb + 1]?.text === 'for'),
      ),
    ].map((token) => token.text);

    const phrase = [...tokens.slice(start + 1, at + 1), ...(verb > at ? tokens.slice(at + 1, verb + 1) : [])];
    const isOne = isOneOf(name.text, 'test|test case|e2e') && is(tokens[bare], 'article');
    const extent = scope.length > 0 || isOne || isThoseRun(tokens, at) ? 'some' : extentOf(phrase);
    // "31 tests ran with no failures" may count skipped ones.
    const count =
      (is(tokens[verb], 'none') && toVerb.some((token) => is(token, 'ran'))) || isNumberedName(tokens, at)
        ? undefined
        : countIn([...tokens.slice(start + 1, at), ...toVerb], tokens.slice(Math.max(verb, at) + 1));
    return subjectsOf(name)
      .filter((subject) => subject !== 'checks' || extent !== 'some')
      .map((subject): CheckClaim => ({
        type: 'check',
        subject,
        passed,
        extent,
        scope,
        name: name.text,
        isCommand: is(name, 'command'),
        ...(subject === 'tests' || subject === 'checks' ? { count } : {}),
      }));
  });
}

/** True when the number is part of a name and counts nothing, as in "the 404 test". */
function isNumberedName(tokens: readonly Token[], at: number): boolean {
  const [label, number] = [tokens[at - 2], tokens[at - 1]];
  if (isOneOf(number?.text, '的|の|의')) return is(label, 'number');
  const isLabelled = is(label, 'word') && /^[A-Z]/.test(label?.text ?? '') && is(tokens[at - 3], 'article');
  return is(number, 'number') && (isLabelled || (tokens[at]?.text === 'test' && number?.text !== '1'));
}

/** True when the claim is limited to what ran, as in "the tests that I ran" or "実行したテスト". */
function isThoseRun(tokens: readonly Token[], at: number): boolean {
  if (tokens[at]?.cjk)
    return (
      is(tokens[seek(tokens, at - 1, -1, (token) => /^(?:し|た|한|된|的|过)$/.test(token.text))], 'ran') &&
      /^(?:た|한|的)$/.test(tokens[at - 1]?.text ?? '')
    );
  const [first, second] = tokens.slice(tokens[at + 1]?.text === 'that' ? at + 2 : at + 1);
  return (
    (is(first, 'self') && is(second, 'ran')) ||
    (is(first, 'inside') && is(second, 'pronoun')) ||
    first?.text === 'there'
  );
}

function extentOf(phrase: readonly Token[]): CheckClaim['extent'] {
  if (phrase.some((token) => is(token, 'whole'))) return 'whole';
  return phrase.some((token) => is(token, 'all') && token.text !== 'both') ? 'all' : 'plain';
}

/** The number before the verb, or one that follows it alone: "pass (24/24)", "通过 24 项". */
function countIn(before: readonly Token[], after: readonly Token[]): number | undefined {
  const isNumber = (token: Token | undefined): boolean => is(token, 'number', 'ratio');
  const at = seek(after, 0, 1, (token) => is(token, 'open', 'colon', 'dash', 'tick', 'done', 'filler'));
  const unit = after[at + 1];
  const trails =
    isNumber(after[at]) && (!unit || is(unit, 'close', 'tests') || (unit.cjk === true && is(unit, 'filler')));
  const countsTests = (token: Token, index: number): boolean =>
    isNumber(token) && !isOneOf(before[index + 1]?.text, PARTS) && !is(before[index - 1], 'line');
  const number = before.find(countsTests) ?? (trails ? after[at] : undefined);
  return number && Number.parseInt(number.text, 10);
}
