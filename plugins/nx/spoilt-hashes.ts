import { existsSync } from 'node:fs';
import { OUT_FOLDER } from '../../libs/repo/files/paths.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { writeAtomic } from '../../libs/repo/files/write.ts';

/** Notes that a pass was stored for inputs that changed under it, so that it is never replayed here. */
export function spoil(workspace: Workspace, inputsDigest: string): void {
  writeAtomic(markOf(workspace, inputsDigest), '', { disposable: true });
}

export function isSpoilt(workspace: Workspace, inputsDigest: string): boolean {
  return existsSync(markOf(workspace, inputsDigest));
}

function markOf(workspace: Workspace, inputsDigest: string): string {
  return workspace.absolute(`${OUT_FOLDER}/spoilt/${inputsDigest}`);
}
