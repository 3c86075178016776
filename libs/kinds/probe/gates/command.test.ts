import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { folder } from '../../../test-support/folder.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { readCommand } from './command.ts';

const read = (command, files = {}) => readCommand(new FolderWorkspace(folder(files).root), { command, cwd: '.' });

describe('reading a gate', () => {
  it.each([
    ['jest || true', ['or-true']],
    ['jest || echo failed', ['or-true']],
    ['jest || exit 1', []],
    ['rm -r out || true', []],
    ['jest 2>&1 | tee log', ['pipe']],
    ['set -o pipefail; jest | tee log', []],
    ['jest --testNamePattern "a || b | c; d &"', []],
    ['jest; eslint .', ['sequence']],
    ['set -eu\njest\neslint .', []],
    ['cd app; jest', []],
    ['jest & wait', ['background']],
  ])('finds in %j the hazards %j', (command, hazards) => {
    expect(read(command).hazards).toEqual(hazards);
  });

  it.each([
    ['CI=1 npx --no-install vitest run', ['vitest'], ['vitest']],
    ['uv run python -m pytest -q', ['pytest'], ['python']],
    ['cross-env A=1 c8 node --import tsx --test', ['node --test'], ['node']],
    ['yarn jest', ['jest'], ['jest']],
    ['test -z "$(gofmt -l .)" && go vet ./...', ['gofmt', 'go vet'], ['gofmt', 'go']],
    ['git ls-files -z | xargs -0 ./node_modules/.bin/eslint', ['eslint'], ['git', 'eslint']],
    ['node scripts/check.js', [], ['node']],
  ])('finds the tools and programs of %j', (command, tools, programs) => {
    const facts = read(command);
    expect([facts.tools, [...facts.programs.keys()]]).toEqual([tools, programs]);
  });

  it.each([
    ['eslint . && prettier --check .', true],
    ['npm run lint', true],
    ['npm run lint --workspaces', false],
    ['eslint a; eslint b', false],
    ['for part in a b; do eslint $part; done', false],
    ['! eslint a && eslint b', false],
    ['node lint-all.js', false],
    ['ruff check --exit-zero a && ruff check b', false],
  ])('lets faults share a run of %j: %s', (command, isPlain) => {
    expect(read(command, { 'package.json': { scripts: { lint: 'eslint .' } } }).isPlain).toBe(isPlain);
  });

  it('follows make, package scripts and shell files, round a cycle and in CRLF', () => {
    const { tools, hazards, paths } = read('make check', {
      Makefile: 'check: vet\r\n\t@npm test\r\nvet: check\r\n\t-$(GO) vet ./cmd/...\r\nother:\r\n\tpytest\r\n',
      'package.json': `\uFEFF${JSON.stringify({ scripts: { pretest: 'tsc', test: 'sh run.sh && npm test' } })}`,
      'run.sh': "mocha 'test/unit/**/*.js' | tee log\n",
    });
    expect([tools, hazards]).toEqual([
      ['go vet', 'tsc', 'mocha'],
      ['or-true', 'pipe'],
    ]);
    expect(paths).toEqual(expect.arrayContaining(['cmd', 'test/unit']));
  });

  it('reads any text without throwing', () => {
    const workspace = new FolderWorkspace(folder({ 'package.json': 'null', Makefile: ':\n\t' }).root);
    const piece = fc.constantFrom(
      ...'npm run make sh -c npx ./ / $( ) ` " \' | || & ; <<A { } if then \\ é'.split(' '),
      ' ',
      '\n',
    );
    const anyCommand = fc.array(piece, { maxLength: 14, size: 'max' }).map((pieces) => pieces.join(' '));
    fc.assert(
      fc.property(anyCommand, (command) => Array.isArray(readCommand(workspace, { command, cwd: '.' }).tools)),
      { seed: 5, numRuns: 1000 },
    );
  });
});
