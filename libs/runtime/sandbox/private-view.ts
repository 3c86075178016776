import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoised } from '../../core/collections.ts';
import type { Environment, Workspace } from '../../core/workspace.ts';
import { isFolder, realPath } from '../../repo/files/disk.ts';
import { isWithin } from '../../repo/files/paths.ts';
import { programNeeds, type HiddenFolders } from './program-needs.ts';
import type { View } from './sandbox.ts';

/** What an example or a card needs from the folders that are otherwise hidden from it. */
export interface Needs {
  network: boolean;
  /** The folders on its PATH. */
  programFolders: readonly string[];
  /** Programs that it is known to start, besides the common interpreters. */
  programs: readonly string[];
  /** Folders of installed packages. */
  packages: readonly string[];
}

type PrivateView = Required<Pick<View, 'network' | 'hidden' | 'readOnly'>>;

// Besides people's files, these hold sockets, which stay usable on a read-only disk and with the network cut.
const PRIVATE_FOLDERS = ['/home', '/root', '/tmp', '/var/tmp', '/run', '/mnt', '/media', '/Users', '/Volumes'];
const TOOLCHAIN_HOMES = { RUSTUP_HOME: '.rustup', VOLTA_HOME: '.volta', ASDF_DATA_DIR: '.asdf' };

const views = new WeakMap<Workspace, Map<string, PrivateView>>();

/** The view for unreviewed code. It hides the home folder and the repository, but for the programs and packages. */
export function privateView(workspace: Workspace, needs: Needs): PrivateView {
  const known = memoised(views, workspace, () => new Map<string, PrivateView>());
  return memoised(known, JSON.stringify(needs), () => computeView(workspace, needs));
}

/** Variables that tell version managers where their toolchains are. They would look under HOME, which is replaced. */
export function toolchainHomes(env: Environment): Record<string, string> {
  const homes = Object.entries(TOOLCHAIN_HOMES).map(
    ([name, folder]) => [name, env[name] ?? join(env.HOME ?? '/', folder)] as const,
  );
  return Object.fromEntries(homes.filter(([, folder]) => existsSync(folder)));
}

function computeView({ root, env }: Workspace, { network, programFolders, programs, packages }: Needs): PrivateView {
  const candidates = [env.HOME, homedir(), root, tmpdir(), ...PRIVATE_FOLDERS];
  const hidden = [...new Set(candidates.flatMap((folder) => realPath(folder) ?? []))].filter(
    (folder) => folder !== '/' && isFolder(folder),
  );
  const folders: HiddenFolders = {
    contain: (path) => hidden.some((folder) => isWithin(folder, path)),
    areRevealedBy: (path) => hidden.some((folder) => isWithin(realPath(path) ?? path, folder)),
  };
  const wanted = [
    ...programFolders,
    ...programNeeds(programFolders, programs, folders),
    ...packages,
    ...Object.values(toolchainHomes(env)),
    ...(network ? ['/etc/resolv.conf'] : []),
  ];
  const shown = [...new Set(wanted)]
    .flatMap((path) => (realPath(path) ? [path, realPath(path) ?? path] : []))
    .filter((path) => folders.contain(path) && !folders.areRevealedBy(path));
  const outermost = shown.filter((path) => !shown.some((other) => other !== path && isWithin(other, path)));
  return { network, hidden, readOnly: [...new Set(outermost)] };
}
