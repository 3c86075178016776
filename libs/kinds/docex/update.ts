import { VerigraphError } from '../../core/error.ts';
import { maskSecrets } from '../../core/secrets.ts';
import type { Environment, Workspace } from '../../core/workspace.ts';
import { encode, lineAt, normaliseLineEnds, readDecoded } from '../../repo/files/read.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import type { Fence } from '../../repo/markdown/fences.ts';
import { visibleLines } from './compare.ts';
import { isPrompt } from './document/transcript.ts';
import { looksBroken, type Comparison, type Judged, type WrongClaim } from './judge.ts';
import { MOST_DOCUMENT_BYTES } from './settings.ts';
import { UPDATED, type Verdict } from './verdict.ts';

/** Replaces lines of the document, counted from 0. The end is exclusive. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

/** A line that may be a command behind a prompt that transcripts do not know, such as `% `, `❯ ` or `mysql> `. */
const OTHER_PROMPT =
  /^\s*(?:\S+ ?){0,4}?[$❯➜»λ] \S|^\s*\$[a-z]|^(?:\S*[^\d\s] ?){0,2}% \S|^(?:\S+ )?[^\s<]*[^\s=<-][#>] \S/;
/** In a transcript these are a root shell's prompt or a comment, and a command's next line. */
const SHORT_PROMPT = /^[#>] \S/;

/** Rewrites the outputs and stated results that differ, and leaves every other byte alone. Gives the new verdicts. */
export function updateOutputs(
  workspace: Workspace,
  file: string,
  textAsRun: string,
  judged: readonly Judged[],
): Verdict[] {
  const { text, encoding } = readDecoded(workspace.absolute(file), { name: file, maxBytes: MOST_DOCUMENT_BYTES });
  if (normaliseLineEnds(text) !== textAsRun) {
    throw new VerigraphError('The document changed while its examples ran, so it was not updated.', { file });
  }
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const edits: Edit[] = [];
  const verdicts = judged.map(({ run, verdict, wrongOutputs, wrongClaims }): Verdict => {
    if (verdict.status !== 'output-mismatch' || run.example.isSetup) return verdict;
    const { expectation } = run.example;
    const fence = run.example.fence as Fence;
    const masked = wrongOutputs.map((each) => ({ ...each, actual: maskSecrets(each.actual, workspace.env) }));
    const inline = masked.filter(({ command }) => command !== undefined);
    const fenced = masked.filter(({ command }) => command === undefined);
    const obstacle = obstacleTo(masked, wrongClaims, fenced.length > 0 && expectation ? expectation.fence : fence);
    if (obstacle) return { ...verdict, advice: `--update left this alone: ${obstacle}.` };
    edits.push(
      ...wrongClaims.map((wrong) => claimEdit(fence, wrong, lines, workspace.env)),
      ...editsOf(fence, inline, lines),
      ...(expectation ? editsOf(expectation.fence, fenced, lines) : []),
    );
    return { line: verdict.line, status: 'pass', message: UPDATED, expected: verdict.expected, actual: verdict.actual };
  });
  if (edits.length === 0) return verdicts;
  const bytes = encode({ text: applied(edits, lines), encoding });
  if (bytes.length > MOST_DOCUMENT_BYTES) {
    throw new VerigraphError('The new output would take the document over its size limit, so it was not updated.');
  }
  writeAtomic(workspace.absolute(file), bytes);
  return verdicts;
}

function obstacleTo(
  comparisons: readonly Comparison[],
  claims: readonly WrongClaim[],
  fence: Fence,
): string | undefined {
  if (!fence.closed) return 'the fence is not closed';
  const stubborn = claims.find(({ replacement }) => replacement === undefined);
  if (stubborn) return `the result at line ${stubborn.claim.line} is not one value that it could write`;
  for (const { match, expected, actual, command, hasFailed } of comparisons) {
    if (match !== 'exact') return `a person chose what match=${match} looks for`;
    if (actual.includes('\0')) return 'the output is binary';
    if (hasFailed || (looksBroken(actual) && !looksBroken(expected))) return 'the output is an error';
    const kept = new Set(visibleLines(actual));
    const isInTranscript = command !== undefined;
    if (isInTranscript && [...kept].some((line) => isPrompt(line) || line.startsWith('>>> '))) {
      return 'a line of the output would read as a command';
    }
    const mayBeCommand = (line: string): boolean =>
      OTHER_PROMPT.test(line.slice(0, 100)) || (isInTranscript && SHORT_PROMPT.test(line));
    const lost = visibleLines(expected).find((line) => !kept.has(line) && mayBeCommand(line));
    if (lost) return `it would delete "${lost.slice(0, 60)}", which may be a command`;
  }
  return undefined;
}

/** The page's lines hold the fence's lines after a margin, so a place in one is found from the line's end. */
function claimEdit(
  { code, line }: Fence,
  { claim, replacement = '' }: WrongClaim,
  lines: readonly string[],
  env: Environment,
): Edit {
  const [start = 0, end = 0] = claim.span.map((offset) => line + lineAt(code, offset) - 1);
  const [from, to] = claim.span.map((offset, index) => {
    const written = (lines[index === 0 ? start : end] ?? '').replace(/[\r\n]+$/, '');
    return written.length - (code.indexOf('\n', offset) - offset);
  });
  const rewritten = (lines[start] ?? '').slice(0, from) + maskSecrets(replacement, env) + (lines[end] ?? '').slice(to);
  return { start, end: end + 1, lines: [rewritten] };
}

function editsOf(fence: Fence, comparisons: readonly Comparison[], lines: readonly string[]): Edit[] {
  if (comparisons.length === 0) return [];
  const opening = lines[fence.line - 1] ?? '';
  const lineEnd = /\r\n?$/.exec(opening)?.[0] ?? '\n';
  // A bullet on the opening line is indentation on the others.
  const margin =
    fence.margin ??
    opening
      .slice(0, opening.indexOf(fence.marker))
      .replace(/[^\s>]/g, ' ')
      .replace(/>$/, '> ');
  const character = fence.marker.charAt(0);
  let longestRun = 0;
  const edits = comparisons.map(({ expected, actual, command, indent = '', lines: [start, end] }): Edit => {
    const shown = visibleLines(actual);
    const body = shown.slice(shown.findIndex(Boolean), shown.findLastIndex(Boolean) + 1);
    for (const line of body) longestRun = Math.max(longestRun, runOf(character, line.trimStart()));
    const spacing = command !== undefined && expected.endsWith('\n') ? [''] : [];
    return {
      start,
      end,
      lines: [...body, ...spacing].map((line) => (margin + (line && indent) + line).trimEnd() + lineEnd),
    };
  });
  if (fence.margin !== undefined || longestRun < fence.marker.length) return edits;
  const lengthened = (index: number): Edit => {
    const line = (lines[index] ?? '').replace(/`{3,}|~{3,}/, character.repeat(longestRun + 1));
    return { start: index, end: index + 1, lines: [line] };
  };
  return [lengthened(fence.line - 1), ...edits, lengthened(fence.endLine - 1)];
}

function runOf(character: string, text: string): number {
  let length = 0;
  while (text[length] === character) length += 1;
  return length;
}

function applied(unsorted: readonly Edit[], lines: readonly string[]): string {
  const edits = unsorted.toSorted((a, b) => a.start - b.start);
  const pieces = edits.map(
    (edit, index) => lines.slice(edits[index - 1]?.end ?? 0, edit.start).join('') + edit.lines.join(''),
  );
  return pieces.join('') + lines.slice(edits.at(-1)?.end).join('');
}
