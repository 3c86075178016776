import type { Finding } from '../../../core/finding.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { newlyLeftOut } from './left-out.ts';
import { newExemptions } from './new-exemptions.ts';
import { guardTotals } from './totals.ts';

/** The ways in which a change can hide debt from the doctor without touching `.verigraph/baseline`. */
export async function guardDoctor(
  workspace: Workspace,
  base: Workspace,
  changed?: ReadonlySet<string>,
): Promise<Finding[]> {
  return [
    ...(await guardTotals(workspace, base)),
    ...newExemptions(workspace, base),
    ...newlyLeftOut(workspace, base, changed),
  ];
}
