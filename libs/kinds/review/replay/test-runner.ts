import { delimiter } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { maskSecrets, withoutCacheCredentials } from '../../../core/secrets.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { readResultFile } from '../../../repo/results/read-results.ts';
import { resultFilesAmong } from '../../../repo/results/result-paths.ts';
import type { TestResult } from '../../../repo/results/model.ts';
import type { MixedCopy, Mixture } from './mixed-copy.ts';
import { failuresIn, missesOnlyCoverage, showsPasses, type Failure } from './runner-output.ts';

export interface TestRun {
  /** Empty when the run passed. A failure that names no test has an empty name, and the whole output. */
  failures: Failure[];
  /** The run shows that at least one test passed. */
  hasPasses: boolean;
  timedOut: boolean;
  output: string;
}

export interface RunnerSettings {
  timeoutSeconds: number;
  /** The command passes whatever the tests do, so only its output tells. */
  ignoresStatus: boolean;
}

/** Runs a test command on mixtures of the two sides. */
export class TestRunner {
  runs = 0;
  readonly #copy: MixedCopy;
  readonly #context: CheckContext;
  readonly #settings: RunnerSettings;

  constructor(copy: MixedCopy, context: CheckContext, settings: RunnerSettings) {
    this.#copy = copy;
    this.#context = context;
    this.#settings = settings;
  }

  async run(mixture: Mixture, script: string): Promise<TestRun> {
    const { workspace, owner, signal } = this.#context;
    const { timeoutSeconds, ignoresStatus } = this.#settings;
    signal?.throwIfAborted();
    this.#copy.arrange(mixture);
    const arranged = new Set(this.#copy.changes().map(({ path }) => path));
    const ended = await this.#copy.run({
      argv: ['sh', '-c', script],
      env: testEnvironment(workspace),
      owner,
      timeoutSeconds,
    });
    signal?.throwIfAborted();
    this.runs += 1;

    const clean = (text: string): string => maskSecrets(this.#copy.withRelativePaths(text), workspace.env);
    const output =
      clean(ended.output) + (ended.timedOut ? `\nThe tests did not end within ${timeoutSeconds} seconds.` : '');
    const results = await this.#resultsWritten(arranged);
    const hasFailed = ended.exitCode !== 0;
    const reported = results
      .filter(({ status, mayBeRetried }) => status === 'fail' && (hasFailed || !mayBeRetried))
      .map(({ classname, suites, name, error = '' }) => ({
        name: clean(fullName(classname, suites, name)),
        output: clean(error),
      }));
    const printed = hasFailed || ignoresStatus ? failuresIn(output) : [];
    // What a runner prints holds more of the cause than its report does.
    const named = printed.length > 0 && printed.length >= reported.length ? printed : reported;
    return {
      failures: named.length === 0 && hasFailed && !missesOnlyCoverage(output) ? [{ name: '', output }] : named,
      hasPasses: results.some(({ status }) => status === 'pass') || showsPasses(output),
      timedOut: ended.timedOut,
      output,
    };
  }

  /** Any JUnit or Cucumber report that the run wrote, wherever it is. */
  async #resultsWritten(arranged: ReadonlySet<string>): Promise<TestResult[]> {
    const copy = new FolderWorkspace(this.#copy.folder, { env: this.#context.workspace.env, files: [] });
    const written = this.#copy
      .changes()
      .flatMap(({ path }) =>
        /\.(?:xml|junit|n?d?json)$/.test(path) && !arranged.has(path) && copy.isFile(path) ? path : [],
      );
    const results: TestResult[] = [];
    for (const file of written.length > 0 ? resultFilesAmong(copy, written) : []) {
      try {
        results.push(...(await readResultFile(copy, file)).tests);
      } catch (error) {
        // A report that was cut short says nothing, and the output and the exit status then decide.
        if (!(error instanceof VerigraphError)) throw error;
      }
    }
    return results;
  }
}

function fullName(classname: string, suites: readonly string[], name: string): string {
  const around = [...suites, classname].filter(
    (part) => !/^(?:|test|pytest|undefined)$/.test(part) && !name.includes(part),
  );
  return [...new Set([...around, name])].join(' > ');
}

/** The project's own paths in these values lead into the copy when the command runs. */
function testEnvironment(workspace: Workspace): Environment {
  const { env } = workspace;
  const existing = (...folders: string[]): string[] =>
    folders.filter((folder) => workspace.isFolder(folder)).map((folder) => workspace.absolute(folder));
  const joined = (folders: (string | undefined)[]): string => folders.filter(Boolean).join(delimiter);
  // An editable install elsewhere on the machine would make every run import the real working tree.
  const pythonFolders = workspace.files.some((file) => file.endsWith('.py'))
    ? existing(...(workspace.isFile('src/__init__.py') ? [] : ['src']), '.')
    : [];
  return {
    CI: 'true',
    ...withoutCacheCredentials(env),
    PATH: joined([...existing('node_modules/.bin', ...(env.VIRTUAL_ENV ? [] : ['.venv/bin'])), env.PATH]),
    PYTHONPATH: joined([...pythonFolders, env.PYTHONPATH]) || undefined,
    // Python trusts its cached bytecode when a file has the same size and was written in the same second.
    PYTHONDONTWRITEBYTECODE: '1',
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
    // Under this variable, node --test reports to a parent runner and not through its exit status.
    NODE_TEST_CONTEXT: undefined,
  };
}
