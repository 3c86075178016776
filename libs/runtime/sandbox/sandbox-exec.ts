import { dirname } from 'node:path';
import { realPath } from '../../repo/files/disk.ts';
import type { Sandbox, View } from './sandbox.ts';

// Each of these would let a command ask a program outside the sandbox to act for it.
const NO_OUTSIDE_HELP = `(deny appleevent-send lsopen job-creation user-preference-write)
(deny mach-lookup (global-name "com.apple.pasteboard.1") (global-name "com.apple.coreservices.launchservicesd"))
(deny signal)
(allow signal (target same-sandbox))`;

// Writing to a pipe or a terminal changes no file.
const WRITABLE_DEVICES = `(allow file-write-data (vnode-type FIFO))
(allow file-write* (regex #"^/dev/(null|zero|stdout|stderr|dtracehelper|ptmx|ttys[0-9]+|fd/[0-9]+)$"))`;

// macOS has no private loopback, so an example that starts a server uses the machine's own.
const LOOPBACK = `(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))`;
const INTERNET = `(allow network-bind network-inbound (local ip "*:*"))
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))`;

const IN_FOLDER = ['/bin/sh', '-c', 'cd "$1" && shift && exec "$@"', 'sh'];

/** The sandbox for macOS. It allows or denies each path where it is, and cannot show a folder at another path. */
export function sandboxExec(program: string): Sandbox {
  return {
    name: 'sandbox-exec',
    canMount: false,
    canOverlay: () => false,
    confine: (view, argv) => [program, ...flagsFor(view), ...IN_FOLDER, view.cwd, ...argv],
  };
}

/** In a profile the last rule that matches wins. Paths are passed as parameters, so that none needs quoting. */
function flagsFor({ network, openDisk, hidden = [], readOnly = [], writable = [] }: View): string[] {
  const paths: string[] = [];
  const parameter = (path: string): string => `(param "PATH${paths.push(path) - 1}")`;
  const entries = [
    ...hidden.map((path) => ({ path, allow: '', deny: 'file-read* file-write*' })),
    ...readOnly.map((path) => ({ path, allow: 'file-read*', deny: 'file-write*' })),
    ...writable.map(({ source }) => ({ path: source, allow: 'file-read* file-write* network*', deny: '' })),
  ]
    .map((entry) => ({ ...entry, path: realPath(entry.path) ?? entry.path }))
    .sort((a, b) => a.path.length - b.path.length);
  const pathRules = entries.flatMap(({ path, allow, deny }) => {
    const filter = `(subpath ${parameter(path)})`;
    return [...(deny ? [`(deny ${deny} ${filter})`] : []), ...(allow ? [`(allow ${allow} ${filter})`] : [])];
  });
  // Programs look at every folder above a file when they resolve its path.
  const above = new Set(entries.filter(({ allow }) => allow).flatMap(({ path }) => foldersAbove(path)));
  const profile = [
    '(version 1)',
    '(allow default)',
    ...(openDisk ? [] : [NO_OUTSIDE_HELP, '(deny file-write*)']),
    ...(openDisk && network ? [] : ['(deny network*)', network ? INTERNET : LOOPBACK]),
    ...pathRules,
    ...[...above].map((folder) => `(allow file-read-metadata (literal ${parameter(folder)}))`),
    WRITABLE_DEVICES,
  ];
  return [...paths.flatMap((path, index) => ['-D', `PATH${index}=${path}`]), '-p', profile.join('\n')];
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
