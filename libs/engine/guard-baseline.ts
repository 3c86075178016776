import { VerigraphError } from '../core/error.ts';
import type { Finding } from '../core/finding.ts';
import { plural } from '../core/plural.ts';
import { growthFindings } from '../ratchet/growth.ts';
import { entriesOf, readBaselineTexts, parseBaselineSet, type BaselineSet } from '../ratchet/baseline-set.ts';
import { pairingContext } from '../ratchet/pairing-context.ts';
import { CommitWorkspace } from '../repo/git/commit-workspace.ts';
import { mergeBase } from '../repo/git/merge-base.ts';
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
  const atBase = new CommitWorkspace(workspace.root, mergeBase(workspace.root, base), { mayFetch: true });
  const now = parseBaselineSet(readBaselineTexts(workspace));
  const before = baselineAt(atBase);
  const ofKinds = await Promise.all(KINDS.map(async (kind) => (await kind.guard?.(workspace, atBase)) ?? []));
  const context = await pairingContext(workspace, KINDS, now ? entriesOf(now) : [], before ? entriesOf(before) : []);
  const findings = [...(before ? growthFindings(before, now, context, allowAccepted) : []), ...ofKinds.flat()];

  const size = (baseline: BaselineSet | undefined): string =>
    plural(baseline ? entriesOf(baseline).length : 0, 'entry', 'entries');
  const summary = before
    ? `The baseline has ${size(now)}, and had ${size(before)} at the merge base with ${base}.`
    : `There was no baseline at the merge base with ${base}, so there are no entries to compare.`;
  return { summary, findings, changed: [] };
}

function baselineAt(atBase: CommitWorkspace): BaselineSet | undefined {
  try {
    atBase.preload(atBase.matchOnDisk([BASELINE_FOLDER]));
    // Mended, so that the change which repairs a bad merge can pass.
    return parseBaselineSet(readBaselineTexts(atBase), { mend: true });
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    throw new VerigraphError(`At the merge base, ${atBase.commit.slice(0, 12)}: ${error.message}`, error.place);
  }
}
