import { VerigraphError } from '../../core/error.ts';
import type { Fence } from '../../repo/markdown/fences.ts';
import { encode, normaliseLineEnds, readDecoded } from '../../repo/files/read.ts';
import type { Workspace } from '../../core/workspace.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import { MOST_DOCUMENT_BYTES } from './checks.ts';
import { matches, visibleLines } from './compare.ts';
import type { ExampleRun } from './execute/run-examples.ts';
import { comparisonsOf, type Comparison } from './judge.ts';
import { UPDATED, type Verdict } from './verdict.ts';

/** Replaces lines of the document, counted from 0. The end is exclusive. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

/** Rewrites the exact outputs that differ, and leaves every other byte alone. Gives the verdicts as they then stand. */
export function updateOutputs(
  workspace: Workspace,
  file: string,
  textAsRun: string,
  judged: readonly { run: ExampleRun; verdict: Verdict }[],
): Verdict[] {
  const { text, encoding } = readDecoded(workspace.absolute(file), { name: file, maxBytes: MOST_DOCUMENT_BYTES });
  if (normaliseLineEnds(text) !== textAsRun) {
    throw new VerigraphError('The document changed while its examples ran, so it was not updated.', { file });
  }
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const edits: Edit[] = [];
  const verdicts = judged.map(({ run, verdict }): Verdict => {
    if (verdict.status !== 'output-mismatch') return verdict;
    const wrong = comparisonsOf(run.example, run).filter((each) => !matches(each.expected, each.actual, each.match));
    const { fence, expectation } = run.example;
    const inline = wrong.filter(({ command }) => command !== undefined);
    const fenced = wrong.filter(({ command }) => command === undefined);
    const obstacle = obstacleTo(wrong, inline.length > 0 ? fence : (expectation?.fence ?? fence));
    if (obstacle) return { ...verdict, advice: `--update left this alone: ${obstacle}.` };
    edits.push(...editsOf(fence, inline, lines), ...(expectation ? editsOf(expectation.fence, fenced, lines) : []));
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

function obstacleTo(comparisons: readonly Comparison[], fence: Fence): string | undefined {
  if (!fence.closed) return 'the fence is not closed';
  for (const { match, actual, command } of comparisons) {
    if (match !== 'exact') return `a person chose what match=${match} looks for`;
    if (actual.includes('\0')) return 'the output is binary';
    if (command !== undefined && visibleLines(actual).some((line) => /^\$(?: |$)/.test(line))) {
      return 'a line of the output would read as a command';
    }
  }
  return undefined;
}

function editsOf(fence: Fence, comparisons: readonly Comparison[], lines: readonly string[]): Edit[] {
  if (comparisons.length === 0) return [];
  const opening = lines[fence.line - 1] ?? '';
  const lineEnd = /\r\n?$/.exec(opening)?.[0] ?? '\n';
  // A bullet on the opening line is indentation on the others.
  const margin = opening
    .slice(0, opening.indexOf(fence.marker))
    .replace(/[^\s>]/g, ' ')
    .replace(/>$/, '> ');
  const character = fence.marker.charAt(0);
  let longestRun = 0;
  const edits = comparisons.map(({ expected, actual, command, lines: [start, end] }): Edit => {
    const shown = visibleLines(actual);
    const body = shown.slice(shown.findIndex(Boolean), shown.findLastIndex(Boolean) + 1);
    for (const line of body) longestRun = Math.max(longestRun, runOf(character, line.trimStart()));
    const spacing = command !== undefined && expected.endsWith('\n') ? [''] : [];
    return { start, end, lines: [...body, ...spacing].map((line) => (margin + line).trimEnd() + lineEnd) };
  });
  if (longestRun < fence.marker.length) return edits;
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

/** The edits are in the document's order. */
function applied(edits: readonly Edit[], lines: readonly string[]): string {
  const pieces = edits.map(
    (edit, index) => lines.slice(edits[index - 1]?.end ?? 0, edit.start).join('') + edit.lines.join(''),
  );
  return pieces.join('') + lines.slice(edits.at(-1)?.end).join('');
}
