import { memoised } from '../../core/collections.ts';
import type { CheckContext, Dependency } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import { pathMatcher } from '../../repo/files/patterns.ts';
import type { ResultFile } from '../../repo/results/model.ts';
import { resultFiles, resultFilesAmong } from '../../repo/results/result-paths.ts';
import type { Specs } from '../../repo/specs/model.ts';
import { checkId } from './checks.ts';
import { loadResults } from './command/saved-results.ts';
import type { PreRunFacts } from './data.ts';
import { judgeChecklist, type ChecklistFacts } from './layers/checklist.ts';
import type { Layer } from './layers/layer.ts';
import { judgeResults, type ResultsFacts } from './layers/results.ts';
import { judgeTraceability, type TraceabilityFacts } from './layers/traceability.ts';
import type { CaseResults } from './matching/case-results.ts';
import { matchResults } from './matching/match-results.ts';
import { writesResults, type GatePlan, type ProjectPlan } from './plan.ts';
import { noResultsError, readResults } from './project-results.ts';
import { specsToJudge } from './project-specs.ts';

/** What the checks of one run have read already. A workspace lasts as long as its run. */
const readings = new WeakMap<Workspace, Map<string, unknown>>();

/** One project's specs and results, and the layers that are judged on them. */
export class Evidence {
  readonly project: ProjectPlan;
  /** Absent when the project has no command, or when that could not be run. */
  readonly preRun: PreRunFacts | undefined;
  readonly dependencies: readonly Dependency[];
  readonly #workspace: Workspace;
  readonly #plan: GatePlan;

  constructor(plan: GatePlan, project: ProjectPlan, { workspace, upstream, dependencies }: CheckContext) {
    this.project = project;
    this.preRun = upstream.find(({ check }) => check === checkId('pre-run', project))?.details as
      PreRunFacts | undefined;
    this.dependencies = dependencies.filter(({ target }) => project.dependsOn.includes(target));
    this.#workspace = workspace;
    this.#plan = plan;
  }

  async results(): Promise<Layer<ResultsFacts>> {
    const results = await this.#caseResults();
    return judgeResults(await this.specs(), results, this.#plan.strict, this.#prefix);
  }

  async checklist(): Promise<Layer<ChecklistFacts>> {
    return judgeChecklist(await this.specs(), this.#plan.strict);
  }

  async traceability(): Promise<Layer<TraceabilityFacts>> {
    const results = await this.#caseResults();
    return judgeTraceability(await this.specs(), results, this.#plan.strict, this.#prefix);
  }

  specs(): Promise<Specs> {
    return this.#once('specs', () => specsToJudge(this.#workspace, this.#plan, this.project));
  }

  /** The files of results on disk, for a project whose results no command of the gate writes. */
  resultFiles(): string[] {
    const { results, dependsOn } = this.project;
    const outputs = this.dependencies.flatMap((dependency) => dependency.outputs ?? []);
    const found =
      results.length > 0
        ? results.map((path) => ({ place: path, files: resultFiles(this.#workspace, path) }))
        : [{ place: `the outputs of ${dependsOn.join(', ')}`, files: resultFilesAmong(this.#workspace, outputs) }];
    const empty = found.find(({ files }) => files.length === 0);
    if (empty) throw noResultsError(empty.place, false);
    return found.flatMap(({ files }) => files);
  }

  /** The target in `dependsOn` that declares the file as an output. */
  writerOf(file: string): Dependency | undefined {
    return this.dependencies.find(({ outputs = [] }) => outputs.length > 0 && pathMatcher(outputs)(file));
  }

  get #prefix(): string {
    return this.project.folder === '.' ? '' : `${this.project.folder}/`;
  }

  #caseResults(): Promise<CaseResults> {
    return this.#once(`results ${this.preRun?.savedDigest}`, async () => {
      // A lack of results is reported before a lack of specs, as openlogos does.
      const files = await this.#readResults();
      const runnerPassed = writesResults(this.project)
        ? this.preRun?.commands.every(({ status }) => status !== 'fail') === true
        : files.every(({ file }) => this.writerOf(file)?.hasPassed);
      return matchResults(this.#workspace, this.project, await this.specs(), { files, runnerPassed });
    });
  }

  async #readResults(): Promise<ResultFile[]> {
    if (!writesResults(this.project)) return readResults(this.#workspace, this.resultFiles());
    return this.preRun ? loadResults(this.#workspace, this.project, this.preRun.savedDigest) : [];
  }

  #once<Value>(what: string, read: () => Value): Value {
    const known = memoised(readings, this.#workspace, () => new Map<string, unknown>());
    return memoised(known, `${this.project.folder}\0${what}`, read) as Value;
  }
}
