import type { Run } from '../core/result.ts';

export interface KindRun extends Pick<Run, 'results' | 'notRun' | 'notAffected'> {
  kind: string;
}

/** The run, split by kind of check. */
export function kindRuns({ results, notRun, notAffected = [] }: Run): KindRun[] {
  const kinds = new Set([
    ...results.map(({ kind }) => kind),
    ...[...notRun.map(({ check }) => check), ...notAffected].map(kindOfCheck),
  ]);
  return [...kinds].map((kind) => ({
    kind,
    results: results.filter((result) => result.kind === kind),
    notRun: notRun.filter(({ check }) => kindOfCheck(check) === kind),
    notAffected: notAffected.filter((check) => kindOfCheck(check) === kind),
  }));
}

export function kindOfCheck(id: string): string {
  return id.split(':', 1)[0] ?? id;
}
