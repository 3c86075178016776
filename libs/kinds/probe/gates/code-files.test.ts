import { describe, expect, it } from 'vitest';
import { folder } from '../../../test-support/folder.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { codeInScope, listCodeFiles } from './code-files.ts';
import { nameLike } from './planted-text.ts';

function inScope(files, gate = {}) {
  const code = listCodeFiles(new FolderWorkspace(folder(files).root));
  const role = ({ isTest, isMinor }) => (isTest ? 'test' : isMinor ? 'minor' : 'source');
  return Object.fromEntries(codeInScope(code, { cwd: '.', files: [], ...gate }).map((file) => [file.path, role(file)]));
}

const empty = (paths) => Object.fromEntries(paths.split(' ').map((path) => [path, '']));

describe('the code that a gate answers for', () => {
  it('tells tests from their helpers, and leaves out what nobody checks', () => {
    const files = {
      ...empty('src/a.ts src/a.d.ts src/app.config.test.ts vite.config.ts scripts/x.js examples/x.js .github/x.js'),
      ...empty('pkg/testdata/x_test.go _old/x.go tools/gen/package.json tools/gen/src/x.js'),
      'test/cart.js': "it('adds', () => {});",
      'test/cart.test-d.ts': "it('has a type', () => {});",
      'test/helpers.js': "require('assert');",
      'tests/test_cart.py': 'def test_adds(): pass',
      'src/test_utils.py': 'def make(): pass',
    };
    expect(inScope(files)).toEqual({
      'src/a.ts': 'source',
      'src/app.config.test.ts': 'test',
      'src/test_utils.py': 'source',
      'scripts/x.js': 'minor',
      'tools/gen/src/x.js': 'minor',
      'test/cart.js': 'test',
      'test/cart.test-d.ts': 'minor',
      'test/helpers.js': 'minor',
      'tests/test_cart.py': 'test',
    });
  });

  it('keeps a project that is itself called demo', () => {
    expect(inScope(empty('src/demo/a.py'))).toEqual({ 'src/demo/a.py': 'source' });
  });

  it('follows "files" and "cwd"', () => {
    const files = empty('a/x.js a/old/x.js a-b/x.js b/x.js');
    expect(Object.keys(inScope(files, { files: ['./a/', '!a/old'] }))).toEqual(['a/x.js']);
    expect(Object.keys(inScope(files, { cwd: './a/' }))).toEqual(['a/x.js', 'a/old/x.js']);
  });
});

it.each([
  ['js', 'cart.service.spec.tsx', 'verigraph-probe-1.service.spec.tsx'],
  ['js', 'test.test.js', 'verigraph-probe-1.test.js'],
  ['js', 'app.e2e-spec.ts', 'verigraph-probe-1.e2e-spec.ts'],
  ['js', 'test-cart.mjs', 'test-verigraph-probe-1.mjs'],
  ['js', 'cartSpec.js', 'verigraph-probe-1Spec.js'],
  ['js', 'test.js', 'test-verigraph-probe-1.js'],
  ['js', 'cart.js', 'verigraph-probe-1.js'],
  ['python', 'tests.py', 'test_verigraph_probe_1.py'],
  ['python', 'cart_test.py', 'verigraph_probe_1_test.py'],
  ['go', 'cart_test.go', 'verigraph_probe_1_test.go'],
])('names a %s test like %s', (language, path, name) => {
  expect(nameLike({ language, path, isTest: true }, '1')).toBe(name);
});
