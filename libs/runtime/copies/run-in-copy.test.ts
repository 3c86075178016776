import { readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { needProgram } from '../../test-support/programs.ts';
import { detectSandbox } from '../sandbox/detect.ts';
import { runInCopy } from './run-in-copy.ts';
import { snapshot } from './snapshot.ts';

const ABSENT = detectSandbox({ PATH: '' });
const project = () => folder({ 'src/a.txt': 'one', 'out/old.xml': 'old', 'node_modules/dep/index.js': 'dep' });

async function run(root, script, { env, ...policy } = {}) {
  const parent = folder();
  const outcome = await runInCopy(
    { argv: ['/bin/sh', '-c', script], cwd: root.root, env: { ...process.env, ...env }, owner: 'run-in-copy-test' },
    {
      mode: 'always',
      detection: detectSandbox(process.env),
      parent: () => parent.root,
      allowed: ['out/*.xml'],
      protect: true,
      ...policy,
    },
  );
  expect(readdirSync(parent.root)).toEqual([]);
  return outcome;
}

describe('under bubblewrap', () => {
  test('allowed files come back, and caches are dropped without complaint', async (context) => {
    needProgram(context, 'bwrap');
    const root = project();
    const script = `cat node_modules/dep/index.js > out/new.xml; rm out/old.xml
      mkdir node_modules/.cache __pycache__ coverage; touch __pycache__/a.pyc coverage/a`;
    const outcome = await run(root, script, { disposable: ['coverage'] });
    expect(outcome).toMatchObject({ status: 'pass', method: 'bubblewrap', result: { exitCode: 0 } });
    expect(root.read('out/new.xml')).toBe('dep');
    expect(['out/old.xml', 'node_modules/.cache', '__pycache__', 'coverage'].filter((p) => root.has(p))).toEqual([]);
  });

  test.for([
    ['a new file', 'touch stray'],
    ['a deletion', 'rm src/a.txt'],
    ['a write by absolute path', 'echo two > "$PROJECT/src/a.txt"'],
    [
      'an edit that keeps size and time',
      'cp -p src/a.txt out/t.xml; printf two > src/a.txt; touch -r out/t.xml src/a.txt',
    ],
    ['a link in place of a result', 'ln -sf ../src/a.txt out/old.xml'],
  ])('%s fails, and the project is untouched', async ([, script], context) => {
    needProgram(context, 'bwrap');
    const root = project();
    const before = snapshot(root.root);
    const outcome = await run(root, `echo new > out/new.xml; ${script}`, { env: { PROJECT: root.root } });
    expect(outcome.status).toBe('fail');
    expect(outcome.problems[0].message).toContain('outside the allow-list');
    expect(snapshot(root.root)).toEqual(before);
  });

  test('the rest of the disk is writable, unless the run is untrusted', async (context) => {
    needProgram(context, 'bwrap');
    const other = folder();
    await run(project(), `touch ${other.path('trusted')}`);
    await run(project(), `touch ${other.path('untrusted')}`, { env: { VERIGRAPH_UNTRUSTED: '1' } });
    expect(readdirSync(other.root)).toEqual(['trusted']);
  });
});

describe('without bubblewrap', () => {
  test('always refuses to run', async () => {
    const outcome = await run(project(), 'true', { detection: ABSENT });
    expect(outcome).toMatchObject({ status: 'fail', method: 'none' });
    expect(outcome.result).toBeUndefined();
  });

  test('auto runs in a copy, says so, and drops stray writes', async () => {
    const root = project();
    const outcome = await run(root, 'echo new > out/new.xml; touch stray', { mode: 'auto', detection: ABSENT });
    expect(outcome).toMatchObject({ status: 'warn', method: 'copy' });
    expect(outcome.problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('a copy with a write audit'),
      expect.stringContaining('stray'),
    ]);
    expect([root.has('out/new.xml'), root.has('stray')]).toEqual([true, false]);
  });

  test('with protection off, the copy stays and the audit goes', async () => {
    const root = project();
    const outcome = await run(root, 'touch stray', { detection: ABSENT, protect: false });
    expect(outcome).toMatchObject({ status: 'pass', method: 'copy' });
    expect(root.has('stray')).toBe(false);
  });
});

test.for([
  ['auto', 'warn', true],
  ['always', 'fail', false],
])('with a link out of the project, %s gives %s', async ([mode, status, ran]) => {
  const root = project();
  symlinkSync(folder().root, root.path('shared'));
  expect(await run(root, 'touch ran', { mode, protect: false })).toMatchObject({ status, method: 'none' });
  expect(root.has('ran')).toBe(ran);
});
