import { expect } from 'vitest';
import { COULD_NOT_RUN } from '../../../libs/core/error.ts';
import { runStage } from '../../../libs/kinds/doctor/run-stage.ts';
import { STAGES } from '../../../libs/kinds/doctor/stages.ts';
import { readConfig } from '../../../libs/engine/config.ts';
import { FolderWorkspace } from '../../../libs/repo/files/folder-workspace.ts';
import { doctor, recordDoctorTotals } from '../../api/index.ts';
import { folder } from '../../../libs/test-support/folder.ts';

export const SOURCE = { 'src/price.ts': 'export const price = (cents: number): number => cents / 100;\n' };
export const TEST = { 'tests/price.test.ts': "it('prices', () => {});\n" };

/** One check's row. Also proves that the stage, shown only its declared inputs, finds the same. */
export async function rowOf(id, files) {
  const { root } = files.root ? files : folder(files);
  const { results } = await doctor({ root });
  const row = results.find((result) => result.id === id);
  if (row.findings.some(({ rule }) => rule === COULD_NOT_RUN)) return row;
  const workspace = new FolderWorkspace(root);
  const staged = runStage(workspace, STAGES[row.stage], readConfig(workspace).doctor ?? {});
  const direct = new Set(results.filter(({ stage }) => stage === row.stage).flatMap(({ findings }) => findings));
  expect([...direct]).toMatchObject(staged.findings);
  return row;
}

/** The rules of a check's warnings and errors, or its level when it has none. */
export async function verdictOf(id, files) {
  const { level, findings } = await rowOf(id, files);
  const problems = findings.filter((finding) => finding.level === 'warn' || finding.level === 'error');
  for (const problem of problems) {
    expect(problem).toMatchObject({
      file: expect.any(String),
      line: expect.any(Number),
      advice: expect.stringContaining('https://'),
    });
  }
  return problems.map(({ rule }) => rule).join(' ') || level;
}

/** The counts that are not zero. */
export async function countsOf(files) {
  const { results } = await recordDoctorTotals({ root: folder(files).root });
  return Object.fromEntries(results.filter(({ current }) => current).map(({ id, current }) => [id, current]));
}

export const manifest = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });

export const workflow = (...steps) => ({
  '.github/workflows/ci.yml': `on: push\njobs:\n  test:\n    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`,
});
