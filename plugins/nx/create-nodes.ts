import type { CreateNodesV2, ProjectConfiguration, TargetConfiguration } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { hostTargetNames } from '../../libs/engine/dependencies.ts';
import { settingsDigest } from '../../libs/engine/input-digest.ts';
import { resultPath } from '../../libs/engine/result-store.ts';
import { checkFileName } from '../../libs/repo/files/paths.ts';
import { targetPattern } from '../../libs/repo/projects/target-names.ts';
import { CHECK_EXECUTOR, VERIFY_EXECUTOR } from '../../libs/setup/executor-names.ts';
import { ALWAYS_TAG, unselectableInputs, variablesReadBy } from './always-tag.ts';
import { nameOfInput, reachingDefaults } from './host-defaults.ts';
import { VERIFY, allTargetNames, projectName } from './names.ts';
import { inputContext, nxInputs, type NxInputs } from './nx-inputs.ts';
import { isCached, makePlan, type NxPlan } from './plan.ts';
import { RememberingWorkspace } from './remembering-workspace.ts';

// A pattern such as `**/*.md` would make every project affected whenever a document is deleted. And with
// verigraph.json as the pattern, a repository that lost that file would have no checks, which Nx calls a success.
const ANCHOR = 'nx.json';

export const createNodes: CreateNodesV2 = [
  ANCHOR,
  async (_files, options, { workspaceRoot, nxJsonConfiguration }) => {
    const workspace = new RememberingWorkspace(workspaceRoot);
    const plan = await makePlan(workspace, options);
    workspace.save();
    const context = inputContext(workspace, plan);
    const unselectable = unselectableInputs(plan, context);
    const defaults = reachingDefaults(nxJsonConfiguration, allTargetNames(plan.targetName));
    const mayLoseEdge = defaults.some(({ dependsOn }) => dependsOn);
    const hostNames = defaults.flatMap(({ inputs = [] }) => inputs).flatMap((input) => nameOfInput(input) ?? []);

    function projectOf(check: Check): Omit<ProjectConfiguration, 'root'> {
      const inputs = nxInputs(check, context);
      return {
        name: projectName(check.id),
        tags: [
          'verigraph',
          ...(unselectable(check) ? [ALWAYS_TAG] : []),
          ...(variablesReadBy(plan, check).length > 0 ? ['verigraph:variables'] : []),
        ],
        targets: targetsOf(plan, check, inputs, mayLoseEdge),
        // Where the host's defaults put `default` or the like in place of our inputs, it then means the same.
        ...(hostNames.length > 0 && { namedInputs: Object.fromEntries(hostNames.map((name) => [name, inputs])) }),
      };
    }

    // No such folder exists, so the project takes no file away from the host's.
    const projects = plan.checks.map((it) => [`.verigraph/projects/${checkFileName(it.id)}`, projectOf(it)] as const);
    return [[ANCHOR, { projects: Object.fromEntries(projects) }]];
  },
];

function targetsOf(
  plan: NxPlan,
  check: Check,
  inputs: NxInputs,
  mayLoseEdge: boolean,
): Record<string, TargetConfiguration> {
  const own = plan.targetName(check.kind);
  // Nx hashes a target's options, so this covers what discovery learnt from files that are no inputs of the check.
  const options = { check: check.id, settings: settingsDigest(check) };
  // The alias has the same inputs, because `nx affected` selects a task by its inputs alone.
  const common = { cache: isCached(plan, check), inputs, options };
  const main: TargetConfiguration = {
    ...common,
    executor: CHECK_EXECUTOR,
    outputs: [resultPath(check.id), ...(check.outputs ?? [])].map((path) => `{workspaceRoot}/${path}`),
    dependsOn: [
      ...hostTargetNames(check).map(edgeTo),
      ...(check.after ?? []).map((id) => ({ projects: [projectName(id)], target: own })),
    ],
    metadata: { description: check.description },
  };
  if (check.onRequest) return { [own]: main };
  // Without its edge the alias runs the check itself, so a cache hit must bring the result back.
  const outputs = mayLoseEdge ? main.outputs : [];
  const alias = { ...common, executor: VERIFY_EXECUTOR, outputs, dependsOn: [{ target: own }] };
  return { [own]: main, [plan.targetName(VERIFY)]: alias };
}

/** Nx ignores an edge to a target that does not exist. */
function edgeTo(name: string): NonNullable<TargetConfiguration['dependsOn']>[number] {
  const pattern = targetPattern(name);
  return pattern ? { projects: [pattern.project, '!tag:verigraph'], target: pattern.target } : name;
}
