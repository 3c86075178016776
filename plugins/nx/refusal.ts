import type { ProjectConfiguration, TargetConfiguration } from '@nx/devkit';
import { allTargetNames, type TargetNames } from './names.ts';

/** Stands in for all checks on an Nx that cannot be trusted with them. It uses only what every Nx has. */
export function refusingProject(reason: string, targetName: TargetNames): Omit<ProjectConfiguration, 'root'> {
  const target: TargetConfiguration = {
    command: `echo ${reason} Upgrade Nx, or run verigraph verify without it. && exit 2`,
    cache: false,
    inputs: ['{workspaceRoot}/**/*'],
  };
  return {
    // Nx 19 refuses to run a project that has no files, and shows only its name.
    name: 'verigraph-needs-newer-nx',
    tags: ['verigraph', 'verigraph:always'],
    targets: Object.fromEntries(allTargetNames(targetName).map((name) => [name, target])),
  };
}
