// Without Nx, nothing runs the targets that a check depends on. Running one here would run the repository's own
// commands with no sandbox, so a check refuses to use a build that is older than its sources.
import { VerigraphError } from '../../core/error.ts';
import type { Workspace } from '../../core/workspace.ts';
import { hostTargets, type HostTarget } from '../../repo/projects/host-targets.ts';
import type { ResolvedTarget } from '../dependencies.ts';
import { filesDigest } from '../input-digest.ts';
import { builtFiles, sourcesOf } from './build-files.ts';
import { readBuildRecord, writeBuildRecord, type BuildRecord } from './build-records.ts';
import { changedSource, newestTime } from './changed-source.ts';

/** Finds a target's outputs, and judges whether they are current. With `remember`, it records a current build. */
export function resolveWithoutNx(workspace: Workspace, name: string, remember: boolean): ResolvedTarget {
  const builds = hostTargets(workspace, name).flatMap((target) => {
    const record = readBuildRecord(workspace, target.id);
    const outputs = record.nx?.outputs ?? target.outputs;
    const files = builtFiles(workspace, target, outputs);
    // A target that an Nx plugin infers is in no file, but it leaves its outputs behind.
    const exists = target.isDeclared || record.nx !== undefined || files.some((it) => !workspace.files.includes(it));
    return exists ? [{ target, record, outputs, files }] : [];
  });
  if (builds.length === 0) return { target: name };
  const built = builds.filter(({ files }) => files.length > 0);
  const [outdated] = built.flatMap(
    ({ target, files, record }) => judge(workspace, target, files, record, remember) ?? [],
  );
  const outputs = builds.flatMap((build) => build.outputs);
  return { target: name, outputs, isCurrent: built.length > 0 && !outdated, outdated };
}

function judge(
  workspace: Workspace,
  target: HostTarget,
  outputs: string[],
  { nx, current: last }: BuildRecord,
  remember: boolean,
): VerigraphError | undefined {
  const isOutput = new Set(outputs);
  const sources = sourcesOf(workspace, target, nx?.folders).filter((path) => !isOutput.has(path));
  const current = {
    sourcesDigest: filesDigest(workspace, sources),
    outputsDigest: filesDigest(workspace, outputs),
    writtenAt: newestTime(workspace, outputs),
  };
  const hasSameOutputs = last?.outputsDigest === current.outputsDigest;
  if (!hasSameOutputs || last.sourcesDigest !== current.sourcesDigest) {
    const file = changedSource(workspace, { sources, outputs, confirmedAt: nx?.endedAt });
    // The record also shows what file times miss: a deleted source, or an edit just after the build.
    if (file || (hasSameOutputs && last.writtenAt === current.writtenAt)) return outdatedError(workspace, target, file);
  }
  if (remember) writeBuildRecord(workspace, target.id, { nx, current });
  return undefined;
}

function outdatedError(workspace: Workspace, { id, name, project }: HostTarget, file?: string): VerigraphError {
  const command = workspace.isFile('nx.json') ? `\`nx run ${id}\`` : `the "${name}" script in ${project.folder}`;
  return new VerigraphError(`The output of ${id} is outdated: ${file ?? 'a source file'} changed after it was made.`, {
    file,
    advice: `Run ${command} first. If that writes nothing new, delete the output and run it again.`,
  });
}
