import type { Run } from '../../libs/core/result.ts';
import { render, type ReportFormat } from '../../libs/report/formats.ts';

export type { ReportFormat };

/** The text of a report on a run from `verify` or `storedResults`. */
export function renderReport(run: Run, format: ReportFormat): Promise<string> {
  return render(run, format);
}
