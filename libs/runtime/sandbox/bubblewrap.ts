import { execaSync } from 'execa';
import { existsSync, readFileSync } from 'node:fs';
import type { Sandbox, Unavailable, View } from './sandbox.ts';

// Without --cap-drop, root keeps the power to unmount what hides a folder.
const ISOLATION = '--unshare-all --die-with-parent --new-session --cap-drop ALL'.split(' ');
const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const CONTAINER_MARKS = ['/.dockerenv', '/run/.containerenv', '/var/run/secrets/kubernetes.io'];

/** The sandbox for Linux. `program` is the path of `bwrap`. */
export function bubblewrap(program: string): Sandbox {
  return {
    name: 'bubblewrap',
    canMount: true,
    confine: (view, argv) => [program, ...flagsFor(view), '--', ...argv],
    // Overlays need bubblewrap 0.11, and a kernel and a file system that allow them.
    canOverlay: (folder) => {
      const flags = flagsFor({ cwd: '/', network: false, overlaid: [folder] });
      return !execaSync(program, [...flags, '--', '/bin/sh', '-c', ':'], { reject: false }).failed;
    },
  };
}

/** Tells from bubblewrap's own complaint, and from this machine's settings, what kept it from starting. */
export function explainBubblewrapFailure(complaint: string): Unavailable {
  const failed = `bubblewrap is installed but cannot start (${complaint})`;
  // AppArmor lets the namespace be made, and then denies these two steps inside it.
  if (/RTM_NEWADDR|setting up uid map/.test(complaint) || isRestrictedByAppArmor()) {
    return {
      cause: `${failed}, which is how AppArmor denies it user namespaces, as on Ubuntu 24.04`,
      remedy:
        'Give bwrap an AppArmor profile that allows "userns", or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.',
    };
  }
  if (CONTAINER_MARKS.some((mark) => existsSync(mark))) {
    return {
      cause: `${failed}, because this container forbids the namespaces that it needs`,
      remedy: 'Start the container with the right to make user namespaces (see docs/sandbox.md).',
    };
  }
  return { cause: failed, remedy: 'Check that the kernel allows unprivileged user namespaces (see docs/sandbox.md).' };
}

function isRestrictedByAppArmor(): boolean {
  // A container sees its host's switch, but has restrictions of its own that come first.
  if (!existsSync(APPARMOR_SWITCH) || CONTAINER_MARKS.some((mark) => existsSync(mark))) return false;
  try {
    return readFileSync(APPARMOR_SWITCH, 'utf8').trim() === '1';
  } catch {
    return false;
  }
}

function flagsFor(view: View): string[] {
  const mounts = [
    ...(view.hidden ?? []).map((at) => ({ at, flags: ['--tmpfs', at] })),
    ...(view.readOnly ?? []).map((at) => ({ at, flags: ['--ro-bind-try', at, at] })),
    ...(view.writable ?? []).map(({ source, at = source }) => ({ at, flags: ['--bind', source, at] })),
    ...(view.overlaid ?? []).map((at) => ({ at, flags: ['--overlay-src', at, '--tmp-overlay', at] })),
  ].sort((a, b) => a.at.length - b.at.length);
  return [
    ...ISOLATION,
    ...(view.network ? ['--share-net'] : []),
    ...[view.openDisk ? '--bind' : '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...mounts.flatMap(({ flags }) => flags),
    ...['--chdir', view.cwd],
  ];
}
