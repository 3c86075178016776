import type { CreateNodesV2, ProjectConfiguration, TargetConfiguration } from '@nx/devkit';
import type { Check } from '../../libs/core/check.ts';
import { resultPath } from '../../libs/engine/result-store.ts';
import { CHECK_EXECUTOR, VERIFY_EXECUTOR } from '../../libs/setup/executor-names.ts';
import { outdatedNx } from '../../libs/setup/installed.ts';
import { CONFIG_FILE, checkFileName } from '../../libs/repo/files/paths.ts';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { nameOfInput, reachingDefaults } from './host-defaults.ts';
import { VERIFY, allTargetNames, projectName, type TargetNames } from './names.ts';
import { nxInputs } from './nx-inputs.ts';
import { makePlan } from './plan.ts';
import { refusingProject } from './refusal.ts';
import { readsVariables, unseenByAffected } from './unseen-by-affected.ts';

// Anchored on the configuration, because deleting a file that the pattern matches makes every project affected.
export const createNodes: CreateNodesV2 = [
  CONFIG_FILE,
  async (_files, options, { workspaceRoot, nxJsonConfiguration }) => {
    const workspace = new FolderWorkspace(workspaceRoot);
    const { checks, targetName } = await makePlan(workspace, options);
    const outdated = outdatedNx(workspace);
    if (outdated)
      return [[CONFIG_FILE, { projects: { '.verigraph/projects': refusingProject(outdated, targetName) } }]];
    const isUnseen = unseenByAffected(workspace);
    const defaults = reachingDefaults(nxJsonConfiguration, allTargetNames(targetName));
    const mayLoseEdge = defaults.some(({ dependsOn }) => dependsOn);
    const hostNames = defaults.flatMap(({ inputs = [] }) => inputs).flatMap((input) => nameOfInput(input) ?? []);
    const projects = checks.map((check): [string, Omit<ProjectConfiguration, 'root'>] => [
      // No such folder exists, so the project takes no file away from the host's.
      `.verigraph/projects/${checkFileName(check.id)}`,
      {
        name: projectName(check.id),
        tags: [
          'verigraph',
          ...(isUnseen(check) ? ['verigraph:always'] : []),
          ...(readsVariables(check) ? ['verigraph:variables'] : []),
        ],
        targets: targetsOf(check, targetName, mayLoseEdge),
        // Where the host's defaults put `default` or the like in place of our inputs, it then means the same.
        ...(hostNames.length > 0 && { namedInputs: Object.fromEntries(hostNames.map((it) => [it, nxInputs(check)])) }),
      },
    ]);
    return [[CONFIG_FILE, { projects: Object.fromEntries(projects) }]];
  },
];

function targetsOf(check: Check, targetName: TargetNames, mayLoseEdge: boolean): Record<string, TargetConfiguration> {
  const own = targetName(check.kind);
  // The alias has the same inputs, because `nx affected` selects a task by its inputs alone.
  const common = { cache: !check.always && !check.uncached, inputs: nxInputs(check), options: { check: check.id } };
  const main: TargetConfiguration = {
    ...common,
    executor: CHECK_EXECUTOR,
    outputs: [resultPath(check.id), ...(check.outputs ?? [])].map((path) => `{workspaceRoot}/${path}`),
    dependsOn: [
      ...(check.inputs.dependsOn ?? []),
      ...(check.after ?? []).map((id) => ({ projects: [projectName(id)], target: own })),
    ],
    metadata: { description: check.description },
  };
  if (check.onRequest) return { [own]: main };
  // Without its edge the alias runs the check itself, so a cache hit must bring the result back.
  const outputs = mayLoseEdge ? main.outputs : [];
  const alias = { ...common, executor: VERIFY_EXECUTOR, outputs, dependsOn: [{ target: own }] };
  return { [own]: main, [targetName(VERIFY)]: alias };
}
