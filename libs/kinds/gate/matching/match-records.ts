import type { CaseRecord, ResultFile } from '../../../repo/results/model.ts';
import type { CaseIds } from '../../../repo/specs/case-ids.ts';
import type { Case, Specs } from '../../../repo/specs/model.ts';
import { afterRerun, type CaseResults } from './case-results.ts';
import type { CaseChooser } from './choose-case.ts';
import { noteAmbiguity } from './problems.ts';

/** Adds the lines of a JSONL file. A line's ID may start with its feature, as in `001-cart/FR-001`. */
export function matchRecords(
  { file, records, invalid }: ResultFile,
  { specs, ids, chooser }: { specs: Specs; ids: CaseIds; chooser: CaseChooser },
  results: CaseResults,
): void {
  const settled = new Map<Case | string, CaseRecord>();
  const settle = (subject: Case | string, record: CaseRecord): void => {
    const earlier = settled.get(subject);
    settled.set(subject, earlier ? afterRerun(earlier, record) : record);
  };
  for (const record of records) {
    const written = ids.normalise(record.id);
    const exact = specs.byId.get(written);
    const id = exact ? written : written.slice(written.lastIndexOf('/') + 1);
    const candidates = exact ?? specs.byId.get(id);
    if (!candidates || (exact?.length === 1 && !record.scope)) {
      settle(candidates?.[0] ?? written, record);
      continue;
    }
    const scope = exact ? record.scope : written.slice(0, -id.length - 1);
    const [statements, containers] = scope ? [[`Feature: ${scope}`], [scope]] : [[], []];
    const isPath = scope?.includes('/') || scope?.includes('.');
    const place = { statements: isPath ? containers : statements, containers, paths: [...containers, file], name: '' };
    const { cases, isClear } = chooser.choose({ id, candidates, text: written }, () => place);
    if (isClear) for (const defined of cases) settle(defined, record);
    else noteAmbiguity(results, specs, cases, { name: written, file, line: record.line });
    if (!isClear && record.status === 'fail')
      results.otherFailures.push({ name: written, error: record.error ?? '', file });
  }
  for (const [subject, { status, error, line }] of settled) {
    results.add({ subject, status, hasPass: status === 'pass', error, file, line });
  }
  for (const line of invalid) results.invalid.push(line);
}
