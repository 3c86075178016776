import { existsSync } from 'node:fs';
import { OUT_FOLDER } from '../../libs/workspace/paths.ts';
import type { Workspace } from '../../libs/workspace/workspace.ts';
import { writeAtomic } from '../../libs/workspace/write.ts';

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
