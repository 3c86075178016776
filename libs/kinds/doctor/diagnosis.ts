import type { Finding } from '../../core/finding.ts';
import type { Survey } from './survey.ts';

/** A statement that is no finding: something is in order, or the check could not tell. */
export interface Remark {
  level: 'ok' | 'info';
  message: string;
}

export interface Diagnosis {
  observations: (Finding | Remark)[];
  /** How many files it examined, by plural label. */
  examined?: Record<string, number>;
}

export type Examine = (survey: Survey) => Diagnosis;

export function ok(message: string): Remark {
  return { level: 'ok', message };
}

export function info(message: string): Remark {
  return { level: 'info', message };
}
