import type { DoctorRow, TotalsRow } from '../../libs/kinds/doctor/index.ts';
import type { Envelope } from '../../libs/report/rows.ts';
import type { DoctorReport } from './run-doctor.ts';
import { openWorkspace, type RootOptions } from './run-options.ts';

export type { DoctorReport, DoctorRow, TotalsRow };

export interface DoctorOptions extends RootOptions {
  /** Treat every warning as an error. Default: the `strict` setting. */
  strict?: boolean;
}

/** Runs the nine checks and applies the baseline. It writes nothing, and runs none of the repository's code. */
export async function doctor(options: DoctorOptions = {}): Promise<DoctorReport> {
  const { doctorReport } = await import('./run-doctor.ts');
  return doctorReport(openWorkspace(options), options.strict);
}

/** Writes today's counts to `.verify-baseline.json`. A refusal is an `error` in the last row. */
export async function recordDoctorTotals(options: RootOptions = {}): Promise<Envelope<TotalsRow>> {
  const { totalsReport } = await import('./run-doctor.ts');
  return totalsReport(openWorkspace(options));
}
