import type { Level } from '../../libs/core/finding.ts';
import type { Result } from '../../libs/core/result.ts';
import { rowOf, type Row } from '../../libs/report/rows.ts';
import { levelOf, type GateDetails, type ProbeStatus } from '../../libs/kinds/probe/index.ts';

/** One fault planted for one gate. A row without `fault` says why the gate as a whole could not be judged. */
export interface ProbeGateRow extends Row {
  gate: string;
  fault?: string;
  /** The fault's number in the manual. */
  number?: number;
  status: ProbeStatus;
  level: Level;
  /** Every miss in this row is in the baseline. */
  accepted?: true;
}

export function gateRows(name: string, { findings, details }: Result): ProbeGateRow[] {
  const faults = (details as GateDetails | undefined)?.faults;
  if (!faults) return findings.map((finding) => ({ ...rowOf(finding), gate: name, status: 'inconclusive' }));
  return faults.map((summary) => {
    const { fault, number, status, message } = summary;
    const own = findings.filter(({ content = '' }) => summary.findings.includes(content));
    const advice = [...new Set(own.flatMap((finding) => finding.advice ?? []))].join('\n');
    const isAccepted = own.length > 0 && own.every(({ ratchet }) => ratchet === 'known');
    const row = { id: `${name}:${fault}`, level: levelOf(summary, findings), message, ...(advice && { advice }) };
    return { ...row, gate: name, fault, number, status, ...(isAccepted && { accepted: true }) };
  });
}
