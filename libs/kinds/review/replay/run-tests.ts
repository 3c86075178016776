import type { Finding } from '../../../core/finding.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { commandsRunBy } from '../../../repo/tasks/follow.ts';
import { chooseSandbox, fallbackWarning } from '../../../runtime/sandbox/choice.ts';
import type { BaseSettings } from '../base-settings.ts';
import { notJudged } from '../rules.ts';
import type { StaticReview } from '../static-review.ts';
import type { TestChanges } from '../tests/compare-tests.ts';
import { MixedCopy } from './mixed-copy.ts';
import { newTestsOf, runNewTests } from './new-tests.ts';
import { Replay, type Verdicts } from './replay-tests.ts';
import { runnerOf, type Runner } from './shorter-command.ts';
import { changedTestFiles, type TestFile } from './test-files.ts';
import { TestRunner } from './test-runner.ts';

const IMPORT = /^\s*(?:import\b|from \S+ import\b|(?:const|let|var) .*= require\(|[\w\s,]*$|[)}\]])/;

/** Runs the base's tests on the new code, and the new tests on the old code, where the change calls for it. */
export async function runTests(
  review: StaticReview,
  settings: BaseSettings,
  context: CheckContext,
): Promise<Verdicts & { runs: number }> {
  const { change, tests, editsSource } = review;
  const remark = (message: string): Finding => ({ rule: 'replay', level: 'info', message });
  const command = settings.command();
  const commands = command ? commandsRunBy(change.base, command.script) : [];
  const testFiles = changedTestFiles(change, commands);
  if (testFiles.length === 0)
    return {
      observations: [],
      remarks: [remark('The change touches no test and no setting of the runner, so the tests were not replayed.')],
      runs: 0,
    };
  if (!command) {
    const advice = 'Set review.command in verigraph.json on the base branch.';
    return {
      observations: [],
      remarks: [notJudged('The tests were not replayed: the base has no test command.', { advice })],
      runs: 0,
    };
  }

  const { root, env } = context.workspace;
  const { sandbox, fallback } = chooseSandbox(settings.sandbox, env, 'gate.sandbox');
  const copy = new MixedCopy(change, new Map(testFiles.map((file) => [file.path, file])), {
    root,
    env,
    parent: context.scratch(),
    sandbox,
  });
  const ignoresStatus = commands.some(({ tool, ignored }) => tool?.kind === 'test' && ignored !== undefined);
  const runner = new TestRunner(copy, context, { timeoutSeconds: settings.timeoutSeconds, ignoresStatus });
  const direct = runnerOf(commands, change.base, change.head);
  const whole = direct?.script() ?? command.script;
  const narrowed =
    direct && canNarrow(direct, testFiles, tests)
      ? direct.script(testFiles.filter(({ status }) => status !== 'added').map(({ path }) => path))
      : undefined;

  const replay = new Replay({ ...review, testFiles, runner, scripts: { written: command.script, whole, narrowed } });
  const { observations, remarks } = await replay.run();
  const newFiles = [...new Set(newTestsOf(tests).map(({ file }) => file))];
  if (editsSource && newFiles.length > 0 && observations.length === 0) {
    const shown = await runNewTests(tests, runner, direct?.script(newFiles) ?? whole);
    observations.push(...shown.observations);
    remarks.push(...shown.remarks);
  }
  copy.dispose();
  const shortened = replay.script === command.script ? '' : `, shortened to \`${replay.script}\``;
  remarks.push(remark(`The base's tests were replayed with ${command.source}, \`${command.script}\`${shortened}.`));
  if (fallback) remarks.push(fallbackWarning('The test command', fallback, 'gate.sandbox'));
  return { observations, remarks, runs: runner.runs };
}

/** True when the change can alter the result of no test file but those that it edits. */
function canNarrow({ sharesProcess }: Runner, testFiles: readonly TestFile[], { touched }: TestChanges): boolean {
  if (testFiles.some(({ role }) => role !== 'test')) return false;
  // A new file in a Go package can take over the running of its tests, with TestMain.
  if (testFiles.some(({ status, path }) => status === 'added' && (sharesProcess || path.endsWith('.go')))) return false;
  const addsSetUp = touched.some(
    ({ before, after }) =>
      before.name === '' && after?.text.split('\n').some((line) => !IMPORT.test(line) && !before.text.includes(line)),
  );
  return !(sharesProcess && addsSetUp);
}
