import type { Finding } from '../../core/finding.ts';
import type { Survey } from './survey.ts';

/** What a check says besides its findings: what is in order, or what it could not tell. */
export interface Remark {
  level: 'ok' | 'info';
  message: string;
}

export interface Diagnosis {
  says: (Finding | Remark)[];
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
