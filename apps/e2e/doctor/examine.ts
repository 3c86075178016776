import { expect } from 'vitest';
import { doctor, recordDoctorTotals } from '../../api/index.ts';
import { folder } from '../../../libs/test-support/folder.ts';

export const SOURCE = { 'src/price.ts': 'export const price = (cents: number): number => cents / 100;\n' };
export const TEST = { 'tests/price.test.ts': "it('prices', () => {});\n" };

/** One check's row. */
export async function rowOf(id, files) {
  const { root } = files.root ? files : folder(files);
  return (await doctor({ root })).results.find((result) => result.id === id);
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
