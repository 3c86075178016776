import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { folder, repository } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { listChecks } from '../../api/verify.ts';
import { bash, check, fence, needs, output } from './documents.ts';

function link(project, path, target) {
  mkdirSync(dirname(project.path(path)), { recursive: true });
  symlinkSync(target, project.path(path));
}

const inputsOf = async (project) =>
  (await listChecks({ root: project.root })).find(({ id }) => id === 'docex:README.md').inputs;

/** pnpm's layout: `scales` is built and has a command, `units` is used from its source, and the root links neither. */
function pnpmWorkspace() {
  const project = repository({
    '.gitignore': 'node_modules\ndist\n',
    'pnpm-workspace.yaml': 'packages: [packages/*]',
    'packages/units/package.json': { name: 'units', type: 'module', exports: './index.js' },
    'packages/units/index.js': "export const unit = 'gram';",
    'packages/clocks/package.json': { name: 'clocks', main: 'index.js' },
    'packages/scales/package.json': {
      name: '@shop/scales',
      type: 'module',
      exports: './dist/index.js',
      bin: { weigh: './dist/cli.js' },
      scripts: { build: 'true' },
      dependencies: { units: 'workspace:*', pad: '1' },
    },
    'README.md':
      fence('js runnable', "import { weigh } from '@shop/scales';", "weigh(2); //=> '[2 gram]'") +
      bash('weigh') +
      output('[1 gram]'),
  });
  const store = 'node_modules/.pnpm';
  project.write({
    [`${store}/pad@1/node_modules/pad/package.json`]: { dependencies: { marks: '1' } },
    [`${store}/pad@1/node_modules/pad/index.js`]: "module.exports = (text) => require('marks').join(text)",
    [`${store}/marks@1/node_modules/marks/index.js`]: "module.exports = ['[', ']']",
  });
  link(project, `${store}/pad@1/node_modules/marks`, '../../marks@1/node_modules/marks');
  link(project, 'packages/scales/node_modules/pad', `../../../${store}/pad@1/node_modules/pad`);
  link(project, 'packages/scales/node_modules/units', '../../units');
  return project;
}

const BUILD = {
  'packages/scales/dist/index.js':
    "import pad from 'pad'; import { unit } from 'units'; export const weigh = (n) => pad(`${n} ${unit}`);",
  'packages/scales/dist/cli.js': "#!/usr/bin/env node\nimport { weigh } from './index.js'; console.log(weigh(1));",
};

test.for(['off', 'always'])(
  'with the sandbox %s, a page gets the packages that it imports or calls',
  async (sandbox, context) => {
    if (sandbox === 'always') needProgram(context, 'bwrap');
    const { rows } = await check(pnpmWorkspace().write(BUILD), { sandbox });
    expect(rows).toMatchObject([{ status: 'pass' }, { status: 'pass' }]);
  },
);

test('the page declares those packages and their builds, and no others', async () => {
  const project = pnpmWorkspace();
  const { globs, dependsOnIfPresent } = await inputsOf(project);
  expect([...new Set(globs.map((glob) => glob.split('/')[1]))]).toEqual(['scales', 'units']);
  expect(dependsOnIfPresent).toEqual(['@shop/scales:build']);
  expect((await check(project)).rows).toMatchObject([
    { status: 'could-not-run', message: expect.stringContaining('scales') },
  ]);
});

test('when a package changed and the page did not, the advice names the package before --update', async () => {
  const project = pnpmWorkspace().write({ 'packages/units/index.js': "export const unit = 'ounce';" }).write(BUILD);
  expect((await check(project)).rows[0].advice).toMatch(
    /^units \(packages\/units\) changed, and this page did not.*--update/,
  );
});

test("tsconfig's paths lead to a project's source, and on to the projects that it imports", async () => {
  const paths = Object.fromEntries(
    ['cart', 'sum', 'other'].map((name) => [`@shop/${name}`, [`libs/${name}/src/index.ts`]]),
  );
  const project = folder({
    'tsconfig.base.json': { compilerOptions: { baseUrl: '.', paths } },
    ...Object.fromEntries(
      ['cart', 'sum', 'other'].map((name) => [`libs/${name}/project.json`, { targets: { build: {} } }]),
    ),
    'libs/cart/src/index.ts': "import { sum } from '@shop/sum';\nexport const total: number = sum(1, 2);",
    'libs/sum/src/index.ts': 'export const sum = (a: number, b: number) => a + b;',
    'README.md': fence('js runnable', "import { total } from '@shop/cart';", 'total; //=> 3'),
  });
  expect((await check(project)).rows).toMatchObject([{ status: 'pass' }]);
  const { globs, files, dependsOnIfPresent } = await inputsOf(project);
  expect([[...new Set(globs.map((glob) => glob.split('/')[1]))], dependsOnIfPresent]).toEqual([['cart', 'sum'], []]);
  expect(files).toContain('tsconfig.base.json');
});

test('without a sandbox, no link or command that an example is given leads to the real node_modules', async () => {
  const installed = {
    'node_modules/pad/package.json': '{}',
    'node_modules/pad/cli.sh': '#!/bin/sh\necho changed >"$0"',
    'web/node_modules/scales/index.js': '',
  };
  const changes = [
    'pad',
    'echo changed >../node_modules/pad/package.json',
    'rm -r web/node_modules/scales/* web/node_modules/*',
  ];
  const project = folder({
    ...installed,
    'web/package.json': {},
    'README.md': needs({ inputs: ['web/package.json'] }) + bash(...changes),
  });
  chmodSync(project.path('node_modules/pad/cli.sh'), 0o755);
  link(project, 'node_modules/.bin/pad', '../pad/cli.sh');
  expect((await check(project)).rows).toMatchObject([{ status: 'pass' }]);
  expect(Object.keys(installed).map((path) => project.read(path))).toEqual(Object.values(installed));
});

test('without a sandbox, an example gets a stand-in for the virtual environment', async (context) => {
  const python = needProgram(context, 'python3');
  const site = 'python -c "import sysconfig; print(sysconfig.get_path(\'purelib\'))"';
  const project = folder({ 'README.md': bash('tool', `rm -r "$(${site})"/* "$VIRTUAL_ENV"/bin/*`) + output('1') });
  execFileSync(python, ['-m', 'venv', '--without-pip', project.path('.venv')]);
  const installed = `.venv/lib/${readdirSync(project.path('.venv/lib'))[0]}/site-packages/installed.py`;
  project.write({
    [installed]: 'A = 1',
    '.venv/bin/tool': `#!${project.path('.venv/bin/python')}\nimport installed; print(installed.A)`,
  });
  chmodSync(project.path('.venv/bin/tool'), 0o755);
  expect((await check(project)).rows).toMatchObject([{ status: 'pass' }]);
  expect([project.has(installed), project.has('.venv/bin/tool')]).toEqual([true, true]);
});

test("under Yarn Plug'n'Play, zipped packages and their commands work", async () => {
  const zip = (name, files) =>
    Buffer.from(
      zipSync(
        Object.fromEntries(
          Object.entries(files).map(([path, text]) => [`node_modules/${name}/${path}`, Buffer.from(text)]),
        ),
      ),
    );
  const entry = (packageLocation, needed, linkType = 'HARD') => [
    ['1', { packageLocation, packageDependencies: needed.map((name) => [name, '1']), linkType }],
  ];
  const packageRegistryData = [
    ['shop', entry('./', ['pad'], 'SOFT')],
    ['pad', entry('./.yarn/__virtual__/pad-virtual-1/0/cache/pad.zip/node_modules/pad/', ['marks'])],
    ['marks', entry('./.yarn/cache/marks.zip/node_modules/marks/', [])],
  ];
  const project = folder({
    '.pnp.cjs': `const RAW_RUNTIME_STATE =\n'${JSON.stringify({ packageRegistryData }, null, 2).replaceAll('\n', '\\\n')}';`,
    '.yarn/cache/marks.zip': zip('marks', { 'index.js': "module.exports = ['[', ']']" }),
    '.yarn/cache/pad.zip': zip('pad', {
      'package.json': '{ "bin": { "padded": "cli.js" } }',
      'index.js': "module.exports = (text) => require('marks').join(text)",
      'cli.js': "#!/usr/bin/env node\nconsole.log(require('.')('b'))",
    }),
    'README.md':
      fence('js runnable', "import pad from 'pad';", "pad('a'); //=> '[a]'") + bash('padded') + output('[b]'),
  });
  expect((await check(project)).rows).toMatchObject([{ status: 'pass' }, { status: 'pass' }]);
});
