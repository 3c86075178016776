import { groupBy } from '../../../core/collections.ts';
import type { Table } from '../../../core/result.ts';
import type { TestStatus } from '../../../repo/results/model.ts';
import type { Case, Specs } from '../../../repo/specs/model.ts';
import type { FeatureData } from '../data.ts';
import { linkText } from '../matching/references.ts';

/** By feature, what is proved, failing and untested. Plain lists of test cases need no map while their IDs are unique. */
export function featureMap(
  specs: Specs,
  statusOf: (defined: Case) => TestStatus | undefined,
  prefix: string,
): FeatureData[] {
  const idsRepeat = specs.byId.size < specs.cases.length;
  const mapped = specs.cases.filter(({ feature }) => idsRepeat || feature.format !== 'test-cases');
  return [...groupBy(mapped, ({ feature }) => feature)].map(([{ name, format, file }, cases]) => {
    const groups = groupBy(cases, (defined) => (defined.manual ? 'manual' : (statusOf(defined) ?? 'untested')));
    const idsOf = (state: TestStatus | 'manual'): string[] => (groups.get(state) ?? []).map(({ id }) => id);
    return {
      feature: prefix + name,
      format,
      file,
      proved: idsOf('pass'),
      failing: idsOf('fail'),
      skipped: idsOf('skip'),
      manual: idsOf('manual'),
      untested: (groups.get('untested') ?? []).map((defined) => ({
        id: defined.id,
        text: defined.group ?? defined.text.replace(/^[\s|:]+|[\s|]+$/g, ''),
        link: linkText(specs, defined),
      })),
    };
  });
}

export function featureTable(features: readonly FeatureData[]): Table {
  return {
    title: 'Features',
    columns: ['Feature', 'Proved', 'Failing', 'Skipped', 'Untested', 'Manual'],
    rows: features.map(({ feature, proved, failing, skipped, untested, manual }) => ({
      level: failing.length > 0 ? 'error' : untested.length + skipped.length > 0 ? 'warn' : 'ok',
      cells: [feature, ...[proved, failing, skipped, untested, manual].map(({ length }) => String(length))],
    })),
  };
}
