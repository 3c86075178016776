import { spawnSync } from 'node:child_process';
import { memoised } from '../../core/collections.ts';
import { findProgram } from '../process/find-program.ts';
import type { Environment } from '../../core/workspace.ts';

export type Bubblewrap = { program: string; unavailable?: undefined } | { unavailable: string };

/** What a command sees. All else is visible and read-only. The longest path wins, so views can nest. */
export interface View {
  cwd: string;
  network: boolean;
  /** Folders replaced by empty ones, whose contents are lost when the sandbox ends. */
  hidden?: readonly string[];
  /** Paths shown again inside hidden folders. Those that do not exist are left out. */
  readOnly?: readonly string[];
  /** Each `source` is shown, writable, at `at` (default: its own path). */
  writable?: readonly { source: string; at?: string }[];
  /** Folders that can be written, though the writes are lost when the sandbox ends. Ask `canOverlay` first. */
  overlaid?: readonly string[];
  /** Leaves the rest of the disk writable. */
  openDisk?: boolean;
}

// Without --cap-drop, root keeps the power to unmount what hides a folder.
const ISOLATION = '--unshare-all --die-with-parent --new-session --cap-drop ALL --ro-bind / / --dev /dev --proc /proc';

const detected = new Map<string, Bubblewrap>();

/** Installed is not enough: many containers and some distributions forbid the namespaces that it needs. */
export function detectBubblewrap(env: Environment): Bubblewrap {
  return memoised(detected, env.PATH ?? '', () => {
    if (process.platform !== 'linux') return { unavailable: 'bubblewrap needs Linux' };
    const program = findProgram('bwrap', env.PATH);
    if (!program) return { unavailable: 'bubblewrap (bwrap) is not installed' };
    const trial = spawnSync(program, [...ISOLATION.split(' '), '/bin/sh', '-c', ':'], { encoding: 'utf8' });
    if (trial.status === 0) return { program };
    return { unavailable: `bubblewrap cannot start here (${trial.error?.message ?? trial.stderr.trim()})` };
  });
}

/** Overlays need bubblewrap 0.11, and a kernel and a file system that allow them. */
export function canOverlay(program: string, folder: string): boolean {
  const [, ...args] = isolate(program, { cwd: '/', network: false, overlaid: [folder] }, ['/bin/sh', '-c', ':']);
  return spawnSync(program, args).status === 0;
}

/** The command line that runs `argv` inside the view. */
export function isolate(program: string, view: View, argv: readonly string[]): [string, ...string[]] {
  const mounts = [
    ...(view.hidden ?? []).map((at) => ({ at, flags: ['--tmpfs', at] })),
    ...(view.readOnly ?? []).map((at) => ({ at, flags: ['--ro-bind-try', at, at] })),
    ...(view.writable ?? []).map(({ source, at = source }) => ({ at, flags: ['--bind', source, at] })),
    ...(view.overlaid ?? []).map((at) => ({ at, flags: ['--overlay-src', at, '--tmp-overlay', at] })),
  ].sort((a, b) => a.at.length - b.at.length);
  return [
    program,
    ...(view.openDisk ? ISOLATION.replace('--ro-bind', '--bind') : ISOLATION).split(' '),
    ...(view.network ? ['--share-net'] : []),
    ...mounts.flatMap(({ flags }) => flags),
    '--chdir',
    view.cwd,
    '--',
    ...argv,
  ];
}
