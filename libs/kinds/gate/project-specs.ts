import type { Workspace } from '../../core/workspace.ts';
import type { Specs } from '../../repo/specs/model.ts';
import { readSpecs } from '../../repo/specs/read-specs.ts';
import { specFiles } from '../../repo/specs/spec-files.ts';
import { GateError, rethrowAs } from './error.ts';
import type { GatePlan, ProjectPlan } from './plan.ts';

export function readProjectSpecs(
  workspace: Workspace,
  { report }: GatePlan,
  { specs, innerFolders, idPattern }: ProjectPlan,
  onNoMatch?: (path: string) => void,
): Promise<Specs> {
  const isOwn = (file: string): boolean =>
    file !== report && !innerFolders.some((inner) => file.startsWith(`${inner}/`));
  const files = specs.flatMap((path) => {
    const found = specFiles(workspace, path).filter(isOwn);
    if (found.length === 0) onNoMatch?.(path);
    return found;
  });
  return readSpecs(workspace, [...new Set(files)].sort(), idPattern).catch(rethrowAs('INVALID_TEST_CASES'));
}

/** The specs, which must leave the tests something to prove. */
export async function specsToJudge(workspace: Workspace, plan: GatePlan, project: ProjectPlan): Promise<Specs> {
  const specs = await readProjectSpecs(workspace, plan, project, (path) => {
    throw new GateError('NO_TEST_CASES', `No test case specs found at ${path}.`, {
      advice: 'Write the test cases first, or name their files in "gate.specs" in verigraph.json.',
    });
  });
  if (specs.cases.some(({ manual }) => !manual)) return specs;
  const cause = specs.cases.length > 0 ? 'every case is manual' : 'they define no case';
  const example = project.idPattern ? '' : ', such as UT-S01-01,';
  throw new GateError('NO_TEST_CASES', `No test case specs found in ${project.specs.join(', ')}: ${cause}.`, {
    advice: `Put each case's ID${example} in the first cell of a table row, or use spec-kit, Kiro, OpenSpec or Gherkin.`,
  });
}
