import { existsSync } from 'node:fs';
import type { Workspace } from '../../libs/core/workspace.ts';
import { OUT_FOLDER } from '../../libs/repo/files/paths.ts';
import { writeAtomic } from '../../libs/repo/files/write.ts';

/** Notes that a pass was stored although its inputs changed during the run, so that this checkout never replays it. */
export function markUnreplayable(workspace: Workspace, inputsDigest: string): void {
  writeAtomic(markOf(workspace, inputsDigest), '', { disposable: true });
}

export function isUnreplayable(workspace: Workspace, inputsDigest: string): boolean {
  return existsSync(markOf(workspace, inputsDigest));
}

function markOf(workspace: Workspace, inputsDigest: string): string {
  return workspace.absolute(`${OUT_FOLDER}/unreplayable/${inputsDigest}`);
}
