import { plural } from '../../core/plural.ts';
import { matches, normalise } from './compare.ts';
import type { MatchMode } from './document/options.ts';
import type { Example } from './document/read-document.ts';
import { withoutRemark } from './document/transcript.ts';
import { MOST_OUTPUT_MEGABYTES, type Execution } from './execute/capture.ts';
import type { Verdict } from './verdict.ts';

export interface Comparison {
  expected: string;
  actual: string;
  match: MatchMode;
  /** The command, in a transcript. */
  command?: string;
  /** The document's lines that hold `expected`, from 0; the end is exclusive. */
  lines: [start: number, end: number];
}

const LIKELY_CAUSES: Record<number, string> = {
  127: 'Install the missing command, or declare the files that make it under docex.inputs.',
  141: 'A command such as "head" closed a pipe early, which fails under pipefail. Use "sed -n 1,5p", or an sh fence.',
};
const MOST_KEPT_CHARACTERS = 64_000;

export function judgeExample(example: Example, execution: Execution): Verdict {
  const { line } = example.fence;
  const { outputs, ending } = execution;
  const actual = kept(outputs.join(''));
  if (ending === 'timeout') {
    const message = `The example did not end within ${plural(example.timeoutSeconds, 'second')}.`;
    const advice = 'Raise timeout=, or start a server in the background with "&".';
    return { line, status: 'timeout', message, advice, actual };
  }
  if (ending === 'flood') {
    const message = `The example printed over the limit of ${MOST_OUTPUT_MEGABYTES} MB, and was stopped.`;
    return { line, status: 'nonzero-exit', message, advice: 'Send long output to a file, or through "tail".', actual };
  }
  const unreached = (example.transcript?.length ?? 1) - outputs.length;
  if (ending !== example.exitCode || unreached > 0) {
    return { line, status: 'nonzero-exit', ...wrongExit(example, ending, outputs.length - 1, unreached), actual };
  }
  const comparisons = comparisonsOf(example, execution);
  const wrong = comparisons.find((each) => !matches(each.expected, each.actual, each.match));
  if (wrong) return { line, status: 'output-mismatch', ...mismatch(wrong) };
  if (comparisons.length === 0) return { line, status: 'pass', message: 'It ran; no output is given to compare.' };
  const expected = kept(comparisons.map((each) => each.expected).join('\n'));
  return { line, status: 'pass', message: 'It ran and printed what the document says.', expected, actual };
}

/** A transcript that shows only commands leaves its output to the output fence, if it has one. */
export function comparisonsOf(
  { fence, transcript = [], match, expectation }: Example,
  { outputs }: Execution,
): Comparison[] {
  const showsOutput = !expectation || transcript.some(({ output }) => output.trim() !== '');
  const inline = (showsOutput ? transcript : []).map((exchange, index): Comparison => {
    const actual = outputs[index] ?? '';
    const isLast = index === transcript.length - 1;
    const shown = isLast || matches(exchange.output, actual, match) ? exchange : withoutRemark(exchange);
    const [start, end] = shown.outputLines;
    return {
      expected: shown.output,
      actual,
      match,
      command: shown.command,
      lines: [fence.line + start, fence.line + end],
    };
  });
  if (!expectation) return inline;
  const { code, line, endLine } = expectation.fence;
  return [
    ...inline,
    { expected: code, actual: outputs.join(''), match: expectation.match, lines: [line, endLine - 1] },
  ];
}

function wrongExit(
  example: Example,
  code: number,
  step: number,
  unreached: number,
): Pick<Verdict, 'message' | 'advice'> {
  const command = example.transcript?.[step]?.command;
  const subject = command === undefined ? 'The example' : quoted(command);
  if (code === example.exitCode) {
    return {
      message: `${subject} ended the transcript, so ${plural(unreached, 'later command')} never ran.`,
      advice: 'Only the last command may fail or exit. Put the others in a fence of their own.',
    };
  }
  if (example.exitCode !== 0) return { message: `${subject} exited with ${code}, not with ${example.exitCode}.` };
  const advice = LIKELY_CAUSES[code] ?? `Fix it, or add exit=${code} to the fence if it is meant to fail.`;
  return { message: `${subject} exited with ${code}.`, advice };
}

function mismatch({ expected, actual, match, command, lines }: Comparison): Omit<Verdict, 'line' | 'status'> {
  const subject = command === undefined ? 'The output' : `The output of ${quoted(command)}`;
  const relation = { exact: 'differs from', contains: 'does not contain', wildcard: 'does not match' }[match];
  const refresh = match === 'exact' ? ', or refresh the output with `verigraph docex --update`' : ' or its output';
  return {
    message: `${subject} ${relation} what ${command === undefined ? 'the fence at ' : ''}line ${lines[0]} shows.`,
    advice: `Fix the example${refresh}.`,
    expected: kept(expected),
    actual: kept(actual),
  };
}

function quoted(command: string): string {
  return `"${command.split('\n', 1)[0]?.slice(0, 80)}"`;
}

/** Results are cached and sent around, so they hold only the two ends of a long text. */
function kept(text: string): string {
  if (text.length <= MOST_KEPT_CHARACTERS) return normalise(text);
  const half = MOST_KEPT_CHARACTERS / 2;
  return normalise(`${text.slice(0, half)}\n… ${text.length - half * 2} more characters\n${text.slice(-half)}`);
}
