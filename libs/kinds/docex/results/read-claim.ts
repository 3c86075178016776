import { readValue, type Notation, type Value } from './read-value.ts';

/** A statement that a comment can make a claim about. Offsets index the fence's code. */
export interface Subject {
  start: number;
  end: number;
  /** `print` is a call of `console.log` or `print`. `block` is a loop or the like, which has no value but may print. */
  kind: 'value' | 'print' | 'block';
  /** The variable that it declares. */
  name?: string;
  /** It prints only fixed text, so a plain comment after it is a remark. */
  printsFixedText?: boolean;
  /** It holds a callback that prints, perhaps after the statement has ended. */
  printsLater?: boolean;
}

/** What a comment says about its statement. */
export interface Stated {
  /**
   * How the comment starts: with an arrow, `Returns:`, `Output:`, or plainly after a print. A `remark` could be prose,
   * so it counts only when it is nothing but a value. With `error`, only an error is looked for.
   */
  form: 'arrow' | 'label' | 'output' | 'plain' | 'remark' | 'error';
  /** The value as written, without the prose after it, and where it starts in the comment's text. */
  text: string;
  start: number;
  /** Absent when the comment shows printed text or an error. */
  value?: Value;
  /** The comment's whole lines, for comparing with what was printed. */
  lines: string[];
  error?: StatedError;
}

export interface StatedError {
  name?: string;
  message?: string;
  /** The comment says "throws". `TypeError: …` alone may also show an error that is returned or printed. */
  mustThrow: boolean;
  /** It says "throws if …", so the statement may or may not. */
  isConditional: boolean;
}

const UNCERTAIN =
  /\b(?:random(?:ly)?|e\.g|for (?:example|instance)|examples?|something like|similar|one of|var(?:y|ies)|differs?|different|approx\w*|about|around|roughly|depend\w*|might|may|could|possibl\w+|perhaps|or so|etc)\b|[~≈]/i;
/** After a value, these words make it one case among others. */
const ALTERNATIVE =
  /^[\s,(]*(?:or|if|when|unless|otherwise|to|and|then|on|in|for)\b|^\s*(?:[|&*+>?%]|\/(?!\/)|<(?!-)|-\s*\d|=(?!>))/i;
/** A row of values shows printed text, or several results at once. */
const ANOTHER_VALUE = /^,?\s*(?:['"[{]|-?\d|(?:true|false|null)\b)|^,\s*returns\b/i;
/** A value ends at the line's end, at punctuation, or at a space. Not at a letter, as in `12px` or `1.2.3`. */
const END_OF_VALUE = /^(?:$|\s|[,;](?:\s|$)|[.!](?:\s|$)|\/\/)/;
const ONLY_PUNCTUATED_PROSE = /^\s*(?:[.;]?$|[,(]|[-–—←] |<-|\/\/|#|(?:because|since)\b)/;
const THROWS = /^(?:(?:this |it )?(?:will )?(?:throws?|raises?|rejects?)(?: with)?|uncaught)\b:?\s*(?:an? )?/i;
const ERROR_NAME =
  /^\[?((?:\w+\.)*(?:[A-Z]\w*)?(?:Error|Exception)|StopIteration|SystemExit)(?: \[\w+\])?(?=[:(\]\s.,]|$)/;

/** Reads a comment's text after its arrow or label. `arrows` tells which of its lines have an arrow of their own. */
export function readClaim(
  whole: string,
  form: Stated['form'],
  subject: Subject,
  notation: Notation,
  arrows: readonly number[],
): Stated | undefined {
  const text = whole.trimStart();
  const start = whole.length - text.length;
  const [firstLine = ''] = text.split('\n', 1);
  const error = subject.kind === 'block' ? undefined : errorIn(firstLine.trim(), form);
  if (error) return { form, text: firstLine.trim(), start, lines: [firstLine.trim()], error };
  if (form === 'error') return undefined;

  // After an arrow, printed text goes on while lines have arrows. After "Output:" alone on its line, to the comment's end.
  const isBelow = whole.slice(0, start).includes('\n');
  const count = isBelow ? Infinity : arrows.findIndex((length, index) => index > 0 && length === 0);
  const lines = text
    .split('\n')
    .slice(0, count === -1 ? Infinity : count)
    .map((line) => line.trim())
    .filter(Boolean);
  const read = readValue(text, notation);
  const prose = read ? (text.slice(read.end).split('\n', 1)[0] ?? '') : firstLine;
  const isOneOfSeveral = ANOTHER_VALUE.test(prose);
  if (
    read &&
    !isOneOfSeveral &&
    END_OF_VALUE.test(prose) &&
    !ALTERNATIVE.test(prose) &&
    isProseAllowed(prose, form, read.value)
  ) {
    const nextLine = text.slice(read.end + prose.length + 1).split('\n', 1)[0] ?? '';
    if (UNCERTAIN.test(prose) || (/^\s*\(/.test(nextLine) && UNCERTAIN.test(nextLine))) return undefined;
    const written = text.slice(0, read.end);
    return { form, text: written, start, value: read.value, lines: written.includes('\n') ? [written] : lines };
  }
  const showsText = (form === 'arrow' || form === 'output') && lines.length > 0 && !UNCERTAIN.test(firstLine);
  return showsText ? { form, text: firstLine.trim(), start, lines } : undefined;
}

/** "3 attempts" is prose that starts with a number. */
function isProseAllowed(prose: string, form: Stated['form'], value: Value): boolean {
  if (ONLY_PUNCTUATED_PROSE.test(prose) || form === 'arrow') return true;
  return form !== 'remark' && value.kind !== 'number';
}

function errorIn(line: string, form: Stated['form']): StatedError | undefined {
  const verb = THROWS.exec(line)?.[0];
  const rest = line.slice(verb?.length ?? 0);
  const [named = '', name] = ERROR_NAME.exec(rest) ?? [];
  // In `[TypeError: No oven] <- a remark`, the bracket ends the message.
  const detail = rest.slice(named.length).replace(named.startsWith('[') ? /\][^\]]*$/ : / (?:<-+|←|\/\/) .*/, '');
  // "TypeError in strict mode" allows that error, and does not ask for it.
  if (!verb && name && name !== 'Error' && /^ \(?[a-z]/.test(detail))
    return { name, mustThrow: false, isConditional: true };
  const isAnnounced = form === 'arrow' || form === 'label' || form === 'output';
  // "Error handling" and "throw away the rest" are prose.
  if (!verb && (!name || !(/^:/.test(detail) || (detail === '' && (name !== 'Error' || isAnnounced)))))
    return undefined;
  if (
    verb &&
    !name &&
    !isAnnounced &&
    !/^(?:$|['"`(]|(?:errors?|exception|because|since|if|when)\b)/i.test(rest) &&
    !verb.includes(':')
  ) {
    return undefined;
  }
  const quoted = /^(?:error|exception)?[\s:(]*(['"`])(.+)\1/i.exec(detail)?.[2];
  const message = quoted ?? (name ? /^:\s*(.+?)(?: \([^()]*\))?[.\]]?$/.exec(detail)?.[1] : undefined);
  const isConditional = !message && /\b(?:if|when|unless|on|may|might)\b/i.test(detail);
  return { name, message, mustThrow: verb !== undefined, isConditional };
}
