import type { BaselineEntry } from './result.ts';

/** Everything a check reads. Paths are relative to the repository root, with forward slashes. */
export interface Inputs {
  /** Exact paths. They count when git ignores them, and their absence counts too. */
  files?: string[];
  /** Patterns over the file list. */
  globs?: string[];
  /** Patterns taken out of `globs`. */
  exclude?: string[];
  /** Patterns or folders looked up on disk, so that they also find what git ignores. `!pattern` leaves files out. */
  diskGlobs?: string[];
  /** Environment variables, by name. */
  env?: string[];
  /**
   * The names of the programs that the check starts from PATH. Present, even if empty, when the check runs users'
   * commands: the platform and the lockfiles are then inputs too.
   */
  tools?: string[];
  /** The configured sandbox mode of its commands. A variable that asks for the same mode then changes no hash. */
  sandbox?: 'off' | 'auto' | 'always';
  /** The result depends on the commit where HEAD left the base branch. */
  mergeBase?: boolean;
  /** The result may change with the UTC date. */
  date?: boolean;
  /** The host's Nx targets (`project:target`) whose outputs the check needs. */
  dependsOn?: string[];
  /** Like `dependsOn`, for targets that may not exist, such as a package's build. One that does not is left out. */
  dependsOnIfPresent?: string[];
}

/** One unit of work, as plain data: one Nx target, one baseline file and one result file. */
export interface Check<Options = unknown> {
  /** `<kind>:<name>`, stable between runs and machines. */
  id: string;
  kind: string;
  description: string;
  /** JSON that `run` needs. It must follow from the configuration and the inputs, and hold no absolute path. */
  options: Options;
  inputs: Inputs;
  /** Paths or patterns that the check writes, besides its result. A cache hit restores them. */
  outputs?: string[];
  /** Checks that must end first. If one of them does not pass, this one is not run. */
  after?: string[];
  /** Runs even when a check in `after` did not pass, and is never cached. */
  always?: boolean;
  /** It may read more than its inputs, so Nx runs it every time. The inputs still decide whether a change affects it. */
  uncached?: boolean;
  /** It only sums up the checks in `after`. It has no debt of its own, so the baseline commands do not run it. */
  isVerdict?: boolean;
  /** It runs a user's command among the real sources, where that may leave files such as logs. */
  writesInWorkingTree?: boolean;
  /** It starts no command and needs no temporary folder, so a run of such checks sets up no clean-up. */
  runsNothing?: boolean;
  /** The name or the folder of the project that it examines, when it examines only one. */
  project?: string;
  /** The file that it examines, when it examines only one, such as a document or a card. */
  file?: string;
  /** It examines many projects, and its findings in one of them are a verdict on that project. */
  judgesFileByFile?: boolean;
  /** Its share of the baseline files whose checks no longer exist, as after its document was renamed. */
  inherited?: BaselineEntry[];
  /** Left out of `verify`: it runs only under its kind's own target. */
  onRequest?: boolean;
  /** Names the files that it shares with other runs. A run holds this lock until all its checks have ended. */
  lock?: string;
  /** When the check counts as hung. Default 600; 0 waits for ever. */
  timeoutSeconds?: number;
}
