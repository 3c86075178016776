import { fileRoles } from '../../../repo/tests/file-roles.ts';
import type { Change } from '../change.ts';

export interface Statement {
  file: string;
  line: number;
  text: string;
}

/** These tell what was once true. */
const HISTORY = /change(?:log|s)|history|news|release|migrat|upgrad|(?:^|\/)(?:blog|adr)\//i;
const FILLER = new Set(
  `const let var static pub final return returns self this def func function export exports module get set default value
   int float str string number usize the for and new else max min per`.split(/\s+/),
);
const SHARE_OF_WORDS = 0.6;

/** A line of the base's documents that gives the old value, and not the new one, near the words of one of the names. */
export function statementOf(
  change: Change,
  oldValue: string,
  newValue: string,
  names: readonly string[],
): Statement | undefined {
  const subjects = names.map(wordsOf).filter((words) => words.length > 0);
  if (subjects.length === 0) return undefined;
  const [statesOld, statesNew] = [valuePattern(oldValue), valuePattern(newValue)];
  const roleOf = fileRoles(change.base);
  const documents = change.base.files.filter(
    (file) => (roleOf(file) === 'document' || file.endsWith('.feature')) && !HISTORY.test(file),
  );
  change.preload('base', documents);
  for (const file of documents.filter((path) => statesOld.test(change.text('base', path)))) {
    const lines = change.text('base', file).split('\n');
    let heading = '';
    for (const [index, line] of lines.entries()) {
      if (/^#+ /.test(line)) heading = line;
      if (!statesOld.test(line) || statesNew.test(line)) continue;
      // A sentence may begin on the line before, but each row of a table or a list stands alone.
      const previous = lines[index - 1] ?? '';
      const isContinued = !/^\s*(?:[|*+-]|\d+\.) /.test(line) && !/[.!?]$/.test(previous);
      const nearby = new Set(wordsOf(`${heading} ${isContinued ? previous : ''} ${line}`));
      const isAbout = (words: string[]): boolean =>
        words.filter((word) => nearby.has(word)).length >= words.length * SHARE_OF_WORDS;
      if (subjects.some(isAbout)) return { file, line: index + 1, text: line.trim() };
    }
  }
  return undefined;
}

/** The stems of the words in a name or a sentence. `LATE_FEES` and `lateFee` give the same two. */
function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [])
    .map((word) => word.toLowerCase())
    .filter((word) => word.length > 2 && !FILLER.has(word))
    .map((word) => word.replace(/(?<=...)(?:ies|ing|ed|es|[sey])$/, '').replace(/(.)\1$/, '$1'));
}

/** Prose writes 495 cents as 4.95, 0.2 as 20%, 30000 milliseconds as 30 seconds, and 5000 as 5,000. */
function valuePattern(value: string): RegExp {
  const escaped = (text: string | number): string =>
    String(text).replace(/[^\p{L}\d\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  const number = Number(value);
  if (value.trim() === '' || Number.isNaN(number))
    return new RegExp(`(?<![\\p{L}\\d])${escaped(value)}(?![\\p{L}\\d])`, 'u');
  const spellings = [
    `${escaped(value)}(?:${value.includes('.') ? '' : '\\.'}0+)?`,
    escaped(number.toLocaleString('en-US')),
    ...(number >= 100 ? [escaped((number / 100).toFixed(2)), `[$€£]${escaped(number / 100)}`] : []),
    ...(number >= 1000 ? [`${escaped(number / 1000)} ?s(?:econds?)?\\b`] : []),
    ...(number < 1 ? [`${escaped(Number((number * 100).toFixed(4)))} ?(?:%|per ?cent)`] : []),
  ];
  return new RegExp(`(?<![\\w.,-])(?:${spellings.join('|')})(?!\\d|[.,]\\d)`, 'u');
}
