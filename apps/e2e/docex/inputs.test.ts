import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listChecks } from '../../api/verify.ts';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { bash, check, fence, needs, output } from './documents.ts';

test('examples start with the declared files alone: ignored or linked, and with their modes', async () => {
  const project = repository({
    '.gitignore': 'made/',
    'made/tool.sh': 'echo ran',
    'made/skip.log': '',
    'secret.txt': 'linked',
    'README.md':
      needs({ inputs: ['made', '!**/*.log', 'link.txt'] }) +
      bash('find . -type f | sort', 'made/tool.sh', 'cat link.txt', 'echo changed >link.txt') +
      output('./link.txt', './made/tool.sh', 'ran', 'linked') +
      bash('cat secret.txt'),
  });
  chmodSync(project.path('made/tool.sh'), 0o755);
  symlinkSync('secret.txt', project.path('link.txt'));
  const { rows, statuses } = await check(project);
  expect(statuses).toEqual(['pass', 'nonzero-exit']);
  expect(rows[1].advice).toMatch(/^secret\.txt is in the repository.*docex\.inputs/);
  expect(project.read('secret.txt')).toBe('linked');
});

test('only declared variables get through', async () => {
  const page = needs({ env: ['SHOWN'] }) + bash('echo "$SHOWN [$HIDDEN] $TZ"', 'ls -A ~') + output('a b [] UTC');
  const env = { SHOWN: 'a b', HIDDEN: 'x', TZ: 'Asia/Tokyo' };
  expect((await check(folder({ 'README.md': page }), { env })).statuses).toEqual(['pass']);
});

test.each([
  ['an input above the root', needs({ inputs: ['../x'] }), 'inside the repository', 2],
  ['an absolute input', needs({ inputs: ['/etc/hosts'] }), 'inside the repository', 2],
  ['an input that matches nothing', needs({ inputs: ['src/*.c'] }), '"src/*.c" matches no file', undefined],
  ['a link out of the repository', needs({ inputs: ['out'] }), 'leads out of the repository', undefined],
  ['a mistyped key', '---\ntitle: A\ndocex:\n  input: [a]\n---\n', 'Unknown key "docex.input"', 4],
  ['an attempt to switch the sandbox off', needs({ sandbox: 'off' }), 'Unknown key "docex.sandbox"', 2],
  ['broken YAML', '---\ndocex:\n  env: [A\n  session: true\n---\n', 'not valid YAML', 4],
  ['an unknown target', needs({ dependsOn: ['app:pack'] }), '"app:pack" in dependsOn was not found', undefined],
  ['a target that has not run', needs({ dependsOn: ['app:build'] }), '"app:build" has not made', undefined],
])('%s keeps its document from running, and no other', async (_, frontMatter, message, line) => {
  const project = folder({
    'app/project.json': { name: 'app', targets: { build: { outputs: ['{projectRoot}/dist'] } } },
    'README.md': frontMatter + bash('true'),
    'docs/other.md': '---\ntitle: [broken\n---\n' + bash('true'),
  });
  symlinkSync(folder({ file: 'outside' }).path('file'), project.path('out'));
  const { rows, statuses, exitCode } = await check(project);
  expect([statuses, exitCode]).toEqual([['could-not-run', 'pass'], 2]);
  expect([rows[0].file, rows[0].line]).toEqual(['README.md', line]);
  expect(rows[0].message).toContain(message);
});

test('the check declares what the configuration, its overrides and the front matter add up to', async () => {
  const overrides = [
    { files: ['docs/cli'], env: ['MODE'], dependsOn: ['cli:build'] },
    { files: ['README.md'], inputs: ['other'] },
  ];
  const project = folder({
    'verigraph.json': { docex: { inputs: ['a'], exclude: ['docs/drafts'], overrides } },
    'docs/cli/use.md':
      needs({ inputs: ['b/**'] }) +
      fence('py runnable', 'subprocess.run(["git"])') +
      fence('sh runnable', '$ f() { :; }; f; cd a; env A=1 jq . | ./own'),
    'docs/drafts/soon.md': '',
    'README.md': 'Nothing here is runnable.',
  });
  const checks = (await listChecks({ root: project.root })).filter(({ kind }) => kind === 'docex');
  expect(checks.map(({ id }) => id)).toEqual(['docex:README.md', 'docex:docs/cli/use.md']);
  expect(checks[0].inputs.tools).toBeUndefined();
  expect(checks[1].inputs).toMatchObject({
    files: expect.arrayContaining(['docs/cli/use.md', 'verigraph.json']),
    diskGlobs: ['a', 'b/**'],
    env: ['MODE', 'VERIGRAPH_SANDBOX', 'VERIGRAPH_UNTRUSTED'],
    tools: ['node', 'python3', 'sh', 'git', 'env', 'jq', 'bwrap'],
    dependsOn: ['cli:build'],
  });
});

describe.each(['off', 'always'])('with the sandbox %s', (sandbox) => {
  function monorepo(context, page) {
    if (sandbox === 'always') needProgram(context, 'bwrap');
    const project = folder({
      'node_modules/pad/index.js': 'module.exports = (text) => `[${text}]`',
      'packages/hi/package.json': { name: '@demo/hi', main: 'dist/main.js', scripts: { build: 'true' } },
      'packages/hi/dist/main.js': "#!/usr/bin/env node\nconsole.log(require('pad')(require('own')))",
      'packages/hi/node_modules/own/index.js': "module.exports = 'hi'",
      'README.md': page,
    });
    chmodSync(project.path('packages/hi/dist/main.js'), 0o755);
    for (const name of ['@demo', '.bin']) mkdirSync(project.path('node_modules', name));
    symlinkSync('../../packages/hi', project.path('node_modules/@demo/hi'));
    symlinkSync('../@demo/hi/dist/main.js', project.path('node_modules/.bin/hi'));
    return project;
  }
  const uses = fence('js runnable', "import '@demo/hi'") + output('[hi]') + bash('hi') + output('[hi]');

  test.for([{ inputs: ['packages/hi'] }, { dependsOn: ['@demo/hi:build'] }])(
    'a workspace package and its command are the copies that %j declares',
    async (declared, context) => {
      const edit = bash(`echo 'console.log("copy")' >packages/hi/dist/main.js`, `node -e "require('@demo/hi')"`);
      const project = monorepo(context, needs(declared) + uses + edit + output('copy'));
      expect((await check(project, { sandbox })).statuses).toEqual(['pass', 'pass', 'pass']);
    },
  );

  test('an undeclared workspace package is found too, and stays out of the folder', async (context) => {
    const project = monorepo(context, fence('js runnable', "require('pad')") + uses + bash('ls -A') + output());
    expect((await check(project, { sandbox })).statuses).toEqual(Array(4).fill('pass'));
  });
});

test("importing the repository's own code by path says what to declare, and by name just works", async () => {
  const project = folder({
    'package.json': { name: '@shop/cart', exports: { './sum': './src/sum.mjs' } },
    'src/sum.mjs': 'console.log(1);',
    'README.md': fence('ts runnable', "import './src/sum.mjs';") + fence('js runnable', "import '@shop/cart/sum';"),
  });
  expect((await check(project)).rows.map((row) => row.advice)).toEqual([
    expect.stringMatching(/^src\/sum\.mjs is in the repository/),
    undefined,
  ]);
  project.write({ 'verigraph.json': { docex: { inputs: ['package.json', 'src'] } } });
  expect((await check(project)).statuses).toEqual(['pass', 'pass']);
});
