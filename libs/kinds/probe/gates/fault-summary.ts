import { worstLevel, type Finding, type Level } from '../../../core/finding.ts';

export type ProbeStatus = 'caught' | 'missed' | 'false-alarm' | 'inconclusive' | 'void' | 'not-applicable';

/** What one gate did with one kind of fault, over all the places where it was planted. */
export interface FaultSummary {
  fault: string;
  number: number;
  title: string;
  status: ProbeStatus;
  message: string;
  /** The `content` of each of its findings, which the ratchet may yet raise or lower. */
  findings: string[];
}

export interface GateDetails {
  faults: FaultSummary[];
}

/** The level of a fault's row, from its findings. */
export function levelOf({ status, findings: own }: FaultSummary, findings: readonly Finding[]): Level {
  return status === 'not-applicable'
    ? 'info'
    : worstLevel(findings.filter(({ content = '' }) => own.includes(content)));
}
