import type { Level } from '../../../core/finding.ts';
import type { Outcome } from '../../../core/result.ts';
import type { Case, Specs } from '../../../repo/specs/model.ts';
import type { Reason } from '../data.ts';

export const FAILED_CASE = 'gate/failed-case';
export const UNCOVERED_CASE = 'gate/uncovered-case';
export const UNCOVERED_LINK = 'gate/uncovered-link';
export const SKIPPED_CRITERION = 'gate/skipped-criterion';
export const OPEN_ITEM = 'gate/open-checklist-item';

/** A layer's details are all that the verdict needs, and the baseline never touches them. */
export interface Layer<Facts> extends Outcome<Facts & { reasons: Reason[] }> {
  details: Facts & { reasons: Reason[] };
}

/** The level of what only warns, unless the gate is strict. */
export function strictly(strict: boolean): Level {
  return strict ? 'error' : 'warn';
}

/** Only specs that list test cases are expected to have a coverage checklist and a table of criteria. */
export function listsTestCases({ cases }: Specs): boolean {
  return cases.some(({ feature }) => feature.format === 'test-cases');
}

/** In spec-kit and Kiro the case is itself what must hold. In the other formats it is one test of something. */
export function isCriterion({ feature }: Case): boolean {
  return feature.format === 'spec-kit' || feature.format === 'kiro';
}
