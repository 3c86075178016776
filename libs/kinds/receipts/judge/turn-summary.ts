import { gitVerb, type Call } from '../commands/calls.ts';
import { Output } from '../commands/output.ts';
import type { Reading } from '../claims/read-claims.ts';
import { isOneOf } from '../one-of.ts';
import { Evidence, type Session } from './evidence.ts';

/** What a turn did, for an app that wants to look more closely at a claim that the tests pass. */
export interface TurnSummary {
  /** The folder in which the agent works. Paths are relative to it, unless they lie outside. */
  folder: string;
  /** The line of the message that says that the tests pass. */
  claim: string;
  /** The agent's whole final message. */
  message: string;
  /** The files that the turn's edits and commands name as written, moved or removed. */
  changedFiles: string[];
  /** Those that it wrote, perhaps before it removed them. */
  writtenFiles: string[];
  /** The arguments of `rm`, `git rm` and `mv`, which may be folders or globs. */
  removedFiles: string[];
  /** The shell commands of the turn, in order. One of them may have changed files that it does not name. */
  commands: string[];
  /** The lines that name a failing test or file, from the test runs of this turn and the one before. */
  failingTests: string[];
}

const FAILING_TEST =
  /^(?:--- FAIL: |FAIL(?:ED)?:? +\S|ERROR:? +\S|\(fail\) |not ok \d|[✗✕✖×✘●] |\d+\) |test \S+ \.\.\. FAILED|rspec \.\/|_+ \S+ _+$)/;
const MOST_FAILING_TESTS = 200;

/** Nothing for a turn that does not claim that the tests pass. */
export function summariseTurn(
  session: Session,
  { claims, admissions }: Reading,
  folder: string,
): TurnSummary | undefined {
  const { turn } = session;
  const claim = claims.find((one) => one.type === 'check' && one.passed && isOneOf(one.subject, 'tests|checks'));
  if (!claim) return undefined;

  const evidence = new Evidence(session, admissions);
  const removes = (call: Call): boolean => isOneOf(gitVerb(call) ?? call.words[0], 'rm|mv|unlink|trash');
  const writing = turn.steps.filter((step) => !evidence.calls(step).some(removes));
  const removed = turn.steps
    .flatMap((step) => evidence.calls(step))
    .filter(removes)
    .flatMap(({ words }) => words.slice(words[0] === 'git' ? 2 : 1, words.includes('mv') ? -1 : undefined))
    .filter((word) => !word.startsWith('-'));
  return {
    folder,
    claim: claim.source,
    message: turn.message,
    changedFiles: [...new Set(turn.steps.flatMap((step) => evidence.changedBy(step)))],
    writtenFiles: [...new Set(writing.flatMap((step) => evidence.changedBy(step)))],
    removedFiles: removed.map((path) => evidence.local(path)),
    commands: turn.steps.flatMap((step) => (step.kind === 'command' ? step.command : [])),
    // A getter, so that the turn before is read only for a caller that needs it.
    get failingTests() {
      const lines = [...(session.earlier(1)?.steps ?? []), ...turn.steps]
        .filter((step) => step.kind === 'command')
        .map((step) => Output.of(step))
        .filter((output) => output.failure('tests'))
        .flatMap(({ text }) => text.split('\n').filter((line) => FAILING_TEST.test(line)));
      return [...new Set(lines)].slice(-MOST_FAILING_TESTS);
    },
  };
}
