import { expect, test } from 'vitest';
import { verigraphJson } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

const examine = async (files, ...flags) => verigraphJson(folder(files), ['doctor', '.', ...flags]);
const places = ({ json }, id) =>
  json.results.find((row) => row.id === id).findings.map(({ file, line }) => `${file}:${line}`);

test('ST-DOCTOR-01 an escape hatch is found in code, and not in a comment or a string', async () => {
  const source =
    "// Any caller may pass it as any list.\nexport const text = 'x as any';\nexport const loose = text as any;\n";
  expect(places(await examine({ 'src/a.ts': source }), 'escape-ratchet')).toEqual(['src/a.ts:3']);
});

test('ST-DOCTOR-02 a focused test is an error at its line', async () => {
  const { json, exitCode } = await examine({ 'src/a.test.ts': "\nit.only('adds', () => expect(1).toBe(1));\n" });
  const errors = json.results.flatMap(({ findings = [] }) => findings).filter(({ level }) => level === 'error');
  expect(exitCode).toBe(1);
  expect(errors).toContainEqual(expect.objectContaining({ file: 'src/a.test.ts', line: 2 }));
});

test('ST-DOCTOR-03 a folder with no way to verify work does not pass a strict run', async () => {
  expect((await examine({ 'src/a.ts': 'export const one = 1;\n' }, '--strict')).exitCode).toBe(1);
});
