import type { Workspace } from '../../../core/workspace.ts';
import { GateError, withCode } from '../error.ts';
import type { GatePlan } from '../plan.ts';
import { CaseIds } from './case-ids.ts';
import { emptySpecs, type Specs } from './model.ts';
import { parseSpec } from './parse-spec.ts';

export function readSpecs(workspace: Workspace, plan: Pick<GatePlan, 'specs' | 'idPattern' | 'report'>): Specs {
  const specs = emptySpecs(specFiles(workspace, plan));
  const ids = new CaseIds(plan.idPattern);
  withCode('INVALID_TEST_CASES', () => {
    for (const file of specs.files) parseSpec(workspace.readText(file), file, ids, specs);
  });
  for (const { manual } of specs.cases.values()) if (!manual) return specs;
  const cause = specs.cases.size > 0 ? 'every case is manual' : 'they define no case';
  throw new GateError('NO_TEST_CASES', `No test case specs found in ${plan.specs.join(', ')}: ${cause}.`, {
    advice: `Put each case's ID${plan.idPattern ? '' : ', such as UT-S01-01,'} in the first cell of a table row.`,
  });
}

export function specFiles(workspace: Workspace, plan: Pick<GatePlan, 'specs' | 'report'>): string[] {
  const files = plan.specs.flatMap((pattern) => {
    // The search on disk passes over a dangling link, which the file list holds.
    const found = [...workspace.matchOnDisk([pattern]), ...workspace.match([pattern])].filter(
      (file) => file !== plan.report,
    );
    if (found.length > 0) return found;
    throw new GateError('NO_TEST_CASES', `No test case specs found at ${pattern}.`, {
      advice: 'Write the test cases first, or name their files in "gate.specs" in verigraph.json.',
    });
  });
  return [...new Set(files)].sort();
}
