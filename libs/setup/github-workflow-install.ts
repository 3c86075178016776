import { ACTIONS } from './github-actions.ts';
import { TARBALL_FOLDER, TARBALL_PATTERN } from './own-tarball.ts';
import type { PackageManager, Packages, RepositoryFacts } from './repository-facts.ts';

/** `exec` starts an installed package's command, and never downloads one. */
const MANAGERS: Record<PackageManager, { install: string; frozen: string; exec: string }> = {
  npm: { install: 'npm install', frozen: 'npm ci', exec: 'npx --no --' },
  pnpm: { install: 'pnpm install', frozen: 'pnpm install --frozen-lockfile', exec: 'pnpm exec' },
  'yarn-classic': { install: 'yarn install', frozen: 'yarn install --frozen-lockfile', exec: 'yarn --silent run' },
  yarn: { install: 'yarn install --no-immutable', frozen: 'yarn install --immutable', exec: 'yarn run' },
  bun: { install: 'bun install', frozen: 'bun install --frozen-lockfile', exec: 'bun run --silent' },
};
const NX_WRAPPER = 'node .nx/nxw.js';
// Never by name: verigraph is in no public registry, where the name could be anyone's.
const INSTALL_TARBALL = `npm install --global ./${TARBALL_PATTERN}`;
// The tarball may be committed after `init`. It comes first, since GitHub gives a fork's job no variables.
const INSTALL_TARBALL_OR_VARIABLE = [
  `for tarball in ./${TARBALL_PATTERN}; do if [ -f "$tarball" ]; then VERIGRAPH_PACKAGE=$tarball; fi; done`,
  `npm install --global "\${VERIGRAPH_PACKAGE:?Commit the tarball in ${TARBALL_FOLDER}/, or set this repository variable to its URL}"`,
];
const DEFAULT_NODE = 24;
const DEFAULT_PNPM = 10;
const PNPM_OF_OLD_FORMAT: Record<string, number> = { 5: 7, 6: 8 };

/** How the job's steps start the two programs. */
export function commandsOf({ packages, verigraph, nx }: RepositoryFacts): { verigraph: string; nx: string } {
  const { exec } = MANAGERS[packages?.manager ?? 'npm'];
  const places = { package: `${exec} verigraph`, wrapper: '.nx/installation/node_modules/.bin/verigraph' };
  return {
    verigraph: verigraph === 'absent' || verigraph === 'tarball' ? 'verigraph' : places[verigraph],
    nx: nx?.isWrapper ? NX_WRAPPER : `${exec} nx`,
  };
}

/** From a bare checkout to installed packages. The last step has the id `install`. */
export function installSteps(facts: RepositoryFacts): string[] {
  const { packages } = facts;
  const isAbsent = facts.verigraph === 'absent';
  const commands = [
    ...(packages ? packageCommands(packages) : []),
    ...(facts.nx?.isWrapper ? [`${NX_WRAPPER} --version`] : []),
    ...(facts.verigraph === 'tarball' ? [INSTALL_TARBALL] : []),
    ...(isAbsent ? INSTALL_TARBALL_OR_VARIABLE : []),
  ];
  return [
    ...managerSteps(packages),
    nodeStep(facts),
    `# The review runs your tests. Install here whatever else they and your examples need.
- name: Install
  id: install${isAbsent ? '\n  env:\n    VERIGRAPH_PACKAGE: ${{ vars.VERIGRAPH_PACKAGE }}' : ''}
  run: |
${commands.map((command) => `    ${command}`).join('\n')}`,
  ];
}

function managerSteps(packages: Packages | undefined): string[] {
  if (packages?.manager === 'bun') return [`- uses: ${ACTIONS.setupBun}`];
  if (packages?.manager !== 'pnpm') return [];
  const version = PNPM_OF_OLD_FORMAT[packages.pnpmFormat ?? ''] ?? DEFAULT_PNPM;
  // The action refuses a version of its own beside the one in package.json.
  return [`- uses: ${ACTIONS.setupPnpm}${packages.isPinned ? '' : `\n  with:\n    version: ${version}`}`];
}

function nodeStep({ nodeVersionFile, packages }: RepositoryFacts): string {
  // The action asks the manager for its cache folder, and Yarn may not be there before Corepack is.
  const isCached = packages?.lockfile && ['npm', 'pnpm'].includes(packages.manager);
  return `- uses: ${ACTIONS.setupNode}
  with:
    ${nodeVersionFile ? `node-version-file: ${nodeVersionFile}` : `node-version: ${DEFAULT_NODE}`}
    ${isCached ? `cache: ${packages.manager}` : 'package-manager-cache: false'}`;
}

function packageCommands({ manager, lockfile, isPinned }: Packages): string[] {
  const corepack = manager === 'yarn' && isPinned ? ['npm install --global corepack', 'corepack enable'] : [];
  return [...corepack, lockfile ? MANAGERS[manager].frozen : MANAGERS[manager].install];
}
