// What the last Nx runs knew and results do not hold: the host's projects, and which checks a change did not affect.
// `verigraph report` runs later and without Nx, so the plugin leaves both in a file.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Check } from '../core/check.ts';
import type { Run } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { OUT_FOLDER } from '../repo/files/paths.ts';
import { writeAtomic } from '../repo/files/write.ts';
import { git } from '../repo/git/git.ts';
import { withProjectsAndOwners } from './attribution.ts';
import { filesDigest, inputDigest } from './input-digest.ts';

const RECORD_FILE = `${OUT_FOLDER}/nx.json`;
const RECORD_VERSION = 1;

interface NxRecord {
  /** Project names by folder. They hold while the files that declare projects have this digest. */
  projects?: { digest: string; names: Record<string, string> };
  /** The input digests of the checks that were not affected, by id. They hold at this commit. */
  notAffected?: { commit: string; digests: Record<string, string> };
}

interface NxKnowledge {
  projects?: Record<string, string>;
  notAffected: readonly Check[];
  /** The kinds for which `notAffected` replaces what an earlier run found. */
  judgedKinds: readonly string[];
}

export function saveNxRecord(workspace: Workspace, { projects, notAffected, judgedKinds }: NxKnowledge): void {
  if (!projects && judgedKinds.length === 0) return;
  const record = readRecord(workspace);
  if (projects) record.projects = { digest: projectFilesDigest(workspace), names: projects };
  if (judgedKinds.length > 0) {
    const kept = Object.entries(notAffectedDigests(workspace, record)).filter(
      ([id]) => !judgedKinds.some((kind) => id.startsWith(`${kind}:`)),
    );
    const added = notAffected.map((check) => [check.id, inputDigest(workspace, check)] as const);
    record.notAffected = { commit: headOf(workspace), digests: Object.fromEntries([...kept, ...added]) };
  }
  const text = JSON.stringify({ version: RECORD_VERSION, ...record });
  writeAtomic(workspace.absolute(RECORD_FILE), text, { disposable: true });
}

/** Moves the checks that a change did not affect out of `notRun`, and gives the findings their projects and owners. */
export async function completeRun(workspace: Workspace, checks: readonly Check[], run: Run): Promise<Run> {
  const record = readRecord(workspace);
  const digests = notAffectedDigests(workspace, record);
  const missing = new Set(run.notRun.map(({ check }) => check));
  const notAffected = new Set(
    checks
      .filter(
        (check) => missing.has(check.id) && digests[check.id] && digests[check.id] === inputDigest(workspace, check),
      )
      .map(({ id }) => id),
  );
  const names = nxProjectNames(workspace);
  const findProject = names && ((file: string): string | undefined => projectIn(names, file));
  return {
    ...run,
    results: await withProjectsAndOwners(workspace, run.results, findProject),
    notRun: run.notRun.filter(({ check }) => !notAffected.has(check)),
    ...(notAffected.size > 0 && { notAffected: [...notAffected] }),
  };
}

/** The name of each project in Nx's graph, by folder. Nothing when the projects may have changed since Nx ran. */
export function nxProjectNames(workspace: Workspace): Record<string, string> | undefined {
  const { projects } = readRecord(workspace);
  return projects && projects.digest === projectFilesDigest(workspace) ? projects.names : undefined;
}

function projectIn(names: Record<string, string>, path: string): string | undefined {
  if (Object.hasOwn(names, path)) return names[path];
  return path === posix.dirname(path) ? undefined : projectIn(names, posix.dirname(path));
}

function notAffectedDigests(workspace: Workspace, { notAffected }: NxRecord): Record<string, string> {
  return notAffected && notAffected.commit === headOf(workspace) ? notAffected.digests : {};
}

function projectFilesDigest(workspace: Workspace): string {
  return filesDigest(workspace, workspace.match(['nx.json', '**/{project.json,package.json,go.mod,Cargo.toml}']));
}

function headOf({ root }: Workspace): string {
  return git(root, ['rev-parse', 'HEAD']).stdout.toString().trim();
}

function readRecord(workspace: Workspace): NxRecord {
  try {
    const { version, ...record } = JSON.parse(readFileSync(workspace.absolute(RECORD_FILE), 'utf8')) as {
      version: unknown;
    };
    return version === RECORD_VERSION ? record : {};
  } catch {
    return {};
  }
}
