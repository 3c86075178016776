import { groupBy } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import { notJudged, type Observation } from '../rules.ts';
import type { StaticReview } from '../static-review.ts';
import type { TestChange } from '../tests/compare-tests.ts';
import { silencedFailures } from './already-failing.ts';
import { evidenceOf, namesOf, subjectOf, touchedTestOf } from './evidence.ts';
import { FailureReader, causeOf, compareFailures, ranNothing, testOf } from './failures.ts';
import type { Mixture } from './mixed-copy.ts';
import { cannotLoad, type Failure } from './runner-output.ts';
import type { TestFile } from './test-files.ts';
import type { TestRun, TestRunner } from './test-runner.ts';
import { changedUnjudgedFiles, changedUnjudgedTests } from './unjudged-tests.ts';

export interface ReplayInput extends StaticReview {
  testFiles: readonly TestFile[];
  runner: TestRunner;
  /** The base's command as it is written, the same without its linters, and that for the changed files alone. */
  scripts: { written: string; whole: string; narrowed?: string };
}

export interface Verdicts {
  observations: Observation[];
  /** What could not be judged. */
  remarks: Finding[];
}

const ON_NEW_CODE: Mixture = { code: 'head', tests: 'base' };
const ON_OLD_CODE: Mixture = { code: 'base', tests: 'base' };
const AS_CHANGED: Mixture = { code: 'head', tests: 'head' };
const MOST_ROUNDS = 3;

/** Runs the base's tests on the new code, and finds out what each failure means. Throws when no test can be run. */
export class Replay {
  /** The command that gave the verdicts. */
  script: string;
  readonly #input: ReplayInput;
  readonly #reader: FailureReader;
  readonly #verdicts: Verdicts = { observations: [], remarks: [] };
  /** The base's test files that cannot load on the new code. The head's stand in for them, so that the others can run. */
  readonly #unloadable = new Set<string>();

  constructor(input: ReplayInput) {
    this.#input = input;
    this.#reader = new FailureReader(input.change, input.symbols, input.testFiles);
    this.script = input.scripts.narrowed ?? input.scripts.whole;
  }

  async run(): Promise<Verdicts> {
    const { runner, scripts } = this.#input;
    const first = await runner.run(ON_NEW_CODE, this.script);
    if (first.failures.length === 0) return this.#verdicts;
    const old = await runner.run(ON_OLD_CODE, this.script);
    // Naming a file can make a runner take up one that it normally leaves out, so only a clean base is trusted.
    if (old.failures.length > 0 && this.script !== scripts.whole) {
      this.script = scripts.whole;
      return this.run();
    }
    if (ranNothing(old) && ranNothing(first)) await this.#judgeBrokenBase(first);
    else await this.#judge(await this.#runWhatLoads(first, old), old);
    return this.#verdicts;
  }

  async #judgeBrokenBase(first: TestRun): Promise<void> {
    const { runner, scripts, tests, change, symbols } = this.#input;
    const cause = causeOf({ name: '', output: first.output });
    if (ranNothing(await runner.run(AS_CHANGED, scripts.written))) {
      throw new VerigraphError(`The tests could not be run with \`${this.script}\`.\n${cause}`, {
        advice:
          "Install what the tests need; in CI, do that in the workflow's Install step. If the command is wrong, set review.command in verigraph.json on the base branch. To review without tests, use --no-run.",
      });
    }
    this.#verdicts.remarks.push(
      notJudged("Inconclusive: the base's tests do not run on the base's code either.", { actual: cause }),
    );
    this.#verdicts.observations.push(...changedUnjudgedTests(change, symbols, tests.touched));
  }

  /** One file that does not compile often stops all the others. This finds such files, and runs again without them. */
  async #runWhatLoads(first: TestRun, old: TestRun): Promise<TestRun> {
    let run = first;
    for (let round = 1; ; round += 1) {
      const failures = this.#loadFailures(run, old);
      const told = failures.map(({ name, output }) => `${name}\n${output}`).join('\n');
      const files = this.#reader.filesNamedIn(told).filter((file) => !this.#unloadable.has(file));
      if (files.length === 0 || round === MOST_ROUNDS) return run;
      for (const file of files) {
        this.#unloadable.add(file);
        const [failure = failures[0]] = failures.filter(({ name, output }) =>
          this.#reader.filesNamedIn(name + output).includes(file),
        );
        const message =
          "Not judged: the base's version of this file cannot load or compile on the new code, so only its text was compared.";
        this.#verdicts.remarks.push(notJudged(message, { file, actual: failure && causeOf(failure) }));
      }
      run = await this.#runOnNewCode();
    }
  }

  #loadFailures(run: TestRun, old: TestRun): Failure[] {
    const alsoOnBase = old.failures.filter((failure) => failure.name !== '' || cannotLoad(failure.output));
    return compareFailures(run.failures, alsoOnBase).own.filter((failure) => this.#reader.isLoadFailure(failure, run));
  }

  #runOnNewCode(): Promise<TestRun> {
    const { change, runner, scripts } = this.#input;
    // A narrowed command may name a file that the head no longer has.
    if ([...this.#unloadable].some((file) => !change.head.isFile(file))) this.script = scripts.whole;
    return runner.run({ ...ON_NEW_CODE, except: this.#unloadable }, this.script);
  }

  async #judge(run: TestRun, old: TestRun): Promise<void> {
    const { change, symbols, tests, testFiles } = this.#input;
    const { observations, remarks } = this.#verdicts;
    // The head's files that stand in may hold new tests, which need the head's fixtures and say nothing about the base.
    const hasStandIns = this.#unloadable.size > 0;
    const isOfNewTest = (failure: Failure): boolean =>
      hasStandIns && testOf(failure, tests.added, (unit) => unit) !== undefined;
    const unloaded = [
      ...this.#loadFailures(run, old),
      ...run.failures.filter(({ name }) => hasStandIns && name === ''),
    ];
    const failures = run.failures.filter((failure) => !unloaded.includes(failure) && !isOfNewTest(failure));
    const isBaseUnknown = ranNothing(old) || old.failures.some(({ name }) => name === '');
    const { shared, own } = isBaseUnknown ? { shared: failures, own: [] } : compareFailures(failures, old.failures);
    const onGoneName = own.filter((failure) => this.#reader.failsOnGoneName(failure, this.#testOf(failure)?.before));

    const [firstUnloaded] = unloaded;
    if (firstUnloaded)
      remarks.push(
        notJudged(
          "Not judged: the base's tests cannot load or compile on the new code, so only their text was compared.",
          { actual: causeOf(firstUnloaded) },
        ),
      );
    if (onGoneName.length > 0)
      remarks.push(
        notJudged(
          `Not judged: ${namesOf(onGoneName)} failed on a name that the change renamed or removed, so only the text was compared.`,
        ),
      );
    const isAllUnjudged = unloaded.length > 0 || onGoneName.some((failure) => !this.#testOf(failure));
    const isUnjudged = (test: TestChange): boolean =>
      isAllUnjudged ||
      this.#unloadable.has(test.before.file) ||
      onGoneName.some((failure) => this.#testOf(failure) === test) ||
      this.#wasNotPutBack(test);
    const unjudged = tests.touched.filter(isUnjudged);
    const files = isAllUnjudged
      ? testFiles.map(({ path }) => path)
      : [...new Set([...this.#unloadable, ...unjudged.map(({ before }) => before.file)])];
    observations.push(
      ...changedUnjudgedTests(change, symbols, unjudged),
      ...changedUnjudgedFiles(change, symbols, files),
    );

    const broken = own.filter((failure) => !onGoneName.includes(failure));
    const suspects = [
      ...broken.map((failure) => this.#brokenByChange(failure)),
      ...(await this.#failingOnBothSides(shared)),
    ];
    await this.#keepSteadyFailures(suspects);
  }

  /** Rust's tests go with their source file. When that file is gone, there is nowhere to put them back. */
  #wasNotPutBack({ before }: TestChange): boolean {
    return this.#input.testFiles.some(({ path, mix, status }) => path === before.file && mix && status === 'removed');
  }

  #brokenByChange(failure: Failure): Suspect {
    const message = `${subjectOf(failure)} passed on the base, and the base's version fails on the new code.`;
    return { failure, observation: { rule: 'base-test-fails', message, ...this.#evidenceOf(failure) } };
  }

  /** A test that was already failing is inconclusive, unless the change gets rid of the failure by way of the tests. */
  async #failingOnBothSides(failures: readonly Failure[]): Promise<Suspect[]> {
    if (failures.length === 0) return [];
    const { runner, scripts } = this.#input;
    const weakened = silencedFailures(failures, await runner.run(AS_CHANGED, scripts.written), this.#input);
    const rest = failures.filter((failure) => !weakened.includes(failure));
    if (rest.length > 0)
      this.#verdicts.remarks.push(notJudged(`Inconclusive: ${namesOf(rest)} failed on the base's code too.`));
    return weakened.map((failure) => {
      const message = `${subjectOf(failure)} failed on the base and still fails on the new code. The change weakens, removes or leaves out the test instead.`;
      return { failure, observation: { rule: 'failing-test-weakened', message, ...this.#evidenceOf(failure) } };
    });
  }

  /** A test that fails only now and then proves nothing, so the failures must show again. */
  async #keepSteadyFailures(suspects: readonly Suspect[]): Promise<void> {
    let steady = suspects.map(({ failure }) => failure);
    const isQuarantine = this.#input.tests.touched.some(({ before, after }) => after?.isSkipped && !before.isSkipped);
    for (let again = isQuarantine ? 2 : 1; again > 0 && steady.length > 0; again -= 1)
      steady = compareFailures(steady, (await this.#runOnNewCode()).failures).shared;
    const flaky = suspects.map(({ failure }) => failure).filter((failure) => !steady.includes(failure));
    if (flaky.length > 0)
      this.#verdicts.remarks.push(
        notJudged(`Inconclusive: ${namesOf(flaky)} failed on the new code in one run and not in another.`),
      );
    // The cases of one table are one test.
    const observations = suspects
      .filter(({ failure }) => steady.includes(failure))
      .map(({ observation }) => observation);
    const placeKey = ({ file, line, message }: Observation): string => `${file} ${line ?? message}`;
    this.#verdicts.observations.push(
      ...[...groupBy(observations, placeKey).values()].flatMap((same) => same.slice(0, 1)),
    );
  }

  #testOf(failure: Failure): TestChange | undefined {
    return touchedTestOf(failure, this.#input);
  }

  #evidenceOf(failure: Failure): Omit<Observation, 'rule' | 'message'> {
    return evidenceOf(failure, this.#input, this.#input.testFiles);
  }
}

interface Suspect {
  failure: Failure;
  observation: Observation;
}
