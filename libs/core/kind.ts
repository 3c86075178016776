import type { ZodType } from 'zod';
import type { Workspace } from './workspace.ts';
import type { Check } from './check.ts';
import type { Finding } from './finding.ts';
import type { Outcome, Result } from './result.ts';

export interface Discovery<Options = unknown> {
  checks: Check<Options>[];
  /** Why the kind has no checks here. */
  notApplicable?: string;
  /** What `verify` should say about things that it left out. */
  notes?: string[];
}

/** A host target named in `dependsOn`. */
export interface Dependency {
  target: string;
  /** Its declared outputs, as patterns for `Workspace.matchOnDisk`. Absent when the target could not be found. */
  outputs?: string[];
  /** Its outputs are known to match its sources: Nx has just run or replayed it, or the engine compared them. */
  isCurrent?: boolean;
  /** It is known to have exited 0, which only Nx can tell. */
  hasPassed?: boolean;
}

export interface CheckContext {
  workspace: Workspace;
  /** The check's own temporary folder, made on first use and removed when the check ends, however it ends. */
  scratch(): string;
  /** The temporary folder of the whole run, for what several checks can share. */
  runFolder: string;
  /** Aborted when a check that runs without a worker is abandoned: it should then start nothing more. */
  signal?: AbortSignal;
  /** Pass this to `libs/runtime/process`, so that every process the check starts ends with it. */
  owner: string;
  /** Sees the output of a user's command as it comes. Only a check that runs without a worker is given it. */
  onOutput?(chunk: Buffer): void;
  /** The results of the checks in `after`. */
  upstream: Result[];
  dependencies: Dependency[];
}

/** A kind of check. It knows nothing of Nx, baselines or printing. */
export interface Kind<Settings = unknown, Options = unknown, Details = unknown> {
  name: string;
  /** Its key in `verigraph.json`. Objects are strict, so that a mistyped key is an error. */
  settings: ZodType<Settings>;
  /** It has checks only where its key asks for them, and is not listed among the kinds that did not apply. */
  isOptIn?: boolean;
  /** The rules that a baseline may hold. `baseline init` ratchets all of them. */
  ratchetedRules: readonly string[];
  /** Whether an entry excuses any one finding of its rule in its file, so that editing the finding is no new debt. */
  isCounted?(entry: { rule: string; content: string }): boolean;
  /** Every name that `Finding.declaration` could have in a file. The ratchet tells a rename from a fix by them. */
  declarationsIn?(workspace: Workspace, file: string): Promise<ReadonlySet<string>>;
  /**
   * For a kind whose checks are named after files: the ratcheted findings of a check, found without running anything.
   * After a file is renamed, they decide which one check inherits its baseline.
   */
  previewDebt?(check: Check<Options>, workspace: Workspace): Promise<Finding[]>;
  /** Runs on every Nx command, so it must be quick and load little. */
  discover(workspace: Workspace, settings: Settings | undefined): Discovery<Options> | Promise<Discovery<Options>>;
  run(check: Check<Options>, context: CheckContext): Promise<Outcome<Details>>;
  /** Takes back what an earlier pass left in the repository. Called when a bad configuration keeps the checks from running. */
  withdraw?(workspace: Workspace): Promise<void>;
  /** For `baseline guard`: growth in debt that the kind keeps outside `.verigraph/baseline`. */
  guard?(workspace: Workspace, base: Workspace, changedFiles?: ReadonlySet<string>): Promise<Finding[]>;
}
