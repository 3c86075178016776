import type { Outcome } from '../../core/result.ts';
import type { Workspace } from '../../core/workspace.ts';
import { examine, hardened } from './examine.ts';
import type { DoctorSettings } from './settings.ts';
import type { Stage } from './stages.ts';
import { Survey } from './survey.ts';

export function runStage(workspace: Workspace, stage: Stage, { strict, exempt }: DoctorSettings): Outcome {
  const files = workspace.match(stage.inputs.globs, stage.inputs.exclude);
  const survey = new Survey(workspace, files, exempt);
  const examinations = stage.checks.map((id) => examine(id, survey));
  const findings = [...new Set(examinations.flatMap((examination) => examination.findings))];
  const remarks = examinations.flatMap((examination) => examination.remarks.map(({ message }) => message));
  return {
    findings: strict ? findings.map(hardened) : findings,
    examined: Object.assign({}, ...examinations.map(({ examined }) => examined)),
    tables: [
      {
        title: 'Doctor stages',
        layout: 'ladder',
        columns: ['Stage', 'Goal', 'Checks', 'Remarks'],
        rows: [{ cells: [String(stage.number), stage.title, stage.checks.join(', '), remarks.join('; ')] }],
      },
    ],
  };
}
