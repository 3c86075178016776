import { groupBy } from '../../core/collections.ts';
import { worstLevel, type JudgedFinding } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import type { Row } from '../../report/rows.ts';
import { ok, type Remark } from './diagnosis.ts';
import type { CheckId } from './rules.ts';

/** One of the nine checks. Its level is the worst among its findings and remarks. */
export interface DoctorRow extends Row {
  id: CheckId;
  stage: number;
  findings: JudgedFinding[];
}

export function isProblem({ level }: Pick<Row, 'level'>): boolean {
  return level === 'warn' || level === 'error';
}

export function checkRow(id: CheckId, stage: number, findings: JudgedFinding[], said: readonly Remark[]): DoctorRow {
  const problems = findings.filter(isProblem).sort((a, b) => Number(b.level === 'error') - Number(a.level === 'error'));
  const known = findings.filter(({ ratchet }) => ratchet === 'known').length;
  const remarks = known > 0 ? [...said, ok(`${plural(known, 'known finding')} in the baseline`)] : said;
  const byRule = [...groupBy(problems, ({ rule }) => rule)];
  const summaries = byRule.map(([rule, ofRule]) =>
    ofRule.length === 1 ? (ofRule[0]?.message.replace(/\.$/, '') ?? '') : `${ofRule.length} findings of ${rule}`,
  );
  const advice = byRule.flatMap(([, [first]]) => first?.advice ?? []).join(' ; ');
  const [first] = problems;
  return {
    id,
    level: worstLevel([...problems, ...remarks]),
    message: [...summaries, ...remarks.map(({ message }) => message)].join('; '),
    ...(advice && { advice }),
    stage,
    ...(first?.file && { file: first.file, line: first.line }),
    findings,
  };
}
