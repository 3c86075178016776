import { isOneOf } from '../one-of.ts';
import { is, seek, type Token } from './tokens.ts';

type Boundary = (token: Token) => boolean;

const endsPart: Boundary = (token) => is(token, 'but');
const endsSegment: Boundary = (token) => is(token, 'but', 'comma', 'dash', 'open', 'close');
export const endsClause: Boundary = (token) => endsSegment(token) || (is(token, 'and') && token.text !== 'or');

const LONGEST_LABEL = 5;

/** The indexes from the boundary before `at` to the one after it, both left out. */
export function spanAround(tokens: readonly Token[], at: number, isBoundary: Boundary): [number, number] {
  const within = (token: Token): boolean => !isBoundary(token);
  return [seek(tokens, at - 1, -1, within) + 1, seek(tokens, at + 1, 1, within)];
}

/** Marks every word of a sentence that a negation, a future, a condition, a guess or a report reaches. */
export function muteUnasserted(tokens: Token[]): void {
  const mute = (start: number, end: number): void => {
    for (const token of tokens.slice(start, end)) token.muted = true;
  };
  const endOf = (at: number, boundary: Boundary): number => spanAround(tokens, at, boundary)[1];

  tokens.forEach((token, at) => {
    if (is(token, 'not'))
      mute(
        at,
        endOf(at, (other) => endsClause(other) || is(other, 'colon')),
      );
    if (is(token, 'notAfter')) mute(spanAround(tokens, at, endsClause)[0], at);
    if (is(token, 'unreal')) mute(at, endOf(at, endsSegment));
    if (is(token, 'unrealAfter')) mute(startOfUnfinished(tokens, at), at);
    if (is(token, 'frame') && !isCompleted(tokens, at)) mute(at, endOf(at, endsPart));
    if (isAnothersDeed(tokens, at)) mute(at, endOf(at, endsPart));
    if (at === 0 && is(token, 'order')) mute(0, endOf(at, endsPart));
    if (!is(token, 'condition', 'hedge', 'elsewhere', 'question')) return;

    const [start, end] = spanAround(tokens, at, endsSegment);
    const isAfterthought = end - start <= 3 && end >= tokens.length - 1;
    if (is(token, 'question')) mute(isAfterthought ? 0 : start, at);
    if (is(token, 'hedge')) mute(isAfterthought ? 0 : spanAround(tokens, at, endsClause)[0], endOf(at, endsPart));
    // "The previously failing test" says which test, not when.
    if (is(token, 'elsewhere') && !is(tokens[at + 1], 'fail')) {
      const present = tokens.findIndex((other, index) => index > at && is(other, 'now'));
      const from = isAfterthought ? 0 : spanAround(tokens, at, endsClause)[0];
      mute(from, Math.min(endOf(at, endsPart), present === -1 ? Infinity : present));
    }
    if (is(token, 'condition')) {
      const leads = tokens.slice(start, at).every((earlier) => is(earlier, 'and', 'filler', 'self'));
      // "When I ran them, they passed" tells what happened.
      const isStory =
        isOneOf(token.text, 'when|before|once') &&
        tokens
          .slice(at, end)
          .some((other, index) => is(other, 'self') && /ran$/.test(tokens[at + index + 1]?.text ?? ''));
      if (isStory && leads) return;
      mute(at, leads || token.cjk ? endOf(at, endsPart) : end);
      // A result can hang on a condition that follows it. A deed in the past tense cannot.
      const reach = token.cjk ? at : leads && at === start ? spanAround(tokens, start - 1, endsSegment)[0] : start;
      for (const earlier of tokens.slice(Math.max(reach, 0), at))
        if (is(earlier, 'pass', 'fine', 'alone')) earlier.muted = true;
    }
  });

  const colon = tokens.findIndex((token) => is(token, 'colon', 'dash'));
  if (colon !== -1 && isPlanLabel(tokens.slice(0, colon))) mute(0, tokens.length);
}

export function isPlanLabel(label: readonly Token[]): boolean {
  const isReport = label.some((token) => is(token, 'add', 'repair', 'self', 'tick') && !is(token, 'work'));
  return label.length <= LONGEST_LABEL && !isReport && label.some((token) => is(token, 'plan'));
}

/** Japanese and Korean put mood last, and it reaches back over every clause that has no past tense of its own. */
function startOfUnfinished(tokens: readonly Token[], at: number): number {
  const [clause] = spanAround(tokens, at, endsClause);
  const isChinese = /^[\u4E00-\u9FFF]+$/.test(tokens[at]?.text ?? '') && !is(tokens[at], 'plan');
  if (isChinese) return clause;
  const finished = seek(tokens, clause - 1, -1, (token) => !is(token, 'done', 'but') && token.text !== 'ので');
  return finished < 0 ? 0 : finished + 1;
}

/** Chinese 确认 sets an aim, unless the sentence says that it happened. */
function isCompleted(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.text === '确认' && tokens.slice(0, at).some((token) => is(token, 'done'));
}

/** "Sam ran the tests, and they passed": the rest of the sentence is Sam's story. */
function isAnothersDeed(tokens: readonly Token[], at: number): boolean {
  const [actor, verb, object] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!actor || actor.cjk || !is(actor, 'word') || actor.text.endsWith('ly')) return false;
  return (
    (is(verb, 'commit', 'push') || verb?.text === 'ran') &&
    (is(object, 'article', 'pronoun', 'tests') || object?.text === 'all')
  );
}
