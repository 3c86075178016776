import { chmodSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { PROJECT_ROOT } from '../support/cli.ts';
import { RIGHT, WRONG, example } from '../support/documents.ts';
import { nxWorkspace, sharedStory } from '../support/nx.ts';
import { nxWithReport, task } from './host.ts';

const docex = (host, env = {}) => nxWithReport(host, ['run-many', '-t', 'docex'], env);
const reads = (path, needs = { inputs: [path] }) => example(`cat '${path}'`, 'right', needs);
const IGNORE = 'node_modules\n.nx\n.verigraph/out\nhidden\ndist\n';
const NEGATING = { inputs: ['docs/negated', '!**/*.md'] };

/** A project whose build is a shell script, and a document that runs a command after it. */
const built = (name, script, command, { outputs = [`{workspaceRoot}/dist/${name}`], inputs = [] } = {}) => ({
  [`${name}/project.json`]: { name, targets: { build: { command: `sh ${name}/build.sh`, outputs } } },
  [`${name}/build.sh`]: buildScript(name, script),
  [`docs/${name}.md`]: example(command, 'right', { dependsOn: [`${name}:build`], inputs }),
});
const buildScript = (name, script) => `rm -rf dist/${name}; mkdir -p dist/${name}; cd dist/${name}; ${script}\n`;

/** Each case has a document of its own, which passes until the change is made. */
const FILE_CASES = {
  'an input that git ignores': {
    document: 'docs/ignored.md',
    files: { 'hidden/a': 'right\n', 'docs/ignored.md': reads('hidden/a') },
    change: { 'hidden/a': 'wrong\n' },
  },
  'a document that .nxignore hides': {
    document: 'docs/unlisted/a.md',
    files: { '.nxignore': 'docs/unlisted\n', 'docs/unlisted/a.md': RIGHT },
    change: { 'docs/unlisted/a.md': WRONG },
  },
  'an input under a linked folder': {
    document: 'docs/folder-link.md',
    files: { 'real/a': 'right\n', 'docs/folder-link.md': reads('link/a', { inputs: ['link'] }) },
    prepare: (host) => symlinkSync('real', host.path('link')),
    change: { 'real/a': 'wrong\n' },
  },
  'a document that is tracked and matches .gitignore': {
    document: 'docs/tracked.md',
    files: { 'docs/tracked.md': RIGHT },
    prepare: (host) => host.write({ 'docs/.gitignore': 'tracked.md\n' }),
    change: { 'docs/tracked.md': WRONG },
  },
  'the target of a linked document': {
    document: 'docs/linked.md',
    files: { 'pages/a.txt': RIGHT },
    prepare: (host) => symlinkSync('../pages/a.txt', host.path('docs/linked.md')),
    change: { 'pages/a.txt': WRONG },
  },
  'the mode of an input': {
    document: 'docs/mode.md',
    files: { tool: '#!/bin/sh\necho right\n', 'docs/mode.md': example('./tool', 'right', { inputs: ['tool'] }) },
    prepare: (host) => chmodSync(host.path('tool'), 0o755),
    change: (host) => chmodSync(host.path('tool'), 0o644),
  },
  'an input whose name holds glob characters': {
    document: 'docs/glob.md',
    files: { 'data/[x]/a': 'right\n', 'docs/glob.md': reads('data/[x]/a') },
    change: { 'data/[x]/a': 'wrong\n' },
  },
  'a document whose name holds glob characters': {
    document: 'docs/(group)/[id], {a}.md',
    files: { 'docs/(group)/[id], {a}.md': RIGHT },
    change: { 'docs/(group)/[id], {a}.md': WRONG },
  },
  'a negation that matches the document itself': {
    document: 'docs/negated/a.md',
    files: { 'docs/negated/a': 'right\n', 'docs/negated/a.md': reads('docs/negated/a', NEGATING) },
    change: { 'docs/negated/a.md': example('echo wrong', 'right', NEGATING) },
  },
  "the output of the host's target": {
    document: 'docs/text.md',
    files: built('text', 'echo right > a', 'cat dist/text/a'),
    change: { 'text/build.sh': buildScript('text', 'echo wrong > a') },
  },
  'the mode of a built program': {
    document: 'docs/program.md',
    files: built('program', 'echo echo right > a; chmod +x a', 'dist/program/a'),
    change: { 'program/build.sh': buildScript('program', 'echo echo right > a') },
  },
  'an ignored input that a build writes and does not declare': {
    document: 'docs/undeclared.md',
    files: built('undeclared', 'echo right > a', 'cat dist/undeclared/a', { outputs: [], inputs: ['dist/undeclared'] }),
    change: { 'undeclared/build.sh': buildScript('undeclared', 'echo wrong > a') },
  },
};

describe('no pass is replayed after a change to', () => {
  const runs = sharedStory(async (host) => {
    const cases = Object.values(FILE_CASES);
    const files = Object.assign({ '.gitignore': IGNORE, 'README.md': RIGHT }, ...cases.map((it) => it.files));
    nxWorkspace(files, host);
    for (const { prepare } of cases) prepare?.(host);
    const [first, second] = [await docex(host), await docex(host)];
    for (const { change } of cases) {
      if (typeof change === 'function') change(host);
      else host.write(change);
    }
    return { first, second, changed: await docex(host) };
  });

  test('nothing: every pass is replayed, and an unrelated document stays cached after the changes', () => {
    expect(runs.first.exitCode, runs.first.all).toBe(0);
    expect(runs.second.ran.filter((id) => id.startsWith('verigraph:'))).toEqual([]);
    expect(runs.changed.cached).toEqual([task('README.md')]);
  });

  test.each(Object.entries(FILE_CASES))('%s', (_name, { document }) => {
    const id = `docex:${document}`;
    expect([runs.second.status[id], runs.changed.status[id]], runs.changed.all).toEqual(['passed', 'failed']);
  });
});

describe('a change to the machine', () => {
  const machine = new Folder();
  afterAll(() => machine.dispose());
  const installed = (version, says) => ({
    'package-lock.json': { lockfileVersion: 3, packages: { '': {}, 'node_modules/says': { version } } },
    'node_modules/says/package.json': { name: 'says', version },
    'node_modules/says/index.js': `console.log('${says}');\n`,
  });

  const runs = sharedStory(async (host) => {
    nxWorkspace(
      {
        ...installed('1.0.0', 'right'),
        '.gitignore': IGNORE,
        'README.md': '# No example\n\n```sh illustrative owner=@docs\nls\n```\n',
        'docs/plain.md': RIGHT,
        'docs/program.md': example('scales', 'right'),
        'docs/declared.md': example('echo "${REGION-right}."', 'right.', { env: ['REGION'] }),
        'docs/undeclared.md': example('echo "${ZONE-right}"', 'right'),
        'docs/package.md': example('node -e \'require("says")\'', 'right'),
        'docs/network.md': example('echo right', 'right', { network: true }),
        'verigraph.json': { docex: { sandbox: 'off' } },
      },
      host,
    );
    // A copy of the package, so that its build id can be changed.
    host.remove('node_modules/verigraph');
    mkdirSync(host.path('node_modules/verigraph'));
    for (const part of ['package.json', 'dist', 'plugins', 'probes'])
      cpSync(join(PROJECT_ROOT, part), host.path('node_modules/verigraph', part), { recursive: true });
    symlinkSync(join(PROJECT_ROOT, 'node_modules'), host.path('node_modules/verigraph/node_modules'));
    const install = (name, script) => {
      machine.write({ [name]: `#!/bin/sh\n${script}\n` });
      chmodSync(machine.path(name), 0o755);
    };
    const run = (env) => docex(host, { PATH: `${machine.root}:${process.env.PATH}`, ...env });

    install('scales', 'echo right');
    const first = await run({ ZONE: 'wrong', VERIGRAPH_UNTRUSTED: '0' });
    const respelt = await run();
    install('scales', 'echo wrong');
    const program = await run({ REGION: '' });
    const untrusted = await run({ VERIGRAPH_UNTRUSTED: '1' });
    install('bash', 'echo wrong');
    const interpreter = await run();
    machine.remove('bash');
    host.write(installed('2.0.0', 'wrong'));
    const lockfile = await run();
    host.write({ 'node_modules/verigraph/dist/build-id.txt': 'another' });
    return { first, respelt, program, untrusted, interpreter, lockfile, rebuilt: await run() };
  });

  test('a variable that is not declared is not seen', () => {
    expect(runs.first.exitCode, runs.first.all).toBe(0);
  });

  test('another spelling of a trusted run hits the cache', () => {
    // Before version 23.3, a daemon keeps the environment that it started with, and our tasks then miss the cache.
    const { exitCode, cached } = runs.respelt;
    expect([exitCode, cached]).toEqual([0, expect.arrayContaining([task('README.md')])]);
    if (!(process.env.TEST_NX && process.env.TEST_NX_DAEMON)) expect(runs.respelt.ran).toEqual([]);
  });

  test.each([
    ['a program that an example names', 'program', 'program'],
    ['a declared variable that goes from unset to empty', 'program', 'declared'],
    ['the sandbox mode', 'untrusted', 'network'],
    ['the interpreter', 'interpreter', 'plain'],
    ['a package that the lockfile upgrades', 'lockfile', 'package'],
  ])('%s', (_name, run, document) => {
    expect(runs[run].status[`docex:docs/${document}.md`], runs[run].all).toMatch(/failed|could-not-run/);
  });

  test('a document that runs nothing stays cached when the lockfile changes', () => {
    expect(runs.lockfile.cached).toEqual([task('README.md')]);
  });

  test('another build of verigraph replays nothing', () => {
    expect(runs.rebuilt.cached).toEqual([]);
    expect(runs.rebuilt.ran).toContain(task('README.md'));
  });
});

describe('during the run', () => {
  const runs = sharedStory(async (host) => {
    const edit = (path) => `echo >> '${host.path(path)}'; echo right`;
    const files = {
      'verigraph.json': { docex: { sandbox: 'off' } },
      'data/a': 'right\n',
      'data/b': 'right\n',
      'docs/itself.md': example(edit('docs/itself.md'), 'right'),
      'docs/input.md': example(edit('data/a'), 'right', { inputs: ['data/a'] }),
      'docs/same.md': example(`echo right | tee '${host.path('data/b')}'`, 'right', { inputs: ['data/b'] }),
      'README.md': example('echo right', 'right', { inputs: ['../x'] }),
    };
    const first = await docex(nxWorkspace(files, host));
    return { first, second: await docex(host.write(files)) };
  });

  test.each([
    ['docs/itself.md', 'docs/itself.md'],
    ['data/a', 'docs/input.md'],
  ])('an edit to %s withdraws the pass', (path, document) => {
    for (const { all } of [runs.first, runs.second])
      expect(all).toContain(`${path}  An input of docex:${document} changed during the run`);
  });

  test('an input that is written again, unchanged, is no alarm', () => {
    expect(runs.first.status['docex:docs/same.md']).toBe('passed');
  });

  test('an input outside the repository is refused', () => {
    expect(runs.first.all).toMatch(/README\.md:2.*inputs/);
  });
});

test('a file that is not declared is not seen', async (context) => {
  needProgram(context, 'bwrap');
  const host = nxWorkspace({ a: 'right\n' });
  const { status } = await docex(host.write({ 'docs/a.md': reads('a', {}), 'docs/b.md': reads(host.path('a'), {}) }));
  expect(status).toEqual({ 'docex:docs/a.md': 'failed', 'docex:docs/b.md': 'failed' });
});
