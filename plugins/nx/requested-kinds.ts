import type { Workspace } from '../../libs/core/workspace.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { matcher } from '../../libs/repo/files/matcher.ts';
import { isAskedFor } from './command-line.ts';
import { targetsThatHostDependsOn } from './create-dependencies.ts';
import { PROJECT_PREFIX, VERIFY, type TargetNames } from './names.ts';

/** The kinds of check that the command line asks for. */
export function askedKinds(targetName: TargetNames, argv: readonly string[]): string[] {
  return kindsWhere((target) => isAskedFor(target, argv), targetName);
}

/** The kinds of check that this run may reach, also through a target of the host. A miss here costs only cache hits. */
export function reachableKinds(workspace: Workspace, targetName: TargetNames, argv: readonly string[]): string[] {
  const edges = targetsThatHostDependsOn(workspace);
  if (!edges || argv.some((word) => word.startsWith(PROJECT_PREFIX))) return kindsWhere(() => true, targetName);
  const isDependedOn = matcher(edges);
  return kindsWhere((target) => isAskedFor(target, argv) || isDependedOn(target), targetName);
}

function kindsWhere(isWanted: (target: string) => boolean, targetName: TargetNames): string[] {
  return KINDS.map(({ name }) => name).filter((kind) => [kind, VERIFY].map(targetName).some(isWanted));
}
