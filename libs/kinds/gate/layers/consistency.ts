import type { Finding } from '../../../core/finding.ts';
import { startOf } from '../../../core/start-of.ts';
import type { InvalidLine } from '../../../repo/results/model.ts';
import type { Case, Specs } from '../../../repo/specs/model.ts';
import type { ResultsData } from '../data.ts';
import type { CaseResults } from '../matching/case-results.ts';

const CAUSES: Record<InvalidLine['reason'], { reason: string; says: string }> = {
  invalid_json: { reason: 'invalid_test_result_json', says: 'is not valid JSON, or was cut short' },
  invalid_status: { reason: 'invalid_test_result_status', says: 'has a "status" other than pass, fail or skip' },
  invalid_record: { reason: 'invalid_test_result_schema', says: 'is not a JSON object' },
  missing_id: { reason: 'invalid_test_result_schema', says: 'has no "id"' },
  missing_status: { reason: 'invalid_test_result_schema', says: 'has no "status"' },
};

/** Whether the results can be trusted: every line is valid, and belongs to an automated case. */
export function judgeConsistency(
  { cases, byId }: Specs,
  { invalid, all, unknownInNames }: CaseResults,
  manualCases: readonly Case[],
): { consistency: ResultsData['consistency']; findings: Finding[] } {
  const unknown = new Map<string, { file: string; line?: number }>();
  const manual = new Map<string, { file: string; line?: number }>();
  for (const { subject, file, line } of all) {
    if (typeof subject === 'string') unknown.set(subject, { file, line });
    else if (subject.manual) manual.set(subject.id, { file, line });
  }
  for (const [id, file] of unknownInNames) unknown.set(id, { file });

  const mismatches = all.length > cases.length - manualCases.length ? ['executed_exceeds_defined'] : [];
  const reasons = [
    ...new Set(invalid.map(({ reason }) => CAUSES[reason].reason)),
    ...(unknown.size > 0 ? ['unknown_test_result_id'] : []),
    ...(manual.size > 0 ? ['manual_test_result_id'] : []),
    ...(mismatches.length > 0 ? ['result_count_mismatch'] : []),
  ];
  const byLowerCase = new Map(unknown.size > 0 ? [...byId.keys()].map((id) => [id.toLowerCase(), id]) : []);
  const findings = [
    ...invalid.map(({ file, line, reason, status }): Finding => {
      const found = reason === 'invalid_status' ? `: "${startOf(status ?? '', 40)}"` : '';
      return {
        rule: 'gate/invalid-result',
        level: 'error',
        message: `This line ${CAUSES[reason].says}${found}.`,
        file,
        line,
      };
    }),
    ...[...unknown].map(([id, place]): Finding => {
      const meant = byLowerCase.get(id.toLowerCase());
      const advice = meant ? `Letter case counts: the specs define ${meant}.` : 'Define the case, or correct the ID.';
      return { rule: 'gate/unknown-result', level: 'error', message: `No spec defines ${id}.`, advice, ...place };
    }),
    ...[...manual].map(([id, place]): Finding => {
      const message = `${id} is marked [manual], yet has a result.`;
      return { rule: 'gate/manual-result', level: 'error', message, advice: 'Remove the mark or the test.', ...place };
    }),
  ];
  const consistency = {
    ok: reasons.length === 0,
    reasons,
    unknown_result_ids: [...unknown.keys()].sort(),
    manual_result_ids: [...manual.keys()].sort(),
    invalid_results: invalid,
    count_mismatches: mismatches,
  };
  return { consistency, findings };
}
