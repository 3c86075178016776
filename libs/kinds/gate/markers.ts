import { rmSync } from 'node:fs';
import { messageOf } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import { parseJsonc } from '../../repo/settings/jsonc.ts';
import type { Workspace } from '../../core/workspace.ts';
import { writeAtomic } from '../../repo/files/write.ts';

const GUARD_FILES = ['logos/.openlogos-guard', '.openlogos-guard'];
const CHANGES = 'logos/changes';
const VOID_AFTER_FAILURE = ['VERIFY_PASS', 'DEPLOY_DONE', 'SMOKE_PASS', 'SMOKE_FAIL'];

/** Everything that a verdict may write or remove, besides the report. */
export const MARKER_PATTERNS = ['VERIFY_FAIL', ...VOID_AFTER_FAILURE].map((name) => `${CHANGES}/*/${name}`);

/** The folder of the active change, if there is one, or why the guard does not tell. */
type Guard = { folder?: string; problem?: Finding };

/** Takes back an earlier pass. It needs no configuration, so it also works when that is broken. */
export function withdrawPass(workspace: Workspace): void {
  const { folder, problem } = readGuard(workspace);
  // With a damaged guard, any open change may be the active one.
  const markers = problem ? workspace.matchOnDisk([`${CHANGES}/*/VERIFY_PASS`]) : [];
  for (const marker of folder ? [`${folder}/VERIFY_PASS`] : markers) remove(workspace, marker);
}

/** Records the verdict in the active change. Returns a warning when the guard cannot be read. */
export function writeMarkers(workspace: Workspace, passed: boolean): Finding[] {
  const { folder, problem } = readGuard(workspace);
  if (!passed) withdrawPass(workspace);
  if (!folder) return problem ? [problem] : [];
  // In this order, a kill in between leaves both markers or neither, and both read as a failure.
  const marker = `${folder}/${passed ? 'VERIFY_PASS' : 'VERIFY_FAIL'}`;
  if (!workspace.isFile(marker)) writeAtomic(workspace.absolute(marker), '');
  for (const name of passed ? ['VERIFY_FAIL'] : VOID_AFTER_FAILURE) remove(workspace, `${folder}/${name}`);
  return [];
}

function readGuard(workspace: Workspace): Guard {
  const file = GUARD_FILES.find((path) => workspace.isFile(path));
  if (!file) return {};
  const damaged = (cause: string): Guard => ({
    problem: { rule: 'gate/guard', level: 'warn', file, message: `No marker was written. ${cause}` },
  });
  try {
    const { activeChange } = (parseJsonc(workspace.readText(file), file) ?? {}) as { activeChange?: unknown };
    if (typeof activeChange !== 'string' || !/^(?!\.\.?$)[^/\\]+$/.test(activeChange)) {
      return damaged('"activeChange" is not the name of a folder.');
    }
    const folder = `${CHANGES}/${activeChange}`;
    return workspace.isFolder(folder) ? { folder } : {};
  } catch (error) {
    return damaged(messageOf(error));
  }
}

function remove(workspace: Workspace, path: string): void {
  rmSync(workspace.absolute(path), { force: true });
}
