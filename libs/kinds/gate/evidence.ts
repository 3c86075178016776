import type { Dependency } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { PreRunFacts } from './data.ts';
import { GateError } from './error.ts';
import { judgeChecklist, type ChecklistFacts } from './layers/checklist.ts';
import type { Layer } from './layers/layer.ts';
import { judgeResults, type ResultsFacts } from './layers/results.ts';
import { judgeTraceability, type TraceabilityFacts } from './layers/traceability.ts';
import type { GatePlan } from './plan.ts';
import type { Ledger } from './results/ledger.ts';
import { readResults } from './results/read-results.ts';
import { resultFiles } from './results/result-files.ts';
import type { Specs } from './specs/model.ts';
import { readSpecs } from './specs/read-specs.ts';

export interface Sources {
  workspace: Workspace;
  plan: GatePlan;
  dependencies: readonly Dependency[];
  preRun?: PreRunFacts;
}

/** Reads the specs and the results at most once, and judges the layers on them. */
export class Evidence {
  readonly sources: Sources;
  #specs: Specs | undefined;
  #ledger: Promise<Ledger> | undefined;

  constructor(sources: Sources) {
    this.sources = sources;
  }

  async results(): Promise<Layer<ResultsFacts>> {
    const ledger = await this.#readLedger();
    return judgeResults(this.#readSpecs(), ledger);
  }

  checklist(): Layer<ChecklistFacts> {
    return judgeChecklist(this.#readSpecs(), this.sources.plan.strict);
  }

  async traceability(): Promise<Layer<TraceabilityFacts>> {
    const ledger = await this.#readLedger();
    return judgeTraceability(this.#readSpecs(), ledger, this.sources.plan.strict);
  }

  resultFiles(): string[] {
    const { workspace, plan, dependencies, preRun } = this.sources;
    if (preRun?.hasResults === false) return [];
    const outputs = dependencies.flatMap((dependency) => dependency.outputs ?? []).filter((path) => path[0] !== '!');
    // Each configured path must hold results, or one runner's tests could go missing unseen.
    const groups = plan.results.length > 0 ? plan.results.map((path) => [path]) : [outputs];
    const commandFailed = preRun?.commands.some(({ status }) => status === 'fail');
    const files = groups.flatMap((patterns) => {
      const found = patterns.flatMap((pattern) => resultFiles(workspace, pattern, plan.results.length === 0));
      if (found.length > 0 || commandFailed) return found;
      const place = patterns.join(', ') || `the outputs of ${plan.dependsOn.join(', ')}`;
      throw new GateError('NO_TEST_RESULTS', `No test results found at ${place}.`, {
        advice: 'Run the tests so that they write there, or set "gate.results" and "gate.command" in verigraph.json.',
      });
    });
    return [...new Set(files)];
  }

  #readSpecs(): Specs {
    return (this.#specs ??= readSpecs(this.sources.workspace, this.sources.plan));
  }

  #readLedger(): Promise<Ledger> {
    const { workspace, plan } = this.sources;
    return (this.#ledger ??= readResults(workspace, this.resultFiles(), this.#readSpecs(), plan.idPattern));
  }
}
