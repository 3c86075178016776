// Agents often report in fragments and loose lists, which the grammar of whole sentences in results.ts does not cover.
import { endsClause } from '../language/scope.ts';
import { is, seek, type Token } from '../language/tokens.ts';
import { isOneOf } from '../one-of.ts';
import { SEPARATORS, isLink } from './links.ts';
import { PARTS, isSubject } from './subjects.ts';

const LONGEST_ITEM = 6;
/** Verbs that may stand between a check and its result: "the tests were updated and pass". */
const COMPANION_VERB = /^(?:compile|compiles|build|run|runs|running|ran|updated|added|written|rewritten|fixed|exist)$/;

/** These words say where or when a check passed. Others, such as "to", may make "pass" mean to hand over. */
const CIRCUMSTANCE = /^(?:across|throughout|on|after|against|alongside|under|post-\w+)$/;

/** The indexes of the checks that the result at `at` is about, in an English fragment. */
export function subjectsOfFragment(tokens: readonly Token[], at: number): number[] {
  const result = tokens[at] as Token;
  if (result.cjk || !(is(result, 'pass', 'none') || isOneOf(result.text, 'clean|ok|successful|success'))) return [];
  const next = tokens[at + 1];
  const isOver = (token: Token | undefined): boolean => !token || endsClause(token) || is(token, 'tick');

  // "Clean typecheck."
  if (isOneOf(result.text, 'clean|green|passing') && isSubject(next) && isOver(tokens[at + 2])) {
    const opener = tokens[at - 1];
    if (opener && !is(opener, 'comma', 'and', 'colon', 'dash', 'tick')) return [];
    const label = is(opener, 'colon') ? listEndingAt(tokens, at - 2) : [];
    return label.length > 0 ? label : is(next, 'tests') && result.text === 'clean' ? [] : [at + 1];
  }
  // "The pipeline passes (lint, tests, build)."
  const close = seek(tokens, at + 2, 1, (token) => isSubject(token) || is(token, 'comma', 'and', 'number'));
  const bracketed =
    is(next, 'open') && is(tokens[close], 'close') && is(result, 'pass') ? listEndingAt(tokens, close - 1) : [];
  if (bracketed.length > 1) return bracketed;
  const after = tokens[seek(tokens, at + 1, 1, (token) => isLink(token) || is(token, 'fine'))];
  if (!isOver(after) && !CIRCUMSTANCE.test(after?.text ?? '')) return [];

  let end = seek(tokens, at - 1, -1, (token) => isLink(token) || is(token, 'colon', 'dash', 'arrow', 'open'));
  // "`make check` (vet, tests, build) passes."
  const open = is(tokens[end], 'close') ? seek(tokens, end, -1, (token) => !is(token, 'open')) : -1;
  const isWhole = is(tokens[open - 1], 'code', 'command', 'checks') || isOneOf(tokens[open - 1]?.text, 'hook|hooks');
  const parts = isWhole ? listEndingAt(tokens, end - 1) : [];
  if (parts.length > 1) return parts;
  // In "Typecheck: all 8 packages pass", the label is the subject.
  if (isOneOf(tokens[end]?.text, PARTS)) {
    const separator = seek(tokens, end - 1, -1, isLink);
    return is(tokens[separator], 'colon', 'dash') ? listEndingAt(tokens, separator - 1) : [];
  }
  // "9 tests, 0 failures" and "lint and tests, all passing"
  const isSummary = is(result, 'none') || tokens.slice(end + 1, at).some((token) => is(token, 'all'));
  // "9 tests added, all passing"
  if (is(tokens[end], 'comma') && isSummary)
    end = seek(
      tokens,
      end - 1,
      -1,
      (token) => (COMPANION_VERB.test(token.text) && !isSubject(token)) || token.text === 'total',
    );
  else if (tokens[end]?.text === 'and' && COMPANION_VERB.test(tokens[end - 1]?.text ?? '') && is(result, 'pass'))
    end = seek(tokens, end - 2, -1, isLink);
  return listEndingAt(tokens, end);
}

/** Reads a list of short noun phrases backwards, and gives the checks that they name. */
function listEndingAt(tokens: readonly Token[], last: number): number[] {
  const subjects: number[] = [];
  for (let end = last; end >= 0;) {
    const head = is(tokens[end], 'close') ? seek(tokens, end, -1, (token) => !is(token, 'open')) - 1 : end;
    const start = seek(
      tokens,
      head,
      -1,
      (token) => !is(token, 'and', 'comma', 'but', 'tick', ...SEPARATORS) && token.text !== 'ran',
    );
    const item = tokens.slice(start + 1, head + 1);
    const isEmpty = item.length === 0 && is(tokens[start], 'comma');
    if (!isEmpty && !isNounPhrase(item)) break;
    // In "build verification" and "build CLI", the check comes first.
    const isLabel = item.length === 2 && is(item[0], 'build', 'lint', 'types') && is(tokens[end + 1], 'colon');
    if (isSubject(item.at(-1)) && item.at(-1)?.text !== 'spec') subjects.unshift(head);
    else if (isLabel) subjects.unshift(start + 1);
    if (!is(tokens[start], 'comma') && !isOneOf(tokens[start]?.text, 'and|+|/|&|plus')) break;
    end = start - 1;
  }
  return subjects;
}

function isNounPhrase(item: readonly Token[]): boolean {
  const belongs = (token: Token, at: number): boolean =>
    isSubject(token) ||
    is(
      token,
      'word',
      'code',
      'path',
      'article',
      'all',
      'whole',
      'number',
      'ratio',
      'file',
      'argument',
      'work',
      'version',
      'dependency',
      'mention',
    ) ||
    isOneOf(token.text, 'total|new|related|relevant|affected|targeted|focused|repo') ||
    // "The format check", where "check the format" would be an order.
    (token.text === 'check' && at > 0) ||
    // "All 9 changed tests", where "changed the tests" would be a statement.
    (is(token, 'modify', 'add') && is(item[at - 1], 'number', 'all', 'article'));
  // An article inside the phrase, as in "this breaks the build", means that a verb came before it.
  const hasVerb = item.some((token, at) => isOneOf(token.text, 'the|a|an') && at > 0 && !is(item[at - 1], 'all'));
  return (
    item.length > 0 &&
    item.length <= LONGEST_ITEM &&
    !hasVerb &&
    item.every((token, at) => !token.muted && belongs(token, at))
  );
}
