import { groupBy } from '../../core/collections.ts';
import { worstLevel, type JudgedFinding, type Level } from '../../core/finding.ts';
import { plural } from '../../core/plural.ts';
import type { Result } from '../../core/result.ts';
import { ok, type Remark } from './diagnosis.ts';
import type { CheckId } from './rules.ts';
import { STAGES, checkIdOf } from './stages.ts';

/** One of the nine checks. Its level is the worst among its findings and remarks. */
export interface DoctorRow {
  id: CheckId;
  level: Level;
  message: string;
  advice?: string;
  stage: number;
  file?: string;
  line?: number;
  findings: JudgedFinding[];
}

/** For each check of a stage: its remarks, and which of the stage's findings are its own. */
export type StageDetails = { id: CheckId; remarks: Remark[]; rules: string[]; unreadable: string[] }[];

export function isProblem({ level }: { level: Level }): boolean {
  return level === 'warn' || level === 'error';
}

/** verify-doctor's report always has nine rows, so a stage that could not run gives its error to each of its checks. */
export function doctorRows(results: readonly Result[]): DoctorRow[] {
  return STAGES.flatMap((stage) => {
    const result = results.find(({ check }) => check === checkIdOf(stage));
    // A stage that did not start has no cause of its own to show.
    const cause = result ? results.find(({ check }) => check === result.blockedBy) : results[0];
    const findings = (cause ?? result)?.findings ?? [];
    return stage.checks.map((id) => {
      const own = (result?.details as StageDetails | undefined)?.find((check) => check.id === id);
      const isOwn = ({ rule, file = '' }: JudgedFinding): boolean =>
        !own || (rule === 'unreadable-file' ? own.unreadable.includes(file) : own.rules.includes(rule));
      return checkRow(id, stage.number, findings.filter(isOwn), own?.remarks ?? []);
    });
  });
}

function checkRow(id: CheckId, stage: number, findings: JudgedFinding[], given: readonly Remark[]): DoctorRow {
  const problems = findings.filter(isProblem).sort((a, b) => Number(b.level === 'error') - Number(a.level === 'error'));
  const known = findings.filter(({ ratchet }) => ratchet === 'known');
  const unexamined = known.flatMap(({ unexamined: isUnexamined, file }) => (isUnexamined ? (file ?? []) : []));
  const remarks: Remark[] = [
    ...given,
    ...(known.length > 0 ? [ok(`${plural(known.length, 'known finding')} in the baseline`)] : []),
    ...(unexamined.length > 0 ? [{ level: 'info', message: `not parsed: ${unexamined.join(', ')}` } as const] : []),
  ];
  const byRule = [...groupBy(problems, ({ rule }) => rule)];
  const summaries = byRule.map(([rule, ofRule]) =>
    ofRule.length === 1 ? (ofRule[0]?.message.replace(/\.$/, '') ?? '') : `${ofRule.length} findings of ${rule}`,
  );
  const advice = byRule
    .map(([, [first]]) => first?.advice ?? 'Remove the cause, and run the doctor again.')
    .join(' ; ');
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
