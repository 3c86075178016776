import type { Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { CommitWorkspace } from '../../repo/git/commit-workspace.ts';
import type { Specs } from '../../repo/specs/model.ts';

/** A fence that a document runs, type-checks or parses. */
export interface Example {
  line: number;
  level: 'runnable' | 'typechecks' | 'parses';
  code: string;
  /** Absent when nothing compares its output. */
  expected?: string;
  match: 'exact' | 'contains' | 'wildcard';
  exitCode: number | 'any';
}

export interface ExampleRun {
  failures: Finding[];
  /** The examples use built files. Those are the head's, whatever source the copy holds. */
  usesBuild: boolean;
}

/** The work of the other kinds that review needs. No kind imports another, so the engine provides it. */
export interface OtherKinds {
  /** What `baseline guard` finds. */
  guard(base: CommitWorkspace, head: Workspace, changed: ReadonlySet<string>): Promise<Finding[]>;
  /** The specs that the workspace's own configuration names. */
  specsIn(workspace: Workspace): Promise<Specs[]>;
  /** The documents that the workspace's own configuration has checked. */
  checkedDocuments(workspace: Workspace): Promise<readonly string[]>;
  examplesIn(workspace: Workspace, file: string): Promise<Example[]>;
  /** Runs a document's examples in a copy of the project. */
  runExamples(folder: string, file: string, context: CheckContext): Promise<ExampleRun>;
}
