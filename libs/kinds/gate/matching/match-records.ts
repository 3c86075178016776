import type { CaseRecord, ResultFile } from '../../../repo/results/model.ts';
import type { CaseIds } from '../../../repo/specs/case-ids.ts';
import { casesWithId, type Case, type Specs } from '../../../repo/specs/model.ts';
import { CaseResults } from './case-results.ts';
import type { CaseChooser } from './choose-case.ts';
import { noteAmbiguity } from './problems.ts';

/** Adds the lines of a JSONL file. A line's ID may start with its feature, as in `001-cart/FR-001`. */
export function matchRecords(
  { file, lines }: ResultFile,
  { specs, ids, chooser }: { specs: Specs; ids: CaseIds; chooser: CaseChooser },
  results: CaseResults,
): void {
  // The file's own reruns are settled before it meets the other files.
  const own = results.all.length === 0 ? results : new CaseResults();
  const settle = (subject: Case | string, { status, error, line, timestamp }: CaseRecord): void =>
    own.addRerun({ subject, status, hasPass: status === 'pass', error, file, line }, timestamp);
  for (const record of lines) {
    if ('reason' in record) {
      results.invalid.push(record);
      continue;
    }
    const written = ids.normalise(record.id);
    const exact = specs.byId.get(written);
    const id = exact ? written : written.slice(written.lastIndexOf('/') + 1);
    const candidates = exact && !exact.namesakes && !record.scope ? [] : casesWithId(specs, id);
    if (candidates.length === 0) {
      settle(exact ?? written, record);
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
  for (const result of own === results ? [] : own.all) results.add(result);
}
