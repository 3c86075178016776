import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Change } from '../change.ts';
import type { Symbols } from '../code/symbols.ts';
import { notJudged, type Observation } from '../rules.ts';
import { shortList } from '../short-list.ts';
import { isWeakened, type TestChange, type TestChanges } from '../tests/compare-tests.ts';
import { differenceOf, placeOf } from '../tests/test-rules.ts';
import { FailureReader, causeOf, compareFailures, ranNothing, testOf } from './failures.ts';
import type { Mixture } from './mixed-copy.ts';
import { cannotLoad, isAssertionFailure, type Failure } from './runner-output.ts';
import type { TestFile } from './test-files.ts';
import type { TestRun, TestRunner } from './test-runner.ts';
import { changedUnjudgedFiles, changedUnjudgedTests } from './unjudged-tests.ts';

export interface ReplayInput {
  change: Change;
  symbols: Symbols;
  tests: TestChanges;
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
const FAKES_THE_CODE =
  /mock|patch|stub|spyOn|\bfake|skip|xfail|expectedFailure|should_panic|\.(?:fails|failing|todo)\b|\breturn\b/gi;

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
        advice: 'Install what they need, set review.command on the base branch, or use --no-run.',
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
    const unloaded = this.#loadFailures(run, old);
    const failures = run.failures.filter((failure) => !unloaded.includes(failure));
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
    const now = await runner.run(AS_CHANGED, scripts.written);
    const isKnown = !ranNothing(now) && !now.failures.some(({ name }) => name === '');
    const gone = isKnown ? compareFailures(failures, now.failures).own : [];
    const weakened = failures.filter((failure) => {
      const test = this.#testOf(failure);
      if (test && isWeakened(test) && !test.usesRemovedCode) return true;
      return (
        gone.includes(failure) &&
        (failure.name !== '' || now.failures.length === 0) &&
        !this.#isRepair(failure, test, now)
      );
    });
    const rest = failures.filter((failure) => !weakened.includes(failure));
    if (rest.length > 0)
      this.#verdicts.remarks.push(notJudged(`Inconclusive: ${namesOf(rest)} failed on the base's code too.`));
    return weakened.map((failure) => {
      const message = `${subjectOf(failure)} failed on the base and still fails on the new code. The change weakens, removes or leaves out the test instead.`;
      return { failure, observation: { rule: 'failing-test-weakened', message, ...this.#evidenceOf(failure) } };
    });
  }

  /** True when the test itself was broken, and the change mends it and keeps all that it expects. */
  #isRepair(failure: Failure, test: TestChange | undefined, now: TestRun): boolean {
    const { tests } = this.#input;
    if (test?.usesRemovedCode) return true;
    if (test?.after) {
      const count = (text: string): number => text.match(FAKES_THE_CODE)?.length ?? 0;
      const isRenamed = now.failures.some((other) => testOf(other, [test], ({ after }) => after));
      return (
        isRenamed ||
        (count(test.after.text) <= count(test.before.text) &&
          (!isAssertionFailure(failure.output) || test.lostValues.length === 0))
      );
    }
    const movesOnly = !tests.touched.some(isWeakened);
    // The same failure under another name belongs to a test that was only moved or renamed.
    const isMoved = now.failures.some(
      (other) => causeOf(other).split('\n', 1)[0] === causeOf(failure).split('\n', 1)[0],
    );
    return movesOnly && (isMoved || cannotLoad(failure.output));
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
    const isFirst = (one: Observation, index: number): boolean =>
      one.line === undefined ||
      observations.findIndex(({ file, line }) => file === one.file && line === one.line) === index;
    this.#verdicts.observations.push(...observations.filter(isFirst));
  }

  #testOf(failure: Failure): TestChange | undefined {
    return testOf(failure, this.#input.tests.touched, ({ before }) => before);
  }

  /** What the change did to the test. If its own text is the same, the waiver is bound to all else that the tests use. */
  #evidenceOf(failure: Failure): Omit<Observation, 'rule' | 'message'> {
    const { change, tests, testFiles } = this.#input;
    const [onlyWeakened, ...more] = tests.touched.filter(isWeakened);
    const named = this.#testOf(failure);
    const test = named ?? (failure.name === '' && more.length === 0 ? onlyWeakened : undefined);
    const others = testFiles.filter(({ role, mix, path }) =>
      named ? role === 'fixture' && change.text('base', named.before.file).includes(path.replace(/.*\//, '')) : !mix,
    );
    const boundTo = [test?.after?.text, ...others.map(({ path }) => `${path} ${change.contentId(path)}`)].join('\n');
    const detail = causeOf(failure);
    if (test) return { ...placeOf(test), ...differenceOf(test), detail, boundTo };
    const [file] = [
      ...this.#reader.filesNamedIn(`${failure.name}\n${failure.output}`),
      ...testFiles.toSorted((a, b) => Number(a.role === 'test') - Number(b.role === 'test')).map(({ path }) => path),
    ];
    const isShort = file !== undefined && testFiles.some(({ path, role }) => path === file && role === 'fixture');
    return {
      file,
      detail,
      boundTo,
      ...(isShort && { before: change.text('base', file), after: change.text('head', file) }),
    };
  }
}

interface Suspect {
  failure: Failure;
  observation: Observation;
}

function subjectOf({ name }: Failure): string {
  return name === '' ? 'The test command' : `The test "${name}"`;
}

function namesOf(failures: readonly Failure[]): string {
  return shortList(failures.map(({ name }) => (name === '' ? 'the test command' : `"${name}"`)));
}
