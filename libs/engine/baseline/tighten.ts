import type { Kind } from '../../core/kind.ts';
import { plural } from '../../core/plural.ts';
import type { Result } from '../../core/result.ts';
import type { Workspace } from '../../core/workspace.ts';
import { removeSpentWaivers } from '../../kinds/review/index.ts';
import { addEntries, entriesOf, type BaselineSet } from '../../ratchet/baseline-set.ts';
import { unexaminedIn } from '../../ratchet/judge.ts';
import { pairingContext } from '../../ratchet/pairing-context.ts';
import { tighten } from '../../ratchet/tighten.ts';
import { BASELINE_FOLDER, WAIVER_FOLDER } from '../../repo/files/paths.ts';
import type { BaselineReport } from '../guard-baseline.ts';
import { KINDS, kindNamed } from '../registry.ts';
import { editBaseline } from './edit.ts';
import { baselinePathOf, debtByPath, failuresToRun, survey, type Scope } from './survey.ts';

/** Also removes the waivers that have been merged. A repository may have those and no baseline. */
export async function tightenBaseline(workspace: Workspace, scope: Scope): Promise<BaselineReport> {
  const hasOnlyWaivers = workspace.isFolder(WAIVER_FOLDER) && !workspace.isFolder(BASELINE_FOLDER);
  const report = hasOnlyWaivers
    ? { summary: 'There is no baseline.', findings: [], changed: [] }
    : await tightenEntries(workspace, scope);
  const spent = (scope.kinds?.includes('review') ?? true) ? await removeSpentWaivers(workspace) : [];
  const removed = spent.length > 0 ? ` Removed ${plural(spent.length, 'spent waiver')}.` : '';
  return { ...report, summary: report.summary + removed, changed: [...report.changed, ...spent] };
}

function tightenEntries(workspace: Workspace, scope: Scope): Promise<BaselineReport> {
  return editBaseline(workspace, { mend: true, signal: scope.signal }, async (baseline) => {
    const results = await survey(workspace, scope, { ratchet: false });
    const before = entriesOf(baseline).length;
    for (const kind of scope.kinds?.map(kindNamed) ?? KINDS) {
      const ofKind = results.filter((result) => result.kind === kind.name);
      await tightenKind(workspace, baseline, kind, ofKind);
    }
    const kept = entriesOf(baseline).length;
    return {
      summary: `Dropped ${plural(before - kept, 'entry', 'entries')}, and kept ${kept}.`,
      findings: failuresToRun(results),
    };
  });
}

async function tightenKind(workspace: Workspace, baseline: BaselineSet, kind: Kind, results: Result[]): Promise<void> {
  const debts = debtByPath(results.filter((result) => result.status !== 'could-not-run'));
  // A check that could not run has fixed nothing, and the debt of a check that is gone may have moved into it.
  const allRan = debts.size === results.length;
  const isJudged = (path: string): boolean =>
    debts.has(path) || (allRan && path.startsWith(`${BASELINE_FOLDER}/${kind.name}/`));
  const recorded = new Map([...baseline.byPath].filter(([path]) => isJudged(path)));
  const [now, before] = [entriesOf({ byPath: debts }), entriesOf({ byPath: recorded })];
  const tightened = tighten(recorded, debts, await pairingContext(workspace, [kind], now, before));

  for (const path of recorded.keys()) baseline.byPath.delete(path);
  for (const [path, kept] of tightened.byPath) baseline.byPath.set(path, kept);

  // A file that one check of the kind could not read was examined by none of them.
  const unreadFiles = results.flatMap(({ findings }) => findings.filter(({ unexamined, file }) => unexamined && file));
  const findingsAt = new Map(results.map((result) => [baselinePathOf(result), result.findings]));
  const dropped = new Set(tightened.dropped);
  for (const [path, { check, entries }] of recorded) {
    const isUnexamined = unexaminedIn([...unreadFiles, ...(findingsAt.get(path) ?? [])]);
    const unexamined = entries.filter((entry) => dropped.has(entry) && isUnexamined(entry));
    addEntries(baseline, path, { check, entries: unexamined });
  }
}
