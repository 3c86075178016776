import { expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { adoptFences } from '../../api/docex.ts';
import { cleanEnv } from '../support/cli.ts';
import { check, fence, needs } from './documents.ts';

const adopt = (project, { env, ...options } = {}) =>
  adoptFences({ root: project.root, env: cleanEnv(env), ...options });

test('adopt proposes rules where all fences work and labels elsewhere, and writes only when asked', async (context) => {
  needProgram(context, 'bwrap');
  const readme = (label) =>
    fence(`sh${label}`, 'true') +
    fence('sh', 'touch made; false') +
    fence('sh', 'test -e made') +
    fence('js', '1 + 1; //=> 3');
  const config = '{\n  // Ours.\n  "docex": {}\n}\n';
  const project = folder({
    'verigraph.json': config,
    'README.md': readme(''),
    'docs/api/a.md': fence('javascript', '1; //=> 1') + fence('json', '{}') + fence('js', '2') + fence('json', '[]'),
  });
  const { proposal, results, written } = await adopt(project);
  expect(proposal).toEqual({
    labels: [
      { files: ['docs'], language: 'js', label: 'runnable' },
      { language: 'json', label: 'parses' },
    ],
    fences: [{ file: 'README.md', line: 1, label: 'runnable' }],
  });
  expect(results.filter(({ level }) => level === 'warn')).toMatchObject([{ line: 11, expected: '3', actual: '2' }]);
  expect([written, project.read('verigraph.json')]).toEqual([[], config]);

  await adopt(project, { write: true });
  expect([project.read('README.md'), project.read('verigraph.json')]).toEqual([
    readme(' runnable'),
    expect.stringContaining('// Ours.'),
  ]);
  expect((await check(project)).statuses).toEqual([
    'pass',
    ...Array(3).fill('unlabelled'),
    'pass',
    'parsed',
    'pass',
    'parsed',
  ]);
});

test('adopt confines the fences and hides variables, whatever the settings say', async (context) => {
  needProgram(context, 'bwrap');
  const project = folder({ 'verigraph.json': { docex: { sandbox: 'off' } } });
  const page = fence('sh', `cat ${project.path('verigraph.json')}`) + fence('sh', 'test -n "$SHOWN"');
  project.write({ 'README.md': needs({ env: ['SHOWN'], network: true }) + page });
  const { results } = await adopt(project, { env: { SHOWN: '1', VERIGRAPH_SANDBOX: 'off' } });
  expect(results.map(({ status }) => status)).toEqual(['nonzero-exit', 'nonzero-exit']);
});

test('adopt refuses where there is no sandbox', async () => {
  const project = folder({ 'README.md': fence('sh', 'true') });
  await expect(adopt(project, { env: { PATH: project.root } })).rejects.toThrow('A sandbox is required');
});
