import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { folder, repository } from '../test-support/folder.ts';
import { needProgram } from '../test-support/programs.ts';
import { FolderWorkspace } from '../repo/files/folder-workspace.ts';
import { githubWorkflow } from './github-workflow.ts';

const manifest = (extra = {}) => ({ 'package.json': { devDependencies: { verigraph: '*' }, ...extra } });
const NX = { 'nx.json': { plugins: ['verigraph'] } };
const workflowOf = (place) => githubWorkflow(new FolderWorkspace(place.root));

const LAYOUTS = [
  {
    name: 'npm with Nx',
    files: { ...manifest(), ...NX, 'package-lock.json': {}, '.nvmrc': '22\n' },
    has: ['npm ci', 'cache: npm', 'node-version-file: .nvmrc', 'npx --no -- nx affected', 'npx --no -- verigraph'],
    lacks: ['verigraph verify', '--global'],
  },
  {
    name: 'npm with an ignored lockfile',
    files: { ...manifest(), 'package-lock.json': {}, '.gitignore': 'package-lock.json\n' },
    has: ['npm install', 'npx --no -- verigraph verify'],
    lacks: ['npm ci', 'cache: npm', 'nx ', 'secrets'],
  },
  {
    name: 'pnpm known by its lockfile',
    files: { ...manifest(), ...NX, 'pnpm-lock.yaml': '' },
    has: ['pnpm/action-setup', ' version: 10', 'pnpm install --frozen-lockfile', 'pnpm exec nx affected'],
    lacks: ['npx'],
  },
  {
    name: 'pnpm named in package.json, beside a stray lockfile',
    files: { ...manifest({ packageManager: 'pnpm@9.1.0' }), 'pnpm-lock.yaml': '', 'yarn.lock': '' },
    has: ['pnpm/action-setup', 'pnpm exec verigraph verify'],
    lacks: [' version:', 'yarn'],
  },
  {
    name: 'an old pnpm lockfile, and a Node too old for verigraph',
    files: {
      ...manifest(),
      'pnpm-lock.yaml': "lockfileVersion: '6.0'\r\n",
      '.nvmrc': 'v18.20.4',
      '.node-version': '20.9',
    },
    has: [' version: 8', 'node-version: 24'],
    lacks: ['node-version-file'],
  },
  {
    name: 'Yarn 1',
    files: { ...manifest(), 'yarn.lock': '' },
    has: ['yarn install --frozen-lockfile', 'yarn --silent run verigraph'],
    lacks: ['corepack'],
  },
  {
    name: 'Yarn 4',
    files: { ...manifest({ packageManager: 'yarn@4.5.0' }), ...NX, 'yarn.lock': '' },
    has: ['corepack enable', 'yarn install --immutable', 'yarn run nx affected'],
    lacks: ['yarn --silent'],
  },
  {
    name: 'Bun',
    files: { ...manifest(), 'bun.lock': '' },
    has: ['oven-sh/setup-bun', 'actions/setup-node', 'bun install --frozen-lockfile'],
    lacks: ['npx'],
  },
  {
    name: 'a package.json that does not list verigraph',
    files: { 'package.json': {}, 'package-lock.json': {} },
    has: ['npm ci', 'npm install --global "${VERIGRAPH_PACKAGE:?', 'run: verigraph verify'],
    lacks: ['npx'],
  },
  {
    name: 'no package.json',
    files: { 'go.mod': 'module example.com/m\n' },
    has: ['npm install --global "${VERIGRAPH_PACKAGE:?', 'run: verigraph verify'],
    lacks: ['npm ci', 'npx', 'cache: npm'],
  },
  {
    name: 'a tarball in the repository',
    files: { 'go.mod': 'module example.com/m\n', '.verigraph/verigraph-0.1.0.tgz': '', '.gitignore': '*.tgz\n' },
    has: ['npm install --global ./.verigraph/verigraph-*.tgz', 'run: verigraph verify'],
    lacks: ['vars.'],
  },
  {
    name: 'the Nx wrapper',
    files: { 'nx.json': { plugins: ['verigraph'], installation: { version: '24.1.1', plugins: { verigraph: '1' } } } },
    has: ['node .nx/nxw.js affected', '.nx/installation/node_modules/.bin/verigraph report'],
    lacks: ['npx', '--global'],
  },
  {
    name: 'a renamed target',
    files: { ...manifest(), 'nx.json': { plugins: [{ plugin: 'verigraph', options: { verifyTargetName: 'a: b' } }] } },
    has: ["--targets='a: b'"],
    lacks: ['--targets=verify'],
  },
];

describe.for(LAYOUTS)('$name', ({ files, has, lacks }) => {
  test('gets its own commands', () => {
    const workflow = workflowOf(repository(files));
    for (const text of has) expect(workflow).toContain(text);
    for (const text of lacks) expect(workflow).not.toContain(text);
    for (const action of workflow.match(/uses: .*/g)) expect(action).toMatch(/@[0-9a-f]{40} # v\d/);
  });

  test('passes actionlint', async (context) => {
    const options = { input: workflowOf(folder(files)), reject: false, all: true };
    const flags = ['-shellcheck', needProgram(context, 'shellcheck'), '-'];
    expect(await execa(needProgram(context, 'actionlint'), flags, options)).toMatchObject({ all: '', exitCode: 0 });
  });
});

test('with no dependency, the job installs a tarball that was committed later, or else the variable', async () => {
  const place = folder();
  const { run } = parse(workflowOf(place)).jobs.verify.steps.find(({ id }) => id === 'install');
  const install = (VERIGRAPH_PACKAGE) =>
    execa('bash', ['-e', '-c', `npm() { echo "$@"; }\n${run}`], {
      cwd: place.root,
      env: { VERIGRAPH_PACKAGE },
      reject: false,
    });
  expect(await install('')).toMatchObject({ failed: true, stderr: expect.stringContaining('Commit the tarball') });
  expect((await install('https://example.com/v.tgz')).stdout).toBe('install --global https://example.com/v.tgz');
  place.write({ '.verigraph/verigraph-0.1.0.tgz': '' });
  expect((await install('')).stdout).toBe('install --global ./.verigraph/verigraph-0.1.0.tgz');
});

describe('the branch whose pushes are checked', () => {
  const branchesOf = (place) => parse(workflowOf(place)).on.push.branches;

  test("is the remote's default", () => {
    const place = repository();
    place.git('update-ref', 'refs/remotes/origin/c++/next', 'HEAD');
    place.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/c++/next');
    expect(branchesOf(place)).toEqual(['c\\+\\+/next']);
  });

  test('is not the feature branch that adds the workflow', () => {
    const place = repository({ 'nx.json': { defaultBase: 'main' } });
    place.git('branch', '--move', 'master');
    place.git('switch', '--create', 'add-ci');
    expect(branchesOf(place)).toEqual(['master']);
  });

  test("is Nx's default base, where that exists", () => {
    const place = repository({ 'nx.json': { defaultBase: 'origin/stable' } });
    place.git('branch', 'stable');
    expect(branchesOf(place)).toEqual(['stable']);
  });

  test('is the only branch there is, or main outside git', () => {
    const place = repository();
    place.git('branch', '--move', '2024');
    expect(branchesOf(place)).toEqual(['2024']);
    expect(branchesOf(folder())).toEqual(['main']);
  });
});

test('a broken package.json is named, with its line', () => {
  expect(() => workflowOf(folder({ 'package.json': '{\n"name" "x"}' }))).toThrow(
    expect.objectContaining({ place: { file: 'package.json', line: 2 } }),
  );
});
