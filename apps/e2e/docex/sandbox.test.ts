import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../../libs/runtime/process/find-program.ts';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { bash, check, fence, needs, output } from './documents.ts';

async function statusesByMode(project, env = {}) {
  const off = await check(project, { env });
  const always = await check(project, { env, sandbox: 'always' });
  return { off: off.statuses, always: always.statuses };
}

test('a block sees neither the home folder nor the rest of the repository, and cannot change its packages', async (context) => {
  needProgram(context, 'bwrap');
  const home = folder({ '.token': 'planted', '.local/share/key': 'planted', '.local/bin/keep': '' });
  symlinkSync(process.execPath, home.path('.local/bin/node'));
  const project = folder({ '.env': 'planted', 'node_modules/a/index.js': '' });
  const attempts = [
    `cat ${home.path('.token')}`,
    `cat ${home.path('.local/share/key')}`,
    `cat ${project.path('.env')}`,
    `touch ${project.path('node_modules/a/index.js')}`,
  ];
  project.write({ 'README.md': [...attempts, `node -e "require('a')"`].map((line) => bash(line)).join('') });
  const env = { HOME: home.root, PATH: `${home.path('.local/bin')}:${process.env.PATH}` };
  expect(await statusesByMode(project, env)).toEqual({
    off: Array(5).fill('pass'),
    always: [...Array(4).fill('nonzero-exit'), 'pass'],
  });
});

test('a server outside is out of reach unless the document asks for the network', async (context) => {
  needProgram(context, 'bwrap');
  const server = createServer((_, response) => response.end('outside')).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const page = fence('js runnable', `await fetch('http://127.0.0.1:${server.address().port}')`);
  const project = folder({ 'README.md': page, 'docs/asks.md': needs({ network: true }) + page });
  expect(await statusesByMode(project)).toEqual({ off: ['pass', 'pass'], always: ['nonzero-exit', 'pass'] });
});

test('a server started in one block answers in a later one, even after a timeout between them', async (context) => {
  needProgram(context, 'bwrap');
  const serve = `http.createServer((_, r) => r.end('inside')).listen(8123, '127.0.0.1', () => fs.writeFileSync('up', ''))`;
  const page = [
    bash(`node -e "${serve}" &`, 'until test -e up; do sleep 0.02; done'),
    fence('bash runnable timeout=0.2', 'sleep 300'),
    fence('js runnable', "console.log(await (await fetch('http://127.0.0.1:8123')).text())"),
    output('inside'),
  ];
  const { statuses } = await check(folder({ 'README.md': page.join('') }), { sandbox: 'always' });
  expect(statuses).toEqual(['pass', 'timeout', 'pass']);
});

test('Python under the home folder imports from .venv, and an editable install is its declared copy', async (context) => {
  needProgram(context, 'bwrap');
  const ask = 'import os, sys; print(os.path.realpath(sys.executable)); print(os.path.dirname(os.__file__))';
  const [program, library] = String(execFileSync(needProgram(context, 'python3'), ['-c', ask])).split('\n');
  const home = folder({ 'python/bin/.keep': '', 'python/lib/.keep': '' });
  copyFileSync(program, home.path('python/bin/python3'));
  symlinkSync(library, home.path('python/lib', library.split('/').at(-1)));
  const uses = fence('python runnable', 'import installed, mine', 'print(installed.A, mine.__file__)');
  const project = folder({
    'src/mine.py': '',
    'README.md': needs({ inputs: ['src'] }) + uses + output('1 <work>/src/mine.py'),
    'docs/undeclared.md': uses,
  });
  execFileSync(home.path('python/bin/python3'), ['-m', 'venv', '--without-pip', project.path('.venv')]);
  const packages = `.venv/lib/${readdirSync(project.path('.venv/lib'))[0]}/site-packages`;
  project.write({ [`${packages}/installed.py`]: 'A = 1', [`${packages}/mine.pth`]: project.path('src') });
  expect(project.read('.venv/pyvenv.cfg')).toContain(home.root);

  // The copied program still loads its shared library from where it was built, which must stay on PATH.
  const env = { HOME: home.root, PATH: `${process.env.PATH}:${program.replace(/\/[^/]+$/, '')}` };
  for (const sandbox of ['off', 'always']) {
    const { rows, statuses } = await check(project, { sandbox, env });
    expect(statuses, rows[0].actual).toEqual(['pass', 'nonzero-exit']);
    expect(rows[1].advice).toContain('src/mine.py is in the repository');
  }
});

test('without bubblewrap, auto says that it fell back, and always and the default refuse', async () => {
  const project = folder({ 'README.md': bash('true') });
  const programs = folder().path('bin');
  mkdirSync(programs);
  symlinkSync(findProgram('bash', process.env.PATH), `${programs}/bash`);
  const auto = await check(project, { sandbox: 'auto', env: { PATH: programs } });
  expect(auto).toMatchObject({ exitCode: 0, warnings: [{ id: 'sandbox-fallback' }] });
  const always = await check(project, { sandbox: 'always', env: { PATH: programs } });
  expect(always).toMatchObject({ exitCode: 2, statuses: ['could-not-run'] });
  const unset = await check(project, { sandbox: undefined, env: { PATH: programs, VERIGRAPH_SANDBOX: '' } });
  expect(unset).toMatchObject({ exitCode: 2, rows: [{ advice: expect.stringContaining('"sandbox": "auto"') }] });
});

test('an untrusted run is always isolated, and refuses requests for the network or variables', async (context) => {
  needProgram(context, 'bwrap');
  const project = folder({
    'docs/a.md': needs({ network: true }) + bash('true'),
    'docs/b.md': needs({ env: ['TOKEN'] }) + bash('true'),
  });
  project.write({ 'docs/c.md': bash(`test ! -e ${project.path('docs')}`) });
  const { rows, statuses } = await check(project, { sandbox: 'off', env: { VERIGRAPH_UNTRUSTED: '1' } });
  expect(statuses).toEqual(['could-not-run', 'could-not-run', 'pass']);
  expect(rows[1].message).toContain('TOKEN');
});
