import { plural } from '../../core/plural.ts';
import { matches, normalise } from './compare.ts';
import type { MatchMode } from './document/options.ts';
import { withoutRemark } from './document/transcript.ts';
import { MOST_OUTPUT_MEGABYTES } from './execute/capture.ts';
import { COMMAND_NOT_FOUND } from './execute/records.ts';
import type { ExampleRun } from './execute/run-examples.ts';
import type { Claim } from './results/find-claims.ts';
import { judgeClaim, type Observation } from './results/judge-claim.ts';
import type { Verdict } from './verdict.ts';

/** Output that the page shows, beside the real one. */
export interface Comparison {
  expected: string;
  actual: string;
  match: MatchMode;
  isRight: boolean;
  /** The command, in a transcript or a Python session. */
  command?: string;
  /** The command ended with an error. */
  hasFailed?: boolean;
  /** What stands before each line of a Python session, inside its fence. */
  indent?: string;
  /** The document's lines that hold `expected`, from 0; the end is exclusive. */
  lines: [start: number, end: number];
}

export interface WrongClaim {
  claim: Claim;
  actual: string;
  replacement?: string;
}

export interface Judged {
  run: ExampleRun;
  verdict: Verdict;
  /** How many outputs and stated results were compared, and how many stated results could not be. */
  compared: number;
  uncompared: number;
  wrongOutputs: Comparison[];
  wrongClaims: WrongClaim[];
}

export interface Evidence {
  /** By the claim's line. A function in one fence may be called by another, so these come from the whole document. */
  observations: ReadonlyMap<number, readonly Observation[]>;
  /** Hides the values of secret variables. */
  mask(text: string): string;
}

const BROKEN_EXAMPLE =
  /\b(?:ReferenceError|NameError|SyntaxError|ImportError|ModuleNotFoundError)\b|ERR_MODULE_NOT_FOUND|Cannot find (?:module|package)|is not a function|: (?:command )?not found$/m;
const MOST_KEPT_CHARACTERS = 64_000;

/** Whether output shows a missing name, module or command, which an example seldom means to show. */
export function looksBroken(output: string): boolean {
  return BROKEN_EXAMPLE.test(output);
}

export function judgeExample(run: ExampleRun, { observations, mask }: Evidence): Judged {
  const { line } = run.example.fence;
  const keep = (text: string): string => shortened(mask(text));
  const comparisons = comparisonsOf(run, mask);
  const outcomes = (run.claims ?? []).map((claim) => ({
    claim,
    ...judgeClaim(claim, observations.get(claim.line) ?? [], mask),
  }));
  const wrongClaims = outcomes.filter((each) => each.outcome === 'wrong');
  const wrongOutputs = comparisons.filter(({ isRight }) => !isRight);
  const comparedClaims = outcomes.filter(({ outcome }) => outcome !== 'uncompared');
  // A `>>>` statement with nothing under it is checked for silence, but states no result.
  const stated = comparisons.filter(
    ({ expected, indent, isRight }) => indent === undefined || expected !== '' || !isRight,
  );
  const compared = stated.length + comparedClaims.length;
  const uncompared = (run.uncompared ?? 0) + outcomes.length - comparedClaims.length;
  const judged = (verdict: Verdict): Judged => ({ run, verdict, compared, uncompared, wrongOutputs, wrongClaims });

  const actual = keep(run.outputs.join(''));
  const failure = failureOf(run, comparisons);
  if (failure) return { ...judged({ line, ...failure, actual }), compared: comparedClaims.length };
  const [wrongClaim, ...otherClaims] = wrongClaims;
  if (wrongClaim) return judged(claimMismatch(wrongClaim, otherClaims, keep));
  const [wrong] = wrongOutputs;
  if (wrong)
    return judged({ ...outputMismatch(wrong, line), expected: keep(wrong.expected), actual: keep(wrong.actual) });
  if (compared === 0) return judged({ line, status: 'pass', message: 'It ran; no output is given to compare.' });
  if (stated.length === 0)
    return judged({
      line,
      status: 'pass',
      message: `It ran and gave the ${plural(compared, 'result')} that it states.`,
    });
  const expected = keep(stated.map((each) => each.expected).join('\n'));
  const printed = run.example.isPythonSession ? keep(stated.map((each) => each.actual).join('')) : actual;
  return judged({
    line,
    status: 'pass',
    message: 'It ran and printed what the document says.',
    expected,
    actual: printed,
  });
}

/** A transcript that shows only commands leaves its output to the output fence, if it has one. */
function comparisonsOf(
  { example, outputs, statuses, ending, session }: ExampleRun,
  mask: Evidence['mask'],
): Comparison[] {
  const { fence, transcript = [], match, expectation, hasGaps, exitCode } = example;
  // A page that `--update` wrote has stars where a secret was printed.
  const isMatch = (expected: string, actual: string, mode: MatchMode): boolean =>
    matches(expected, actual, mode) || matches(expected, mask(actual), mode);
  const showsOutput = !expectation || transcript.some(({ output }) => output.trim() !== '');
  const inline = (showsOutput ? transcript : []).flatMap((exchange, index): Comparison[] => {
    const actual = outputs[index] ?? '';
    const isLast = index === transcript.length - 1;
    const shown = isLast || isMatch(exchange.output, actual, match) ? exchange : withoutRemark(exchange);
    if (hasGaps && shown.output.trim() === '') return [];
    const { output: expected, command, outputLines } = shown;
    const hasFailed = exitCode === 'any' && (statuses[index] ?? ending) !== 0;
    const lines: Comparison['lines'] = [fence.line + outputLines[0], fence.line + outputLines[1]];
    return [{ expected, actual, match, isRight: isMatch(expected, actual, match), command, hasFailed, lines }];
  });
  const fenceLines = session.length > 0 ? fence.code.split('\n') : [];
  const statements = session.map(({ prompt, start, indent, want, got, isRight }): Comparison => ({
    expected: want.trimEnd(),
    actual: got.replace(/^(?=\n)/gm, '<BLANKLINE>'),
    match: want.includes('...') ? 'wildcard' : 'exact',
    isRight: isRight || mask(got) === want,
    command: fenceLines[prompt]?.trim() ?? '',
    hasFailed: [want, got].some((text) => text.startsWith('Traceback')),
    indent: ' '.repeat(indent),
    lines: [fence.line + start, fence.line + start + want.split('\n').length - 1],
  }));
  if (!expectation) return [...inline, ...statements];
  const { code: expected, line, endLine } = expectation.fence;
  const actual = outputs.join('');
  const isRight = isMatch(expected, actual, expectation.match);
  return [
    ...inline,
    ...statements,
    { expected, actual, match: expectation.match, isRight, lines: [line, endLine - 1] },
  ];
}

/** Why the example did not end as the page says that it does. */
function failureOf(run: ExampleRun, comparisons: readonly Comparison[]): Omit<Verdict, 'line'> | undefined {
  const { example, outputs, statuses, ending } = run;
  const { transcript, exitCode, isSetup } = example;
  if (ending === 'timeout') {
    const message = `The example did not end within ${plural(example.timeoutSeconds, 'second')}.`;
    return { status: 'timeout', message, advice: 'Raise timeout=, or start a server in the background with "&".' };
  }
  const failed = (message: string, advice?: string): Omit<Verdict, 'line'> => ({
    status: 'nonzero-exit',
    message,
    ...(advice && { advice }),
  });
  if (ending === 'flood') {
    const message = `The example printed over the limit of ${MOST_OUTPUT_MEGABYTES} MB, and was stopped.`;
    return failed(message, 'Send long output to a file, or through "tail".');
  }
  const subjectAt = (index: number): string =>
    quoted(transcript?.[index]?.command) ?? (isSetup ? 'The set-up code' : 'The example');
  const subject = subjectAt(outputs.length - 1);
  if (exitCode === 'any') {
    const codes = [...statuses, ending];
    const silent = codes.findIndex((code, index) => code !== 0 && !transcript?.[index]?.output.trim());
    if (silent !== -1)
      return failed(
        `${subjectAt(silent)} exited with ${codes[silent]}, and the page shows no error for it.`,
        'Fix the example.',
      );
  } else if (ending !== exitCode) {
    if (exitCode !== 0) return failed(`${subject} exited with ${ending}, not with ${exitCode}.`);
    return failed(`${subject} exited with ${ending}.`, adviceOnExit(run, ending, comparisons));
  } else if (
    ending !== 0 &&
    ending !== COMMAND_NOT_FOUND &&
    comparisons.length === 0 &&
    looksBroken(outputs.join(''))
  ) {
    return failed(
      `${subject} exited with ${ending} because it is broken.`,
      'Fix it. To show this error, put it in an output fence.',
    );
  }
  const unreached = (transcript?.length ?? 1) - outputs.length;
  if (unreached <= 0) return undefined;
  const message = `${subject} ended the transcript, so ${plural(unreached, 'later command')} never ran.`;
  return failed(
    message,
    'Put the later commands in a fence of their own, or add exit=any if the page shows the error.',
  );
}

/** `exit=` would pass any broken example, so it is advised only where the page already shows this very error. */
function adviceOnExit({ example, outputs }: ExampleRun, code: number, comparisons: readonly Comparison[]): string {
  const shown =
    example.transcript && !example.expectation
      ? comparisons.findLast(({ command }) => command === example.transcript?.[outputs.length - 1]?.command)
      : comparisons.at(-1);
  if (shown?.isRight && shown.expected.trim() !== '' && !example.isPythonSession && shown.match === 'exact') {
    const goesOn = outputs.length < (example.transcript?.length ?? 1);
    return `The page shows this error, so add exit=${goesOn ? 'any' : code} to the fence if it is meant to.`;
  }
  if (code === COMMAND_NOT_FOUND)
    return 'Install the missing command, or declare the files that make it under docex.inputs.';
  return 'Fix the example.';
}

function claimMismatch(
  { claim, actual, replacement }: WrongClaim,
  others: readonly WrongClaim[],
  keep: (text: string) => string,
): Verdict {
  const more = others.length > 0 ? ` Also wrong: ${others.map((other) => `line ${other.claim.line}`).join(', ')}.` : '';
  return {
    line: claim.line,
    status: 'output-mismatch',
    message: `The result differs from what line ${claim.line} states.${more}`,
    advice:
      replacement === undefined
        ? 'Fix the example or its comment.'
        : 'Fix the example, or rewrite the result with `verigraph docex --update`.',
    expected: keep(claim.lines.length > 1 ? claim.lines.join('\n') : claim.text),
    actual: keep(actual),
  };
}

function outputMismatch({ match, command, indent, lines }: Comparison, fenceLine: number): Verdict {
  const subject = command === undefined ? 'The output' : `The output of ${quoted(command)}`;
  const relation = { exact: 'differs from', contains: 'does not contain', wildcard: 'does not match' }[match];
  const refresh = match === 'exact' ? ', or refresh the output with `verigraph docex --update`' : ' or its output';
  const isSession = indent !== undefined;
  const shownAt = isSession && lines[1] > lines[0] ? lines[0] + 1 : lines[0];
  return {
    line: isSession ? shownAt : fenceLine,
    status: 'output-mismatch',
    message: `${subject} ${relation} what ${command === undefined ? 'the fence at ' : ''}line ${shownAt} shows.`,
    advice: `Fix the example${refresh}.`,
  };
}

function quoted(command: string | undefined): string | undefined {
  return command === undefined ? undefined : `"${command.split('\n', 1)[0]?.slice(0, 80)}"`;
}

/** Results are cached and sent around, so they hold only the two ends of a long text. */
function shortened(text: string): string {
  if (text.length <= MOST_KEPT_CHARACTERS) return normalise(text);
  const half = MOST_KEPT_CHARACTERS / 2;
  return normalise(`${text.slice(0, half)}\n… ${text.length - half * 2} more characters\n${text.slice(-half)}`);
}
