import type { Run } from '../../libs/core/result.ts';
import type { Audience } from '../../libs/engine/narrow-run.ts';
import { render, type ReportFormat } from '../../libs/report/formats.ts';
import { openWorkspace } from './run-options.ts';

export type { ReportFormat };

export interface NarrowOptions extends Audience {
  /** Leave out the warnings that were there at the merge base with this branch, and show the change in known debt. */
  base?: string;
}

/** The text of a report on a run from `verify` or `storedResults`. */
export function renderReport(run: Run, format: ReportFormat): Promise<string> {
  return render(run, format);
}

/** The part of a run that concerns one change, project or owner. The verdict stays the same. */
export async function narrowRun(run: Run, { base, project, owner }: NarrowOptions): Promise<Run> {
  const { narrowToAudience, narrowToChange } = await import('../../libs/engine/narrow-run.ts');
  const workspace = openWorkspace({ root: run.root });
  const ofChange = base === undefined ? run : narrowToChange(workspace, run, base);
  return (project ?? owner) === undefined ? ofChange : narrowToAudience(workspace, ofChange, { project, owner });
}
