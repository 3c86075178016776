import { VerigraphError } from '../core/error.ts';
import type { Finding } from '../core/finding.ts';
import type { Kind } from '../core/kind.ts';
import { plural } from '../core/plural.ts';
import { growthFindings } from '../ratchet/growth.ts';
import { entriesOf, readBaselineTexts, parseBaselineSet, type BaselineSet } from '../ratchet/baseline-set.ts';
import { pairingContext } from '../ratchet/pairing-context.ts';
import type { CommitWorkspace } from '../repo/git/commit-workspace.ts';
import { BASELINE_FOLDER } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';

export interface BaselineReport {
  /** One sentence on what was done. */
  summary: string;
  findings: Finding[];
  /** The baseline files that were written or removed. */
  changed: string[];
}

interface Comparison {
  allowAccepted?: boolean;
  /** What the summary calls the base. */
  base?: string;
  /** The files that differ, where the caller knows them. The kinds then need not read the others. */
  changed?: ReadonlySet<string>;
}

/** Compares the debt in the working tree with that at the merge base. It runs no check. */
export async function compareWithBase(
  atBase: CommitWorkspace,
  workspace: Workspace,
  kinds: readonly Kind[],
  { allowAccepted = false, base = atBase.commit, changed }: Comparison,
): Promise<BaselineReport> {
  const now = parseBaselineSet(readBaselineTexts(workspace));
  const before = baselineAt(atBase);
  const ofKinds = await Promise.all(kinds.map(async (kind) => (await kind.guard?.(workspace, atBase, changed)) ?? []));
  const context = await pairingContext(workspace, kinds, now ? entriesOf(now) : [], before ? entriesOf(before) : []);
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
