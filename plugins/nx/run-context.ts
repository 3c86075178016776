import type { ProjectGraph } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { today } from '../../libs/core/date.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { filesDigest, inputFiles } from '../../libs/engine/input-digest.ts';
import { HostGraph } from './host-graph.ts';
import { hasDependencies } from './nx-inputs.ts';
import type { NxPlan } from './plan.ts';

/** What the hooks and the executor know about the repository and the host's graph when a run starts. */
export class NxRunContext {
  readonly workspace: Workspace;
  readonly plan: NxPlan;
  readonly host: HostGraph;
  #listed: Set<string> | undefined;

  constructor(workspace: Workspace, plan: NxPlan, graph?: ProjectGraph) {
    this.workspace = workspace;
    this.plan = plan;
    this.host = new HostGraph(workspace, graph);
  }

  isListed(path: string): boolean {
    return (this.#listed ??= new Set(this.workspace.files)).has(path);
  }

  /** Leaves out the paths that the check, or a task before it, may write during the run. */
  withoutOutputs(check: Check, paths: readonly string[]): string[] {
    if (paths.length === 0) return [];
    const outputs = new Set(this.#outputsBehind(check).flatMap((patterns) => this.workspace.matchOnDisk(patterns)));
    // A build may also write an ignored file that it does not declare. Those are hashed once it has ended.
    const mayBeBuilt = hostTargetNames(check).length > 0;
    return paths.filter((path) => !outputs.has(path) && !(mayBeBuilt && !this.isListed(path)));
  }

  /** The files that the check's patterns match, and that nothing in the run is expected to write. */
  patternMatches(check: Check): string[] {
    return this.withoutOutputs(check, inputFiles(this.workspace, { ...check.inputs, files: [] }));
  }

  /** Covers what may change while a check runs: these matches, and the date. */
  changeableDigest(check: Check, matches: readonly string[]): string {
    // An earlier check, such as the gate's tests, may write ignored files. That is no edit.
    const watched = hasDependencies(check) ? matches.filter((path) => this.isListed(path)) : matches;
    return filesDigest(this.workspace, watched) + (check.inputs.date ? today() : '');
  }

  /** One list for each task, because a task's negations apply only to its own outputs. */
  #outputsBehind(check: Check): string[][] {
    return [
      check.outputs ?? [],
      ...this.host.tasksBehind(hostTargetNames(check)).map(({ outputs }) => outputs),
      ...this.plan.checksBefore(check).flatMap((before) => this.#outputsBehind(before)),
    ].filter((patterns) => patterns.length > 0);
  }
}
