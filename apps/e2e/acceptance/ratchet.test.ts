import { afterAll, beforeAll, expect, test } from 'vitest';
import { verigraph } from '../support/cli.ts';
import { Folder } from '../../../libs/test-support/folder.ts';

const DEBT = 'export const loose = JSON.parse("1") as any;\n';
const OTHER_DEBT = 'export const other = (value: any) => value;\n';

const project = new Folder();
const doctor = () => verigraph(project, ['verify', '--kind', 'doctor', '--jobs', '1']);

beforeAll(async () => {
  project.write({ 'src/a.ts': DEBT }).commit();
  await verigraph(project, ['baseline', 'init', '--jobs', '1']);
  project.commit();
}, 300_000);
afterAll(() => project.dispose());

test('ST-RATCHET-01 known debt passes, even after it moves', async () => {
  project.write({ 'src/a.ts': '', 'src/b.ts': `\n\n${DEBT}` });
  const { exitCode, all } = await doctor();
  expect([exitCode, all]).toEqual([0, expect.stringContaining('0 new')]);
});

test('ST-RATCHET-02 fixing one finding does not pay for another', async () => {
  project.write({ 'src/a.ts': OTHER_DEBT, 'src/b.ts': '' });
  const { exitCode, all } = await doctor();
  expect([exitCode, all]).toEqual([1, expect.stringContaining('1 new')]);
});

test('ST-RATCHET-03 the guard fails when the baseline grew', async () => {
  const guard = async () => (await verigraph(project, ['baseline', 'guard', '--base', 'main'])).exitCode;
  project.write({ 'src/a.ts': DEBT, 'src/b.ts': OTHER_DEBT });
  expect(await guard()).toBe(0);
  await verigraph(project, ['baseline', 'accept', '--reason', 'on purpose', '--jobs', '1']);
  expect(await guard()).toBe(1);
});
