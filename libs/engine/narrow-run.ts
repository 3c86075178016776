import { VerigraphError } from '../core/error.ts';
import type { JudgedFinding } from '../core/finding.ts';
import { plural } from '../core/plural.ts';
import type { Result, Run } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { entriesOf, parseBaselineSet, readBaselineTexts } from '../ratchet/baseline-set.ts';
import { BASELINE_FOLDER } from '../repo/files/paths.ts';
import { addedSince } from '../repo/git/added-lines.ts';
import { CommitWorkspace } from '../repo/git/commit-workspace.ts';
import { mergeBase } from '../repo/git/merge-base.ts';
import { ownersOf } from '../repo/owners/owners.ts';
import { projectOf, projectsOf } from '../repo/projects/projects.ts';

/**
 * The run as the reviewer of a change needs it: without the warnings that were there before, and with the change in
 * known debt. Every error stays, because a change can break a file that it never touched.
 */
export function narrowToChange(workspace: Workspace, run: Run, base: string): Run {
  const atBase = new CommitWorkspace(workspace.root, mergeBase(workspace.root, base), { mayFetch: true });
  const isAdded = addedSince(atBase, workspace);
  const isWanted = ({ level, file, line, unexamined }: JudgedFinding, { kind }: Result): boolean =>
    level !== 'warn' || kind === 'review' || (file ? isAdded(file, line) : unexamined === true);
  const narrowed = keepFindings(run, isWanted);
  const old = countFindings(run) - countFindings(narrowed);
  const note = `This report leaves out ${plural(old, 'warning')} that the change did not add.`;

  atBase.preload(atBase.matchOnDisk([BASELINE_FOLDER]));
  const [before, after] = [atBase, workspace].map(baselineSize);
  return {
    ...narrowed,
    notes: [...run.notes, ...(old > 0 ? [note] : [])],
    ...(after !== undefined && { baselineSize: { before, after } }),
  };
}

export interface Audience {
  project?: string;
  owner?: string;
}

/** Only the findings of one project or one owner. The verdict stays that of the whole run. */
export function narrowToAudience(workspace: Workspace, run: Run, { project, owner }: Audience): Run {
  const findings = run.results.flatMap((result) => result.findings);
  const projects = [...findings.flatMap((it) => it.project ?? []), ...projectsOf(workspace).map(({ name }) => name)];
  const isOwner = (name: string): boolean => name.toLowerCase() === owner?.toLowerCase();
  // A mistyped name would otherwise give a report with nothing wrong in it.
  if (project !== undefined && !projects.includes(project))
    throw new VerigraphError(`There is no project called "${project}".`, {
      advice: `The projects are: ${[...new Set(projects)].sort().join(', ') || 'none'}.`,
    });
  if (owner !== undefined && !workspace.files.some((file) => ownersOf(workspace, file).some(isOwner)))
    throw new VerigraphError(`CODEOWNERS gives no file to "${owner}".`, {
      advice: 'Spell the owner as CODEOWNERS does, such as @org/team.',
    });

  const isWanted = (finding: Pick<JudgedFinding, 'project' | 'owners'>): boolean =>
    (project === undefined || finding.project === project) && (owner === undefined || !!finding.owners?.some(isOwner));
  const isWantedFile = ({ file }: { file: string }): boolean =>
    isWanted({ project: projectOf(workspace, file)?.name, owners: ownersOf(workspace, file) });
  const results = keepFindings(run, isWanted).results.map((it) => ({ ...it, fixed: it.fixed.filter(isWantedFile) }));
  const audience = [project, owner].filter(Boolean).join(' and ');
  return {
    ...run,
    results,
    notes: [...run.notes, `Only the findings of ${audience} are shown. The verdict covers the whole run.`],
  };
}

function keepFindings(run: Run, isWanted: (finding: JudgedFinding, result: Result) => boolean): Run {
  const results = run.results.map((it) => ({ ...it, findings: it.findings.filter((found) => isWanted(found, it)) }));
  return { ...run, results };
}

function countFindings({ results }: Run): number {
  return results.reduce((sum, { findings }) => sum + findings.length, 0);
}

function baselineSize(workspace: Workspace): number | undefined {
  try {
    const baseline = parseBaselineSet(readBaselineTexts(workspace), { mend: true });
    return baseline && entriesOf(baseline).length;
  } catch (error) {
    // The checks report a damaged baseline, and this report must still be able to show that.
    if (error instanceof VerigraphError) return undefined;
    throw error;
  }
}
