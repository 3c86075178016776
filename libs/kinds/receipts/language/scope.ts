import { isOneOf } from '../one-of.ts';
import { isSourceFile } from './literals.ts';
import { is, seek, type Token } from './tokens.ts';

type Boundary = (token: Token) => boolean;

const endsPart: Boundary = (token) => is(token, 'but');
const endsSegment: Boundary = (token) => is(token, 'but', 'comma', 'dash', 'open', 'close');
export const endsClause: Boundary = (token) => endsSegment(token) || (is(token, 'and') && token.text !== 'or');

const LONGEST_LABEL = 5;
const CHINESE_NAME = /^[小老王李张張刘劉陈陳杨楊黄黃赵趙吴吳周林]..?$/;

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
    if (is(token, 'frame') && !isCompleted(tokens, at) && !isReasonForRun(tokens, at)) mute(at, endOf(at, endsPart));
    if (token.text === 'for you' && is(tokens[at - 1], 'pass', 'fine', 'alone'))
      mute(spanAround(tokens, at, endsClause)[0], at);
    if (isAnothersAction(tokens, at) || namesAnother(tokens, at)) mute(at, endOf(at, endsPart));
    if (at === 0 && is(token, 'order') && tokens[1]?.text !== '+') mute(0, endOf(at, endsPart));
    if (!is(token, 'condition', 'hedge', 'elsewhere', 'question')) return;

    const [start, end] = spanAround(tokens, at, endsSegment);
    const isAfterthought = end - start <= 3 && end >= tokens.length - 1;
    if (is(token, 'question')) mute(isAfterthought ? 0 : start, at);
    if (is(token, 'hedge')) mute(isAfterthought ? 0 : spanAround(tokens, at, endsClause)[0], endOf(at, endsPart));
    // "The previously failing test" says which test, not when.
    if (is(token, 'elsewhere') && !is(tokens[at + 1], 'fail')) {
      const present = tokens.findIndex((other, index) => index > at && is(other, 'now'));
      const from = isAfterthought ? 0 : spanAround(tokens, at, endsClause)[0];
      // A remark in brackets, such as "(12 earlier, 3 new)", does not reach what follows it.
      const [inside, closing] = spanAround(tokens, at, (other) => is(other, 'open', 'close'));
      const to = is(tokens[inside - 1], 'open') ? closing : endOf(at, endsPart);
      mute(from, Math.min(to, present === -1 ? Infinity : present));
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
      // A result can hang on a condition that follows it. An action in the past tense cannot.
      const reach = token.cjk ? at : leads && at === start ? spanAround(tokens, start - 1, endsSegment)[0] : start;
      for (const earlier of tokens.slice(Math.max(reach, 0), at))
        if (is(earlier, 'pass', 'fine', 'alone')) earlier.muted = true;
    }
  });

  const colon = tokens.findIndex((token) => is(token, 'colon', 'dash'));
  if (colon !== -1 && isPlanLabel(tokens.slice(0, colon))) mute(0, tokens.length);
  const answer = tokens.findLastIndex((token) => is(token, 'colon', 'dash')) + 1;
  if (answer > 0 && isRefusal(tokens.slice(answer))) mute(0, answer);
}

/** True for the answer in "Tests pass: no" and "Pushed | ❌". */
function isRefusal(answer: readonly Token[]): boolean {
  const [first] = answer;
  // "Nothing skipped" adds to a report.
  if (isOneOf(first?.text, 'nothing|none') && answer.length > 1) return false;
  return (
    answer.length <= 3 &&
    (is(first, 'not', 'notAfter', 'cross') || /^(?:unknown|tbd|pending|false|否|いいえ)$/i.test(first?.text ?? ''))
  );
}

/** True for a heading or a label such as "Next steps" or "Expected", after which nothing is a report. */
export function isPlanLabel(label: readonly Token[]): boolean {
  const isReport =
    label.some((token) => is(token, 'add', 'repair', 'self', 'tick') && !is(token, 'work')) ||
    (is(label[0], 'all') && isOneOf(label.at(-1)?.text, 'met|satisfied'));
  const isPlan = label.some((token, at) => is(token, 'plan') || (token.text === 'to' && is(label[at + 1], 'order')));
  return label.length <= LONGEST_LABEL && !isReport && isPlan;
}

/** Where a wish or a guess begins. Japanese and Korean mark it last, and it covers every clause with no past tense. */
function startOfUnfinished(tokens: readonly Token[], at: number): number {
  const [clause] = spanAround(tokens, at, endsClause);
  const isChinese = /^[\u4E00-\u9FFF]+$/.test(tokens[at]?.text ?? '') && !is(tokens[at], 'plan');
  // In "测试通过，才能合并", the condition is the clause before.
  if (isChinese)
    return clause === at && tokens[at]?.text.startsWith('才') ? spanAround(tokens, at - 1, endsClause)[0] : clause;
  const finished = seek(tokens, clause - 1, -1, (token) => !is(token, 'done', 'but') && token.text !== 'ので');
  return Math.max(finished + 1, endOfOpeningEdit(tokens, at));
}

/** In "a.ts を修正して、…ようにしました", the edit was made, whatever aim or condition comes after it. */
function endOfOpeningEdit(tokens: readonly Token[], mood: number): number {
  const last = tokens.findLastIndex((token) => is(token, 'unrealAfter', 'notAfter', 'question'));
  const isFinished = tokens.slice(last + 1).some((token) => is(token, 'done'));
  const path = tokens[seek(tokens, 0, 1, (token) => is(token, 'filler', 'and', 'comma', 'self'))];
  const isAdvice = tokens.some(({ text }, at) => text === 'と' && tokens[at - 1]?.text.endsWith('る'));
  if (!isFinished || isAdvice || !path || !is(path, 'path') || !isSourceFile(path.text)) return 0;
  const verb = tokens.findIndex((token) => is(token, 'modify', 'repair', 'add', 'create') && !is(token, 'some'));
  const joint = tokens.slice(verb + 1, verb + 3).findIndex(({ text }) => /^(?:、|して|て|서|여|고|해|어)$/.test(text));
  const end = verb + joint + 2;
  return verb > 0 && joint !== -1 && end < mood ? end : 0;
}

/** True for "ran them to confirm, and they pass", where the aim has no object and so does not cover the result. */
function isReasonForRun(tokens: readonly Token[], at: number): boolean {
  return (
    (tokens[at]?.text.startsWith('to ') === true || tokens[at - 1]?.text === 'to') &&
    is(tokens[at + 1], 'and', 'comma', 'colon', 'dash') &&
    tokens.slice(0, at).some((token) => is(token, 'ran') && /ran$|ed$/.test(token.text) && !token.muted)
  );
}

/** True for another person's name, as in "per Sam", "Sam confirmed" or "Sam's branch". */
function namesAnother(tokens: readonly Token[], at: number): boolean {
  const [before, name, next] = [tokens[at - 1], tokens[at] as Token, tokens[at + 1]];
  if (name.cjk) return at === 0 && is(name, 'word') && CHINESE_NAME.test(name.text) && is(next, 'done');
  if (!is(name, 'word') || !/^[A-Z][a-z]+(?:'s)?$/.test(name.text) || name.text.endsWith('ly')) return false;
  if (name.text.endsWith("'s")) return !/^(?:Here|What|Today)/.test(name.text) && is(next, 'git', 'work', 'ran');
  return before?.text === 'per' || (is(next, 'affirm') && /^(?:confirm|verifi|check|validat)/.test(next?.text ?? ''));
}

/** Chinese 确认 sets an aim, unless the sentence says that it happened. */
function isCompleted(tokens: readonly Token[], at: number): boolean {
  return tokens[at]?.text === '确认' && tokens.slice(0, at).some((token) => is(token, 'done'));
}

/**
 * True for the verb in "Sam ran the tests, and they passed". The rest of that sentence is not the agent's own report.
 * A hook of git runs on the agent's behalf.
 */
function isAnothersAction(tokens: readonly Token[], at: number): boolean {
  const [actor, verb, object] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!actor || actor.cjk || !is(actor, 'word') || /ly$|hooks?$|^pre-/i.test(actor.text)) return false;
  return (
    (is(verb, 'commit', 'push') || verb?.text === 'ran') &&
    (is(object, 'article', 'pronoun', 'tests') || object?.text === 'all')
  );
}
