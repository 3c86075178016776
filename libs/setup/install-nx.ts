import { execaSync } from 'execa';
import { VerigraphError } from '../core/error.ts';
import type { Workspace } from '../core/workspace.ts';
import { repositoryFacts, type PackageManager } from './repository-facts.ts';
import { installedVersion } from './installed.ts';

const NX = 'nx@24';
const ADD: Record<PackageManager, string> = {
  npm: 'npm install --save-dev',
  pnpm: 'pnpm add --save-dev --ignore-workspace-root-check',
  'yarn-classic': 'yarn add --dev --ignore-workspace-root-check',
  yarn: 'yarn add --dev',
  bun: 'bun add --dev',
};

/** Adds Nx with the repository's own package manager, unless it is there. Returns what the user should know. */
export function installNx(workspace: Workspace): string[] {
  const { packages, nx } = repositoryFacts(workspace);
  if (nx?.isWrapper || installedVersion(workspace, 'nx')) return [];
  if (!packages) return [`There is no package.json. Run \`npm init -y\`, then \`${ADD.npm} ${NX}\`.`];
  const command = `${ADD[packages.manager]} ${NX}`;
  // Its output goes to stderr, so that stdout can hold JSON.
  const { failed } = execaSync(command, {
    cwd: workspace.root,
    env: workspace.env,
    extendEnv: false,
    shell: true,
    stdio: [0, 2, 2],
    reject: false,
  });
  if (!failed) return [`Ran \`${command}\`.`];
  throw new VerigraphError(`The files are written, but \`${command}\` failed.`, { advice: 'Install Nx yourself.' });
}
