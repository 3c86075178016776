import { VerigraphError } from '../core/error.ts';
import type { Finding } from '../core/finding.ts';
import { plural } from '../core/plural.ts';
import { growthFindings } from '../ratchet/growth.ts';
import { entriesOf, ledgerFiles, parseLedger, type Ledger } from '../ratchet/ledger.ts';
import { filesAt, mergeBase } from '../repo/git/merge-base.ts';
import { BASELINE_FOLDER } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { KINDS } from './registry.ts';

export interface BaselineReport {
  /** One sentence on what was done. */
  summary: string;
  findings: Finding[];
  /** The baseline files that were written or removed. */
  changed: string[];
}

/** Compares the debt in the working tree with that at the merge base. It runs no check. */
export async function guard(workspace: Workspace, base: string, allowAccepted: boolean): Promise<BaselineReport> {
  const commit = mergeBase(workspace.root, base);
  const now = parseLedger(ledgerFiles(workspace));
  const before = ledgerAt(workspace, commit);
  const readAtBase = (path: string): string | undefined =>
    filesAt(workspace.root, commit, path, (found) => found === path).get(path);
  const ofKinds = await Promise.all(KINDS.map(async (kind) => (await kind.guard?.(workspace, readAtBase)) ?? []));
  const findings = [...(before ? growthFindings(before, now, allowAccepted) : []), ...ofKinds.flat()];

  const size = (ledger: Ledger | undefined): string =>
    plural(ledger ? entriesOf(ledger).length : 0, 'entry', 'entries');
  const summary = before
    ? `The baseline has ${size(now)}, and had ${size(before)} at the merge base with ${base}.`
    : `There was no baseline at the merge base with ${base}, so there are no entries to compare.`;
  return { summary, findings, changed: [] };
}

function ledgerAt(workspace: Workspace, commit: string): Ledger | undefined {
  try {
    // Mended, so that the change which repairs a bad merge can pass.
    const files = filesAt(workspace.root, commit, BASELINE_FOLDER, (path) => path.endsWith('.txt'));
    return parseLedger(files, { mend: true });
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    throw new VerigraphError(`At the merge base, ${commit.slice(0, 12)}: ${error.message}`, error.place);
  }
}
