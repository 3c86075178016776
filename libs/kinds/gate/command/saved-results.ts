import { readFileSync } from 'node:fs';
import { digest } from '../../../core/digest.ts';
import { VerigraphError, type ErrorPlace } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import type { ResultFile } from '../../../repo/results/model.ts';
import { savedResultsPath } from '../checks.ts';
import { GateError, type GateErrorCode } from '../error.ts';
import type { ProjectPlan } from '../plan.ts';

const VERSION = 1;

/**
 * What a command's tests reported, without their logs and secrets. The layers judge this and not the runner's own
 * files, which may lie among older reports, and must not reach a shared cache.
 */
interface Saved {
  version: number;
  files?: ResultFile[];
  /** Why the results could not be read. The layers report it, since the command itself did its part. */
  error?: { code: GateErrorCode; message: string; place: ErrorPlace };
}

/** Returns the digest that `loadResults` asks for. */
export async function saveResults(
  workspace: Workspace,
  project: ProjectPlan,
  read: () => Promise<ResultFile[]>,
): Promise<string> {
  const saved: Saved = { version: VERSION };
  try {
    saved.files = (await read()).map((file) => ({ ...file, lines: [...file.lines] }));
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    saved.error = { code: error.code, message: error.message, place: error.place };
  }
  const text = JSON.stringify(saved);
  writeAtomic(workspace.absolute(savedResultsPath(project)), text, { disposable: true });
  return digest(text);
}

export function loadResults(workspace: Workspace, project: ProjectPlan, expectedDigest: string): ResultFile[] {
  const file = savedResultsPath(project);
  const text = workspace.isFile(file) ? readFileSync(workspace.absolute(file), 'utf8') : '';
  // Nx may run the command and the layers in different processes, and another gate can run between them.
  if (digest(text) !== expectedDigest) {
    const advice = 'Run the gate again, while no other one runs in this folder.';
    throw new VerigraphError("The test command's results were replaced or removed after it ran.", { file, advice });
  }
  const { files = [], error } = JSON.parse(text) as Saved;
  if (error) throw new GateError(error.code, error.message, error.place);
  return files;
}
