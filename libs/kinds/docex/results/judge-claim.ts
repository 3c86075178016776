import { distance } from 'fastest-levenshtein';
import { normalise } from '../compare.ts';
import type { Claim } from './find-claims.ts';
import type { StatedError } from './read-claim.ts';
import { readValue, wholeValue, type Value } from './read-value.ts';
import { isSameValue } from './same-value.ts';

/** What happened one time that a claim's statement ran. */
export interface Observation {
  /** Its value, or the arguments of a print, as the language prints them. Empty when they were too long to keep. */
  values: string[];
  /** What the value gives as a string, where its class says so, as for a URL. */
  asText?: string;
  /** `names` are those of the error's class and its ancestors. */
  thrown?: { names: string[]; message: string };
  /** What was printed while it ran, and from then to the end of its fence. */
  printed: string;
  printedLater: string;
}

export type ClaimOutcome =
  | { outcome: 'right' | 'uncompared' }
  /** `replacement` is what `--update` may write in place of the stated value. */
  | { outcome: 'wrong'; actual: string; replacement?: string };

const LONG_TEXT = 30;
const NO_VALUE = /^(?:undefined|None)$/;
/** These show that the example itself is broken, so they never prove a bare "throws". */
const BROKEN_EXAMPLE = /^(?:ReferenceError|NameError|ImportError|ModuleNotFoundError)$/;
const TYPE_NAME = /^(?:string|str|number|int|float|bool(?:ean)?|object|array|value|result|error)$/i;
const DEEP_PART = /\[(?:Object|Array)\]/;
const NOT_CALLABLE = /is not a (?:function|constructor)|has no attribute/;

/** A statement in a loop or a function runs many times, and the claim must hold for one of them. */
export function judgeClaim(
  claim: Claim,
  observations: readonly Observation[],
  mask: (text: string) => string,
): ClaimOutcome {
  const [first] = observations;
  if (!first || (claim.error?.isConditional && !observations.some(({ thrown }) => thrown)))
    return { outcome: 'uncompared' };
  const printed = observations.map((each) => each.printed).join('');
  const isLoop = observations.length > 1;
  if (claim.lines.length > 1 && printed !== '' && !claim.subject.printsLater) {
    return showsLines(claim, printed) ? { outcome: 'right' } : wrongText(claim, printed);
  }
  // A page that `--update` wrote has stars in place of a secret.
  const masked = (each: Observation): Observation => ({
    ...each,
    values: each.values.map(mask),
    printed: mask(each.printed),
  });
  if (observations.some((each) => holds(claim, each) || holds(claim, masked(each)))) return { outcome: 'right' };
  if (first.thrown) return { outcome: 'wrong', actual: `throws ${first.thrown.names[0]}: ${first.thrown.message}` };
  const shown = shownBy(claim, first);
  if (claim.error)
    return claim.error.mustThrow || claim.form !== 'error'
      ? { outcome: 'wrong', actual: shown }
      : { outcome: 'uncompared' };
  if (!claim.value) return wrongText(claim, textGivenBy(claim, first, printed));
  if (!isComparable(claim, claim.value, first)) return { outcome: 'uncompared' };
  const canBeWritten = !isLoop && !/\n|\*\//.test(shown) && wholeValue(shown, claim.notation) !== undefined;
  return { outcome: 'wrong', actual: shown, ...(canBeWritten && { replacement: shown }) };
}

/** The text that a comment without quotes may be showing. */
function textGivenBy({ subject, notation }: Claim, { values, printedLater }: Observation, printed: string): string {
  if (subject.printsLater) return printed || printedLater;
  const value = wholeValue(values.at(-1) ?? '', notation);
  return subject.kind === 'value' && value?.kind === 'string' ? value.text : printed;
}

function holds(claim: Claim, { values, asText, thrown, printed, printedLater }: Observation): boolean {
  const { error, value, subject, notation, form } = claim;
  if (error && thrown) return isStatedError(error, thrown);
  if (error) return !error.mustThrow && [...values, printed].some((text) => showsError(error, text));
  if (thrown) return false;
  const last = values.at(-1) ?? '';
  if (subject.kind !== 'block') {
    const actual = wholeValue(last, notation);
    if (value && (actual ? isSameValue(value, actual) : squeezed(claim.text) === squeezed(last))) return true;
    if (value?.kind === 'string' && value.text === asText) return true;
    if (!value && actual?.kind === 'string' && claim.lines.join('\n') === actual.text.trim()) return true;
  }
  if (subject.printsLater) return showsLines(claim, printed) || showsLines(claim, printedLater, true);
  if (subject.kind === 'value' && form === 'remark' && value?.kind === 'string' && showsLines(claim, printed, true))
    return true;
  const isAboutPrinting = subject.kind !== 'value' || form === 'output' || NO_VALUE.test(last) || !value;
  return isAboutPrinting && printed !== '' && showsLines(claim, printed);
}

/** With `amongOthers`, the printed text may hold further lines. */
function showsLines({ lines, value, notation }: Claim, printed: string, amongOthers = false): boolean {
  const text = normalise(printed).trim();
  const got = text.split('\n');
  const isSameLine = (stated: string, actual: string): boolean => {
    const [read, actualValue] = [readValue(stated, notation), wholeValue(actual, notation)];
    if (read?.value.kind === 'string' && normalise(read.value.text).trim() === actual.trim()) return true;
    if (read && actualValue && isSameValue(read.value, actualValue)) return true;
    if (read?.end === stated.length && actualValue) return false;
    return [stated, stated.replace(/\s+\([^()]*\)$|\s+(?:\/\/|#) .*/, '')].some(
      (each) => squeezed(each.replaceAll(', ', '')) === squeezed(actual.replaceAll(', ', '')),
    );
  };
  if ((lines.length === 1 || !value) && isSameLine(lines.join('\n'), text)) return true;
  if (!amongOthers)
    return lines.length === got.length && lines.every((line, index) => isSameLine(line, got[index] ?? ''));
  let next = 0;
  for (const line of got) if (next < lines.length && isSameLine(lines[next] ?? '', line)) next += 1;
  return next === lines.length;
}

/** Text that is not a value may be prose about the output. It is wrong only when it clearly tries to show it. */
function wrongText({ lines, value, subject, notation }: Claim, printed: string): ClaimOutcome {
  const [stated, actual] = [lines.join('\n'), normalise(printed).trim()];
  const [wanted = '', got = ''] = [stated, actual].map((text) => squeezed(text).slice(0, 2000));
  const isOneWord = subject.kind === 'print' && !/[\s[{<]/.test(stated + actual) && !TYPE_NAME.test(stated);
  const isClose = distance(wanted, got) <= Math.max(wanted.length, got.length) * (subject.kind === 'value' ? 0.4 : 0.6);
  const isRowOfValues = subject.kind === 'print' && wholeValue(`[${stated}]`, notation) !== undefined;
  // Node prints `[Object]` for what lies deep in a value, where a page may spell it out.
  if (DEEP_PART.test(actual) && !DEEP_PART.test(stated)) return { outcome: 'uncompared' };
  const isWrong =
    value !== undefined || (actual !== '' && !/\.\.\.|…/.test(stated) && (isOneWord || isClose || isRowOfValues));
  if (!isWrong) return { outcome: 'uncompared' };
  const canBeWritten = subject.kind === 'print' && lines.length === 1 && !/\n|\*\//.test(actual);
  return { outcome: 'wrong', actual, ...(canBeWritten && { replacement: actual }) };
}

function isComparable(
  { subject, notation, form }: Claim,
  stated: Value,
  { values, printedLater }: Observation,
): boolean {
  if (subject.kind === 'block') return true;
  const last = values.at(-1);
  if (last === undefined || (subject.printsLater && printedLater === '')) return false;
  const actual = wholeValue(last, notation);
  // `<your token>` is a placeholder, and `'eyJhbGci...'` is the start of a long text.
  if (stated.kind === 'atom' && stated.text.startsWith('<') && !last.startsWith('<')) return false;
  if (stated.kind === 'string' && actual?.kind === 'string' && isShortenedFrom(stated.text, actual.text)) return false;
  if ('items' in stated && actual && !/\.\.\.|…/.test(last) && isSameValue(withoutShortenedTexts(stated), actual))
    return false;
  // "Returns: 5" under a function's definition is about its calls. An iterator does not show its items.
  if (subject.name && actual?.kind === 'function' && form !== 'arrow') return false;
  if ('items' in stated && /^[^{]*(?:Iterator|Generator)[^{]*\{|^<[^>]*(?:generator|iterator| object at )/.test(last))
    return false;
  // Nor does an error show its properties.
  return !('items' in stated) || (actual !== undefined && !/^\[\w*Error[:\]]/.test(last));
}

function isShortenedFrom(stated: string, actual: string): boolean {
  const [start = '', ...rest] = stated.split(/\.\.\.|…/);
  return (
    rest.length > 0 &&
    actual.length > Math.max(LONG_TEXT, stated.length) &&
    actual.startsWith(start) &&
    !/\.\.\.|…/.test(actual)
  );
}

/** Leaves out each string inside a value that the page cut short, such as a stack or a token. */
function withoutShortenedTexts(value: Value): Value {
  if (value.kind === 'string' && /(?:\.\.\.|…)$/.test(value.text)) return { kind: 'any' };
  if (!('items' in value)) return value;
  const entries = value.entries.map(([key, each]): [Value, Value] => [key, withoutShortenedTexts(each)]);
  return { ...value, entries, items: value.items.map(withoutShortenedTexts) };
}

function shownBy({ subject, form }: Claim, { values, printed, printedLater }: Observation): string {
  const last = values.at(-1) ?? '';
  if (subject.printsLater && printedLater !== '') return normalise(printedLater);
  const showsPrinted = values.length !== 1 || (subject.kind === 'value' && (form === 'output' || NO_VALUE.test(last)));
  return showsPrinted && printed !== '' ? normalise(printed) : last;
}

function isStatedError({ name, message }: StatedError, thrown: NonNullable<Observation['thrown']>): boolean {
  const wanted = name?.split('.').at(-1) ?? 'Error';
  const isSpecific = wanted !== 'Error' && wanted !== 'Exception';
  if (isSpecific && !thrown.names.includes(wanted)) return false;
  if (message) return includesMessage(thrown.message, message);
  const isBroken = thrown.names.some((each) => BROKEN_EXAMPLE.test(each)) || NOT_CALLABLE.test(thrown.message);
  return isSpecific || !isBroken;
}

function showsError({ name = 'Error', message = '' }: StatedError, text: string): boolean {
  return text.includes(name) && includesMessage(text, message);
}

function includesMessage(actual: string, stated: string): boolean {
  return stated.split(/\.\.\.|…/).every((part) => squeezed(actual).includes(squeezed(part).replace(/\.$/, '')));
}

/** Text without its quotes and spacing. */
function squeezed(text: string): string {
  return text.replace(/[\s'"`]+/g, '');
}
