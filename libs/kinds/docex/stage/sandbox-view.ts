import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { View } from '../../../runtime/sandbox/bubblewrap.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';
import type { Places } from './environment.ts';
import { perWorkspace } from './per-workspace.ts';
import { programNeeds, type Secrets } from './program-needs.ts';

export interface Exposure {
  network: boolean;
  programFolders: readonly string[];
  virtualEnvironment?: string;
  /** The programs of the document's languages. */
  interpreters: readonly string[];
  /** Folders of installed packages and toolchains. */
  packages: readonly string[];
}

// Besides people's files, these hold sockets, which a read-only mount and a cut network leave usable.
const PRIVATE_FOLDERS = ['/home', '/root', '/tmp', '/var/tmp', '/run', '/mnt', '/media'];

type Mounts = Required<Pick<View, 'hidden' | 'readOnly'>>;

export function sandboxView(workspace: Workspace, { scratch, control, work }: Places, exposure: Exposure): View {
  const { hidden, readOnly } = mountsFor(workspace, exposure);
  return {
    cwd: work,
    network: exposure.network,
    hidden,
    // The scripts and FIFOs are also used from outside, so an example must not be able to swap them.
    readOnly: [...readOnly, control],
    writable: [{ source: scratch }],
  };
}

const mountsFor = perWorkspace((workspace: Workspace, exposure: Exposure): Mounts => {
  const { network, programFolders, virtualEnvironment, interpreters, packages } = exposure;
  const candidates = [workspace.env.HOME, homedir(), workspace.root, tmpdir(), ...PRIVATE_FOLDERS];
  const hidden = [...new Set(candidates.flatMap((folder) => realPath(folder) ?? []))].filter(
    (folder) => folder !== '/' && workspace.isFolder(folder),
  );
  const secrets: Secrets = {
    hides: (path) => hidden.some((folder) => isWithin(folder, path)),
    revealedBy: (path) => hidden.some((folder) => isWithin(realPath(path) ?? path, folder)),
  };
  const environment = virtualEnvironment ? [virtualEnvironment] : [];
  const searchPath = [...environment.map((folder) => join(folder, 'bin')), ...programFolders];
  const wanted = [
    ...programFolders,
    ...programNeeds(searchPath, interpreters, secrets),
    ...environment,
    ...packages,
    ...(network ? ['/etc/resolv.conf'] : []),
  ];
  const shown = [...new Set(wanted)]
    .flatMap((path) => (realPath(path) ? [path, realPath(path) ?? path] : []))
    .filter((path) => secrets.hides(path) && !secrets.revealedBy(path));
  const readOnly = [...new Set(shown)].filter(
    (path) => !shown.some((other) => other !== path && isWithin(other, path)),
  );
  return { hidden, readOnly };
});
