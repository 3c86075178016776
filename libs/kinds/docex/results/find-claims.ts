import { lineAt } from '../../../repo/files/read.ts';
import type { ResultForms } from '../settings.ts';
import { readClaim, type Stated, type Subject } from './read-claim.ts';
import type { Notation } from './read-value.ts';

/** One line of a comment, without the comment's marks. */
export interface CommentLine {
  text: string;
  /** Of `text`. */
  start: number;
  /** Of the whole comment that holds the line. */
  commentStart: number;
  commentEnd: number;
}

/** A result that a comment states. */
export interface Claim<Of extends Subject = Subject> extends Stated {
  /** Its line in the document, which is also its name while the example runs. */
  line: number;
  subject: Of;
  notation: Notation;
  /** Where the stated value is in the fence's code. */
  span: [start: number, end: number];
}

export interface Claims<Of extends Subject = Subject> {
  claims: Claim<Of>[];
  /** How many comments announce a result that cannot be compared. */
  uncompared: number;
}

const CHANGES_EVERY_RUN = /\b(?:random|randomUUID|randint|uuid\d?|nanoid|now)\(|\bnew Date\(\)|\btime\.time\(/;
const ARROW = /^\s*(?:={1,2}>|->|→|⇒)[ \t]*/;
const LABEL =
  /^\s*(?:expected )?(returns?|results?|outputs?|prints?|logs?|yields?|gives|evaluates to)(?:\s*(:|=>)[ \t]*|[ \t]+)/i;

/** Finds the comments that state a result, and the statement that each is about. */
export function findClaims<Of extends Subject>(
  { code, line: fenceLine }: { code: string; line: number },
  subjects: readonly Of[],
  comments: readonly CommentLine[],
  { notation, forms }: { notation: Notation; forms: ResultForms },
): Claims<Of> {
  // Of several statements that end at the same place, the last is the innermost.
  const subjectsByEnd = new Map(subjects.map((subject) => [subject.end, subject]));
  const found: Claims<Of> = { claims: [], uncompared: 0 };
  const varying = subjectsThatVary(code, subjects);
  let introducedAt = -1;
  for (const run of runsOf(code, comments)) {
    const [first, last] = [run[0] as CommentLine, run.at(-1) as CommentLine];
    let end = first.commentStart;
    while (end > 0 && /\s/.test(code.charAt(end - 1))) end -= 1;
    const subject = subjectsByEnd.get(end);
    const gap = code.slice(end, first.commentStart).split('\n').length - 1;
    const nextCode = /^[ \t]*\n[ \t]*(?=[^\s}])/.exec(code.slice(last.commentEnd, last.commentEnd + 200))?.[0];
    // Some pages put "// Returns 5" above each call. Such a comment is not about the statement before it.
    const isIntroduction = nextCode && gap > 0 && (!subject || gap > 1 || subject.start === introducedAt);
    if (isIntroduction && LABEL.test(last.text)) introducedAt = last.commentEnd + nextCode.length;
    const isAttached = subject && gap <= 1 && !(isIntroduction && subject.start <= introducedAt);
    const opening = openingOf(run, forms, isAttached ? subject : undefined, gap);
    if (!opening) continue;
    const lines = run
      .slice(opening.index)
      .map((line, index) => after(line, index === 0 ? opening.length : arrowLength(line)));
    const text = lines.map((line) => line.text).join('\n');
    const isSettled = subject && !CHANGES_EVERY_RUN.test(code.slice(subject.start, subject.end));
    const stated =
      isSettled && readClaim(text, opening.form, subject, notation, run.slice(opening.index).map(arrowLength));
    // `isDate(now)` is true in every run, whatever `now` is.
    if (!stated || (varying.has(subject) && !stated.error && !/^(?:true|false)$/i.test(stated.text))) {
      if (opening.form === 'arrow' || opening.form === 'label' || opening.form === 'output') found.uncompared += 1;
      continue;
    }
    const span: Claim['span'] = [offsetIn(lines, stated.start), offsetIn(lines, stated.start + stated.text.length)];
    found.claims.push({ ...stated, line: fenceLine + lineAt(code, lines[0]?.start ?? 0), subject, notation, span });
  }
  return found;
}

/** The statements that use a variable which was made from a random number or from the time. */
function subjectsThatVary(code: string, subjects: readonly Subject[]): Set<Subject> {
  const names = new Set<string>();
  const varying = new Set<Subject>();
  for (const subject of CHANGES_EVERY_RUN.test(code) ? subjects : []) {
    const source = code.slice(subject.start, subject.end);
    const used = subject.name ? source.slice(source.indexOf('=')) : source;
    if (CHANGES_EVERY_RUN.test(used) || used.match(/[\w$]+/g)?.some((word) => names.has(word))) varying.add(subject);
    if (subject.name && varying.has(subject)) names.add(subject.name);
    else if (subject.name) names.delete(subject.name);
  }
  return varying;
}

/** Comments with no code and no empty line between them. */
function runsOf(code: string, comments: readonly CommentLine[]): CommentLine[][] {
  const runs: CommentLine[][] = [];
  for (const [index, line] of comments.entries()) {
    const previous = comments[index - 1];
    const continues = previous && /^[ \t]*\n?[ \t]*$/.test(code.slice(previous.commentEnd, line.commentStart));
    if (continues) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs;
}

/** The line of a run on which its claim starts, and the length of the arrow or the words that announce it. */
function openingOf(
  run: readonly CommentLine[],
  forms: ResultForms,
  subject: Subject | undefined,
  gap: number,
): { index: number; length: number; form: Stated['form'] } | undefined {
  const arrow = run.findIndex((line, index) => arrowLength(line) > 0 && (index === 0 || gap <= 1));
  const labelled =
    subject && forms !== 'arrows' ? run.findIndex(({ text }, index) => LABEL.exec(text)?.[index === 0 ? 0 : 2]) : -1;
  if (arrow !== -1 && (labelled === -1 || arrow < labelled || !LABEL.exec(run[labelled]?.text ?? '')?.[2])) {
    return { index: arrow, length: arrowLength(run[arrow] as CommentLine), form: 'arrow' };
  }
  if (!subject || forms === 'arrows') return undefined;
  const [label, word = '', colon] = LABEL.exec(run[labelled]?.text ?? '') ?? [];
  if (label) {
    const form = !colon ? 'remark' : /^(?:output|print|log)/i.test(word) ? 'output' : 'label';
    return { index: labelled, length: label.length, form };
  }
  const text = run[0]?.text ?? '';
  const [named, name] =
    /^\s*(?:the )?([\w$]+)(?: (?:is(?: now)?|will be|becomes)[: ]|:| ===? )[ \t]*/i.exec(text) ?? [];
  if (named && name === subject.name && forms === 'all') return { index: 0, length: named.length, form: 'remark' };
  const isValueRead = subject.kind === 'print' ? !subject.printsFixedText : subject.kind === 'value' && forms === 'all';
  if (!isValueRead) return { index: 0, length: 0, form: 'error' };
  return { index: 0, length: 0, form: gap === 0 && subject.kind === 'print' ? 'plain' : 'remark' };
}

function arrowLength({ text }: CommentLine): number {
  return ARROW.exec(text)?.[0].length ?? 0;
}

function after(line: CommentLine, length: number): CommentLine {
  return { ...line, text: line.text.slice(length), start: line.start + length };
}

/** From an offset in the lines joined by line ends, to one in the code. */
function offsetIn(lines: readonly CommentLine[], offset: number): number {
  let left = offset;
  for (const { text, start } of lines) {
    if (left <= text.length) return start + left;
    left -= text.length + 1;
  }
  return 0;
}
