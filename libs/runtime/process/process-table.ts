import { execaSync } from 'execa';
import { readFileSync, readdirSync } from 'node:fs';

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** The value of the variable that was asked for, when the process started. */
  variable?: string;
}

let recent = { ids: new Set<number>(), until: -1 };

/** The living processes, from /proc on Linux and from `ps` on macOS. Empty on Windows. */
export function processTable(variable: string, skip: ReadonlySet<number> = new Set()): ProcessEntry[] {
  if (process.platform !== 'linux') return fromPs(variable);
  return [...currentProcessIds()].filter((pid) => !skip.has(pid)).flatMap((pid) => fromProc(pid, variable) ?? []);
}

export function currentProcessIds(): Set<number> {
  return new Set(process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : []);
}

/** Like `currentProcessIds`, but cached for a second. That is enough to know which processes were there before a check. */
export function recentProcessIds(): ReadonlySet<number> {
  if (performance.now() > recent.until) recent = { ids: currentProcessIds(), until: performance.now() + 1000 };
  return recent.ids;
}

function fromProc(pid: number, variable: string): ProcessEntry | undefined {
  const stat = readProc(pid, 'stat');
  const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (!state || state === 'Z') return undefined;
  const assignment = readProc(pid, 'environ')
    .split('\0')
    .find((entry) => entry.startsWith(`${variable}=`));
  return { pid, parent: Number(parent), group: Number(group), variable: assignment?.slice(variable.length + 1) };
}

function readProc(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    // The process ended, or is another user's.
    return '';
  }
}

function fromPs(variable: string): ProcessEntry[] {
  const listing = execaSync('ps', ['-xEww', '-o', 'pid=,ppid=,pgid=,state=,command='], { reject: false });
  if (listing.failed) return [];
  const assignment = new RegExp(` ${variable}=(\\S+)`);
  return listing.stdout.split('\n').flatMap((line) => {
    const [pid, parent, group, state] = line.trim().split(/\s+/, 4);
    if (!state || state.startsWith('Z')) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), variable: assignment.exec(line)?.[1] }];
  });
}
