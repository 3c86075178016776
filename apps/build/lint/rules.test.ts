import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { layers } from './layers.js';
import { noCycles } from './no-cycles.js';

const project = (name, layer) => ({ [`${name}/project.json`]: { name, tags: [`layer:${layer}`] } });
const PROJECTS = {
  ...project('core', 'core'),
  ...project('repo', 'repo'),
  ...project('gate', 'kind'),
  ...project('docex', 'kind'),
  ...project('engine', 'engine'),
};

function messagesFor(file, code, others = {}) {
  const place = folder({ ...PROJECTS, ...others, [file]: code });
  const config = {
    files: ['**/*.ts'],
    languageOptions: { parser: typescript.parser },
    plugins: { local: { rules: { layers, noCycles } } },
    rules: { 'local/layers': 'error', 'local/noCycles': 'error' },
  };
  return new Linter({ cwd: place.root }).verify(code, [config], place.path(file)).map(({ message }) => message);
}

test.each([
  ['repo/a.ts', "import '../core/b.ts';", []],
  ['engine/a.ts', "export * from '../gate/index.ts';", []],
  ['core/a.ts', "import type { B } from '../repo/b.ts';", [/may not import repo/]],
  ['gate/a.ts', "await import('../docex/index.ts');", [/may not import docex/]],
  ['engine/a.ts', "type Plan = typeof import('../gate/plan.ts');", [/through its index/]],
  ['engine/a.ts', "import '@nx/devkit';", [/Only plugins/]],
  ['new/a.ts', "import './b.ts';", [/needs a project.json/]],
])('%s with %s', (file, code, expected) =>
  expect(messagesFor(file, code)).toEqual(expected.map((pattern) => expect.stringMatching(pattern))),
);

test('a cycle of type imports is refused, with its route', () => {
  const others = { 'core/b.ts': "import type { C } from './c.ts';", 'core/c.ts': "import type { A } from './a.ts';" };
  expect(messagesFor('core/a.ts', "import type { B } from './b.ts';", others)).toEqual([
    'This import closes a cycle: b.ts > c.ts > a.ts.',
  ]);
});
