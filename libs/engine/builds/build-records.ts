// What this checkout remembers about the host's builds. File times alone cannot tell that Nx found a build up to date
// and left its outputs as they were, or that a source was written again with the same content.
import { readFileSync } from 'node:fs';
import type { Workspace } from '../../core/workspace.ts';
import { prepareOutFolder } from '../../repo/files/out-folder.ts';
import { OUT_FOLDER, checkFileName } from '../../repo/files/paths.ts';
import { writeAtomic } from '../../repo/files/write.ts';

const RECORD_VERSION = 1;

export interface BuildRecord {
  /** Written when Nx ran or replayed the target. */
  nx?: {
    /** In milliseconds. */
    endedAt: number;
    outputs: string[];
    /** The folders of its project and of the projects that this one depends on. */
    folders: string[];
  };
  /** Written when a check found the build current. */
  current?: { sourcesDigest: string; outputsDigest: string; writtenAt: number };
}

/** An absent or damaged record is an empty one, and file times then decide. */
export function readBuildRecord(workspace: Workspace, targetId: string): BuildRecord {
  try {
    const { version, ...record } = JSON.parse(readFileSync(pathOf(workspace, targetId), 'utf8')) as {
      version: unknown;
    };
    return version === RECORD_VERSION ? record : {};
  } catch {
    return {};
  }
}

export function writeBuildRecord(workspace: Workspace, targetId: string, record: BuildRecord): void {
  prepareOutFolder(workspace);
  writeAtomic(pathOf(workspace, targetId), JSON.stringify({ version: RECORD_VERSION, ...record }), {
    disposable: true,
  });
}

function pathOf(workspace: Workspace, targetId: string): string {
  return workspace.absolute(`${OUT_FOLDER}/builds/${checkFileName(targetId)}.json`);
}
