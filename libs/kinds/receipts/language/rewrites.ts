import { hasTestName } from '../../../repo/tests/path-roles.ts';
import { isOneOf } from '../one-of.ts';
import { is, seek, type Token } from './tokens.ts';

/** "No lint errors" and "エラーなし" report a success: each becomes the check that it names, and one word of praise. */
export function resolveDoubleNegatives(sentence: Token[]): Token[] {
  const tokens = [...sentence];
  const isCheck = (token: Token): boolean => is(token, 'tests', 'build', 'lint', 'types');
  const isZero = (token: Token | undefined): boolean => token?.text === '0';
  const isTrouble = (token: Token | undefined): boolean => is(token, 'problem', 'fail');

  for (let at = 0; at < tokens.length; at += 1) {
    if (!isTrouble(tokens[at])) continue;
    const left = seek(tokens, at - 1, -1, (token) => {
      const isBetween =
        isCheck(token) || is(token, 'filler', 'article', 'now') || isOneOf(token.text, 'or|remaining|new');
      return isBetween && !is(token, 'none');
    });
    const right = seek(tokens, at + 1, 1, (token) => {
      const isBetween =
        is(token, 'filler', 'colon', 'all') || (token.cjk === true && is(token, 'problem', 'and', 'tests'));
      return (isBetween || token.text === '1') && !is(token, 'noneAfter');
    });
    const deniedBefore = is(tokens[left], 'none') || isZero(tokens[left]);
    const deniedAfter = is(tokens[right], 'noneAfter') || (isZero(tokens[right]) && !isTrouble(tokens[right + 1]));
    if (!deniedBefore && !deniedAfter) continue;

    const start = deniedBefore ? left : at;
    let end = deniedBefore ? at + 1 : right + 1;
    // The denial covers all of "no errors or warnings" and of "no failing tests".
    while (deniedBefore && is(tokens[end], 'and') && is(tokens[end + 1], 'problem')) end += 2;
    if (deniedBefore && is(tokens[at], 'fail') && is(tokens[end], 'tests')) end += 1;
    const phrase = tokens.slice(start, end);
    const kept = phrase
      .filter((token) => isCheck(token) || token.text === 'new')
      .map((token) => ({ ...token, tags: token.tags.filter((tag) => tag !== 'problem') }));
    const text = phrase.map((token) => token.text).join(' ');
    tokens.splice(start, end - start, ...kept, { text, tags: ['fine', 'none'], cjk: tokens[at]?.cjk });
    at = start + kept.length;
  }
  return tokens;
}

/** In "the old shim (`legacy.ts`)" and "a test file, `a.test.ts`,", the path is what the noun before it names. */
export function joinAsides(tokens: Token[]): Token[] {
  const isAside = (at: number): boolean => {
    const [noun, before, path, after] = at < 2 ? [] : tokens.slice(at - 2, at + 2);
    const isBracketed = is(before, 'open') && is(after, 'close') && is(noun, 'word', 'file', 'tests', 'work');
    const isSetOff =
      is(before, 'comma') &&
      (!after || is(after, 'comma')) &&
      (is(noun, 'file') || `${tokens[at - 3]?.text} ${noun?.text}`.includes('new '));
    return is(path, 'path') && (isBracketed || isSetOff);
  };
  if (!tokens.some((token) => is(token, 'path'))) return tokens;
  return tokens.flatMap((token, at): Token[] => {
    if (isAside(at)) return [{ ...token, tags: ['path', 'aside'] }];
    return isAside(at + 1) || isAside(at - 1) ? [] : [token];
  });
}

/** In "acceptance tests" and "all 9 plan parser tests", the words before "tests" say which, and have no other role. */
export function untagTestNames(tokens: Token[]): Token[] {
  const isName = (token: Token): boolean =>
    !token.cjk && !is(token, 'tests', 'some') && is(token, 'word', 'plan', 'venue', 'order', 'frame', 'tree', 'line');
  const isCounted = (at: number): boolean =>
    is(tokens[seek(tokens, at, -1, isName)], 'number', 'ratio') && is(tokens[seek(tokens, at, 1, isName)], 'tests');
  return tokens.map((token, at) => {
    if (!isName(token) || is(token, 'word') || isOneOf(token.text, 'remaining|manual|outstanding')) return token;
    const isKind =
      is(tokens[at + 1], 'tests') && /^(?:acceptance|target|flow|scenario|workflow|pipeline)$/.test(token.text);
    return isKind || isCounted(at) ? { ...token, tags: ['word'] } : token;
  });
}

/** "Local, mirrors CI", "the validate pipeline" and "the workflow files" do not place a run on another machine. */
export function untagLocalVenues(tokens: Token[]): Token[] {
  const isLocal = (at: number): boolean =>
    /^(?:mirrors?|mirroring|matches|matching|like|same as)$/i.test(tokens[at - 1]?.text ?? '') ||
    is(tokens[at + 1], 'file') ||
    (tokens[at]?.text === 'pipeline' && /^(?:validat\w+|quality|local|verif\w+)$/i.test(tokens[at - 1]?.text ?? ''));
  return tokens.map((token, at) => (is(token, 'venue') && isLocal(at) ? { ...token, tags: ['word'] } : token));
}

/** In "`cart.test.ts`: 5 passed", the file stands for its tests. */
export function nameTestsOfFile(tokens: Token[]): Token[] {
  const [file] = tokens;
  if (!file || !is(file, 'path') || !hasTestName(file.text)) return tokens;
  const result = seek(tokens, 1, 1, (token) => is(token, 'colon', 'dash', 'number', 'ratio', 'all', 'now'));
  return is(tokens[result], 'pass') ? tokens.toSpliced(1, 0, { text: 'tests', tags: ['tests'] }) : tokens;
}

/** In "clippy `-D warnings` is clean", the flags belong to the check's name. */
export function dropFlags(tokens: Token[]): Token[] {
  return tokens.filter(
    (token, at) => !(is(token, 'code') && token.text.startsWith('-') && is(tokens[at - 1], 'build', 'lint', 'types')),
  );
}

/** Rewrites a phrase such as "made a one-line fix" as the verb "changed". */
export function joinLightVerbs(sentence: Token[]): Token[] {
  const at = sentence.findIndex(({ text }) => text.toLowerCase() === 'made');
  const noun = seek(
    sentence,
    at + 1,
    1,
    (token) => is(token, 'article', 'word', 'number') || isOneOf(token.text, 'matching|some|few|related'),
  );
  const isChange = /^(?:changes?|edits?|fix(?:es)?|updates?)$/.test(sentence[noun]?.text ?? '');
  return at !== -1 && isChange && is(sentence[noun + 1], 'inside')
    ? sentence.toSpliced(at, noun - at + 1, { text: 'changed', tags: ['modify'] })
    : sentence;
}
