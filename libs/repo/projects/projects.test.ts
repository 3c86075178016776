import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folder } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { projectOf, projectsOf } from './projects.ts';

const open = (files) => new FolderWorkspace(folder(files).root);
const PACKAGES = { 'packages/a/package.json': { name: '@x/a' }, 'packages/b/package.json': { name: 'b' } };

it.each([
  ['a single package', { 'package.json': { name: 'solo' } }, {}],
  ['a root with an nx key', { 'package.json': { name: 'solo', nx: {} } }, { '.': 'solo' }],
  ['npm', { 'package.json': { workspaces: ['./packages/*/', '!packages/b'] }, ...PACKAGES }, { 'packages/a': '@x/a' }],
  ['Yarn', { 'package.json': { workspaces: { packages: ['packages/b'] } }, ...PACKAGES }, { 'packages/b': 'b' }],
  ['pnpm', { 'pnpm-workspace.yaml': 'packages: ["packages/**", "!**/a/**"]', ...PACKAGES }, { 'packages/b': 'b' }],
  [
    "Nx's order of names",
    {
      'a/project.json': { name: 'first' },
      'a/package.json': { name: 'no', nx: { name: 'no' } },
      'b/project.json': {},
      'b/package.json': { name: 'no', nx: { name: 'second' } },
      'c/Shop/project.json': '{ broken',
      'd/project.json': {},
      '.nxignore': 'd',
    },
    { a: 'first', b: 'second', 'c/Shop': 'shop' },
  ],
  [
    'go.work',
    { 'go.work': 'use (\n\t./api // ours\n)\nuse "./b c"', 'api/go.mod': '', 'b c/go.mod': '', 'x/go.mod': '' },
    { api: 'api', 'b c': 'b c' },
  ],
  [
    'go.mod',
    { 'go.mod': 'module example.test/shop/v2', 'x/shop/go.mod': '', 'testdata/go.mod': '' },
    { '.': 'shop', 'x/shop': 'x/shop' },
  ],
  [
    'Cargo',
    {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nexclude = ["crates/old"]',
      'crates/a/Cargo.toml': '[package]\nname = "alpha"\n[dependencies]\nutil = { path = "../../util" }',
      'crates/old/Cargo.toml': '[package]\nname = "old"',
      'crates/broken/Cargo.toml': '[package',
      'util/Cargo.toml': '[package]\nname = "util"',
    },
    { 'crates/a': 'alpha', util: 'util' },
  ],
])('finds the projects of %s', (_, files, expected) => {
  expect(Object.fromEntries(projectsOf(open(files)).map((project) => [project.folder, project.name]))).toEqual(
    expected,
  );
});

it('gives commands, workspace dependencies and the build target', () => {
  const [a, b] = projectsOf(
    open({
      'package.json': { workspaces: ['*'] },
      'a/package.json': { name: '@x/a', bin: './cli.js', dependencies: { other: 'workspace:@x/b@*', zod: '4' } },
      'b/package.json': {
        name: '@x/b',
        nx: { name: 'b' },
        scripts: { build: 'tsc' },
        devDependencies: { '@x/a': '*' },
      },
    }),
  );
  expect(a).toMatchObject({ commands: { a: 'a/cli.js' }, dependencies: ['b'], buildTarget: undefined });
  expect(b).toMatchObject({ packageName: '@x/b', dependencies: [], devDependencies: ['@x/a'], buildTarget: 'build' });
});

it('gives a file to the innermost project that holds it', () => {
  const folders = ['a/ab/a', 'a/a', 'a'];
  const workspace = open(Object.fromEntries(folders.map((name) => [`${name}/project.json`, { name }])));
  const property = fc.property(fc.array(fc.constantFrom('a', 'ab'), { maxLength: 5 }), (parts) => {
    const file = [...parts, 'x.ts'].join('/');
    expect(projectOf(workspace, file)?.name).toBe(folders.find((name) => file.startsWith(`${name}/`)));
  });
  fc.assert(property, { seed: 1 });
});
