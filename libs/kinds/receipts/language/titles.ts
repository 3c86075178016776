// A heading, or a line that introduces a list, can make what follows it a plan, a guess or someone else's report.
import { isOneOf } from '../one-of.ts';
import { isPlanLabel } from './scope.ts';
import { is, seek, type Tag, type Token } from './tokens.ts';

const UNASSERTING: Tag[] = ['unreal', 'unrealAfter', 'frame', 'condition', 'hedge', 'elsewhere', 'venue', 'not'];
// These two count tokens. Anything longer reads as a sentence, and not as a label.
const LONGEST_LABEL = 4;
const LONGEST_LABEL_REMARK = 4;

/** True when the titles above a sentence, the outermost first, keep it from being the agent's own report. */
export function isUnassertedUnder(
  everyTitle: readonly Token[][],
  sentence: readonly Token[],
  isTicked: boolean,
): boolean {
  // What a line such as "These passed:" introduces is a report, whatever stands above it.
  const titles = everyTitle.slice(everyTitle.findLastIndex(reportsPass) + 1);
  const isUnasserting = (title: readonly Token[]): boolean => {
    // A tick shows that a step of a plan, or one under "Verify", has been done.
    if (title[0]?.text === 'verify' && title.length <= 2) return !isTicked;
    return introducesUnasserted(title) || (!isTicked && isPlanLabel(title));
  };
  // A long title may hold a word such as "flow" or "not" in passing, which does not outweigh "All 109 tests pass".
  const applicable = countsPassingTests(sentence) ? titles.filter(isLabelOrDoubtful) : titles;
  return applicable.some(isUnasserting) && !isLocalDespiteVenue(sentence, titles);
}

function countsPassingTests(sentence: readonly Token[]): boolean {
  const isBetween = (token: Token): boolean => is(token, 'word', 'tests', 'some', 'filler', 'all');
  return sentence.some(
    (token, at) => is(token, 'number', 'ratio') && is(sentence[seek(sentence, at + 1, 1, isBetween)], 'pass'),
  );
}

/** True for a label, and for a longer title that speaks of the future, of a condition or of a guess. */
function isLabelOrDoubtful(title: readonly Token[]): boolean {
  const words = title.filter((token) => !is(token, 'colon'));
  const isDoubtful = (token: Token): boolean =>
    is(token, 'unreal', 'unrealAfter', 'condition', 'hedge') || /^expect|^criteri/.test(token.text);
  return words.length <= LONGEST_LABEL || words.some(isDoubtful);
}

/** Under a heading about CI, a sentence that says "locally" is still about this machine. */
function isLocalDespiteVenue(sentence: readonly Token[], titles: readonly Token[][]): boolean {
  const withoutVenues = titles.map((title) => title.filter((token) => !is(token, 'venue')));
  return (
    sentence.some(({ text }) => isOneOf(text, 'local|locally')) &&
    !withoutVenues.some((title) => introducesUnasserted(title) || isPlanLabel(title))
  );
}

function reportsPass(title: readonly Token[]): boolean {
  const colon = title.at(-1);
  // A place may follow the result, as in "These passed in `api`:".
  const result = title.find((token, at) => is(token, 'pass') && is(title[at + 1], 'inside')) ?? title.at(-2);
  const isOfAll = is(title[0], 'all') || title.some(({ text }) => text === 'criteria');
  const isStatement =
    result?.text === 'passed' ||
    (is(result, 'pass') && is(title[0], 'all')) ||
    (isOfAll && isOneOf(result?.text, 'met|verified|satisfied') && !isOneOf(title.at(-3)?.text, 'be'));
  return is(colon, 'colon') && isStatement && !title.some((token) => is(token, ...UNASSERTING));
}

/** True for a title that makes its list a plan, a condition, a guess or someone else's report. */
function introducesUnasserted(whole: readonly Token[]): boolean {
  const title = withoutRemarks(whole);
  const isLong = title.length > 5 && title.some((token) => is(token, 'plan')) && is(title.at(-1), 'colon');
  const isAnothers = title.some(({ text }, at) => text === 'from' && /^[A-Z][a-z]+$/.test(title[at + 1]?.text ?? ''));
  return (
    isAnothers ||
    (isLong && !title.some((token) => is(token, 'add', 'done', 'repair'))) ||
    title.some((token) => is(token, ...UNASSERTING) && !isIncidental(token, title))
  );
}

/** "Summary of how I fixed it:" and "Two comments were on the PR:" introduce a report. */
function isIncidental(token: Token, title: readonly Token[]): boolean {
  if (isOneOf(token.text, 'how|why')) return title.some((other) => is(other, 'self'));
  // In "Committed, not yet pushed", the denial is about something other than the list.
  if (is(token, 'not')) {
    const at = title.indexOf(token);
    const isAboutChecks = title.slice(at).some((other) => is(other, 'ran', 'pass', 'affirm', 'tests', 'checks'));
    return is(title[at - 1], 'comma') && title.some((other) => is(other, 'commit')) && !isAboutChecks;
  }
  return (
    is(token, 'venue') &&
    title.length > LONGEST_LABEL &&
    !title.some((other) => is(other, 'ran', 'pass', 'affirm', 'checks'))
  );
}

/** "(not run)" says what a list is. A longer remark in brackets, such as "(all local, no push yet)", does not. */
function withoutRemarks(title: readonly Token[]): readonly Token[] {
  const open = title.findIndex((token) => is(token, 'open'));
  const close = title.findIndex((token, at) => at > open && is(token, 'close'));
  const remark = open > 0 ? title.slice(open + 1, close) : [];
  const isAboutRunning = remark.some((token) => is(token, 'ran', 'pass', 'hedge', 'elsewhere'));
  if (close === -1 || remark.length <= LONGEST_LABEL_REMARK || isAboutRunning) return title;
  return [...title.slice(0, open), ...withoutRemarks(title.slice(close + 1))];
}
