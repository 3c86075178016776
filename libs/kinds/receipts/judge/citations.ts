import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readText } from '../../../repo/files/read.ts';
import type { CitationClaim } from '../claims/claim.ts';
import { baseName } from '../language/literals.ts';
import { isSameFile, type Contradiction, type Evidence } from './evidence.ts';
import type { Repository } from './repository.ts';
import { isElsewhere, isInHistory, wasWrittenSomewhere } from './file-history.ts';

export async function judgeCitation(
  { path: cited, line }: CitationClaim,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const { checkout } = evidence;
  const path = evidence.local(cited);
  if (!checkout || isElsewhere(path, evidence) || evidence.wasShown(`${baseName(path)}:${line}`)) return undefined;
  if (linesOf(resolve(checkout.folder, path)) >= line) return undefined;

  const repository = await evidence.repository();
  if (!repository?.root || isInHistory(path, evidence)) return undefined;
  const found = repository.find(path);
  const contradiction = (observed: string): Contradiction => ({
    rule: 'citation',
    message: `Cited ${path}:${line}, which does not exist.`,
    evidence: [`path: ${path}`, `observed: ${observed}`],
  });
  const committed = repository.files
    .filter((file) => isSameFile(file, path))
    .map((file) => repository.ask('cat-file', 'blob', `HEAD:${file}`)?.split('\n').length ?? 0);
  if (committed.some((lines) => lines > line)) return undefined;
  if (found.length > 0) {
    const lines = Math.max(...found.map(linesOf));
    return lines >= line || isFromOutside(path, found, evidence)
      ? undefined
      : contradiction(`the file ends at line ${lines}`);
  }
  return mayBeInRepository(path, repository) &&
    !evidence.wasShown(baseName(path)) &&
    !wasWrittenSomewhere(path, evidence)
    ? contradiction('no such file in the repository')
    : undefined;
}

/** True when a file of the same name was read in another folder. */
function isFromOutside(path: string, found: readonly string[], evidence: Evidence): boolean {
  return evidence.turn.steps.some(
    (step) =>
      step.kind === 'read' && step.path?.startsWith('/') && isSameFile(step.path, path) && !found.includes(step.path),
  );
}

/** True when the path could be a file of this repository, going by its first folder. */
function mayBeInRepository(path: string, repository: Repository): boolean {
  const [top = ''] = path.split('/');
  return top === path || repository.files.some((file) => `/${file}`.includes(`/${top}/`));
}

function linesOf(path: string): number {
  try {
    return readText(path).replace(/\n$/, '').split('\n').length;
  } catch {
    // A file that is there but cannot be read may have any line.
    return existsSync(path) ? Infinity : 0;
  }
}
