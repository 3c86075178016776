import fc from 'fast-check';
import { expect, it } from 'vitest';
import { folder, repository } from '../../test-support/folder.ts';
import { FolderWorkspace } from '../files/folder-workspace.ts';
import { CommitWorkspace } from '../git/commit-workspace.ts';
import { commandsOfTask, commandsRunBy } from './follow.ts';
import { readJustfile } from './justfile.ts';
import { readMakefile } from './makefile.ts';
import { allTasks } from './tasks.ts';
import { toolOf } from './tools.ts';
import { usualTestCommand } from './usual-commands.ts';

const open = (files) => new FolderWorkspace(folder(files).root);
const shown = ({ words, folder: where, ignored, isConditional, unresolved }) =>
  [where !== '.' && `${where}:`, ...words, ignored && `(${ignored})`, isConditional && '(if)', unresolved && '(?)']
    .filter(Boolean)
    .join(' ');

const SCRIPTS = {
  'package.json': {
    workspaces: ['p/*'],
    scripts: {
      pretest: 'tsc',
      test: 'vitest run',
      'lint:js': 'eslint . || true',
      'lint:css': 'stylelint',
      loop: 'npm run loop',
    },
  },
  'p/a/package.json': { name: '@x/a', scripts: { test: 'jest', build: 'tsup' } },
  'p/b/package.json': { name: 'b', scripts: { test: 'mocha' } },
  'turbo.json': { tasks: { test: { dependsOn: ['^build'] } } },
};
const MAKE = {
  Makefile: `include tools.mk
FLAGS = -q
FLAGS += -x
all: lint check
check: lint
ifdef CI
\t@$(PYTEST) $(FLAGS) \\
\t  --ci
else
\t$(MAKE) -C web $@
endif
lint: ; -ruff check $$HOME $(ARGS)
`,
  'tools.mk': 'PYTEST ?= python -m pytest\n',
  'web/Makefile': '.ONESHELL:\ncheck:\n\tjest\n\ttsc\n',
};
const NX = {
  'nx.json': {
    targetDefaults: {
      lint: { command: 'eslint', options: { args: ['{projectRoot}'] } },
      test: { dependsOn: ['lint', '^build'] },
    },
  },
  'a/project.json': { targets: { lint: {}, test: { executor: '@nx/jest:jest' } } },
  'b/project.json': {
    targets: { types: { executor: 'nx:run-commands', options: { commands: [{ command: 'tsc' }], cwd: 'b' } } },
  },
  'b/package.json': { scripts: { test: 'vitest' }, nx: { name: 'shop' } },
};

it.each([
  ['npm t -- -u', SCRIPTS, ['tsc', 'vitest run -u']],
  ['pnpm test -w | tail', SCRIPTS, ['tsc (pipe)', 'vitest run -w (pipe)', 'tail']],
  ['run-s lint:*', SCRIPTS, ['eslint . (or-true)', 'true (if)', 'stylelint']],
  ['yarn eslint src', SCRIPTS, ['eslint src']],
  ['npm run loop', SCRIPTS, []],
  ['npm run gone', SCRIPTS, ['npm run gone (?)']],
  ['bun test && npm ci', SCRIPTS, ['bun test', 'npm ci']],
  ['pnpm -r test', SCRIPTS, ['p/a: jest', 'p/b: mocha']],
  ['pnpm --filter @x/a... run test', SCRIPTS, ['p/a: jest']],
  ['npm test -w p/b', SCRIPTS, ['p/b: mocha']],
  ['yarn workspace b test', SCRIPTS, ['p/b: mocha']],
  ['cd p && npm --prefix a test', SCRIPTS, ['cd p', 'p/a: jest']],
  ['pnpm turbo run test --filter=!b', SCRIPTS, ['p/a: jest', 'p/a: tsup']],
  [
    'make -j 4',
    MAKE,
    ['ruff check $HOME ${ARGS} (runner)', 'pytest -q -x --ci (if)', 'web: jest (sequence) (if)', 'web: tsc (if)'],
  ],
  ['make -i -C web', MAKE, ['web: jest (sequence)', 'web: tsc (runner)']],
  ['npx nx run-many -t test types', NX, ['eslint a', 'a: jest', 'b: vitest', 'b: tsc']],
  ['nx affected --target=lint,e2e', NX, ['eslint a', 'nx affected --target=lint,e2e (?)']],
  ['nx run shop:test:ci', NX, ['b: vitest']],
  ['nx types shop', NX, ['b: tsc']],
  [
    'just t',
    { justfile: 'go := "go"\nalias t := test\nlint:\n  -{{go}} vet\ntest x="a:b": (lint "x")\n  #!/bin/sh\n  a\n  b' },
    ['go vet (runner)', 'a (sequence)', 'b'],
  ],
  [
    'task',
    {
      'Taskfile.yml':
        'tasks:\n  a: go vet\n  default:\n    deps: [a]\n    cmds: [{ cmd: go test, ignore_error: true }]',
    },
    ['go vet', 'go test (runner)'],
  ],
  [
    'tox -e py312,lint',
    { 'tox.ini': '[testenv]\ncommands = pytest {posargs:tests}\n[testenv:lint]\ncommands =\n  - flake8' },
    ['pytest tests', 'flake8 (runner)'],
  ],
  [
    'poetry run poe all',
    { 'pyproject.toml': '[tool.poe.tasks]\ntest = "pytest"\nall = ["test", { cmd = "mypy" }]' },
    ['pytest', 'mypy'],
  ],
  [
    'mise run ci',
    { 'mise.toml': '[tasks]\nlint = "ruff"\nci = { depends = ["lint"], run = ["pytest"] }' },
    ['ruff', 'pytest'],
  ],
  ['composer ci', { 'composer.json': { scripts: { test: 'phpunit', ci: ['@test', 'psalm'] } } }, ['phpunit', 'psalm']],
  ['tox run', { 'pyproject.toml': '[tool.tox.env_run_base]\ncommands = [["pytest", "-v"]]' }, ['pytest -v']],
  ['bun build.ts', SCRIPTS, ['bun build.ts']],
  ['make', { Makefile: 'define run\n@go $(1)\nendef\na:\n\t$(info hi)\n\t$(call run,vet)' }, ['go ${1}']],
  ['deno task ci', { 'deno.json': { tasks: { ci: 'deno test' } } }, ['deno test']],
  ['./t.sh && bash t.sh', { 't.sh': '#!/bin/sh -e\na\nb' }, ['a', 'b', 'a (sequence)', 'b']],
  ['npm test', { 'package.json': '{ broken' }, ['npm test (?)']],
])('follows %s', (command, files, expected) => {
  expect(commandsRunBy(open(files), command).map(shown)).toEqual(expected);
});

it('reads the tasks and CI jobs of a commit', () => {
  const made = repository({
    'web/package.json': { scripts: { test: 'vitest' } },
    '.github/workflows/ci.yml': `jobs:
  test:
    defaults: { run: { working-directory: web } }
    steps:
      - uses: actions/checkout@v4
      - run: npm test
        continue-on-error: true
      - run: a \${{ matrix.x }} | b
        if: false
      - run: c | d
        shell: bash
`,
    '.gitlab-ci.yml': 'lint:\n  extends: .soft\n  script: [cd web, eslint]\n.soft:\n  allow_failure: true',
  });
  made.remove('web');
  const workspace = new CommitWorkspace(made.root, made.git('rev-parse', 'HEAD').trim());
  const tasks = allTasks(workspace);
  expect(tasks.map((task) => [`${task.file}:${task.line}`, ...commandsOfTask(workspace, task).map(shown)])).toEqual([
    ['web/package.json:3', 'web: vitest'],
    [
      expect.stringContaining('ci.yml'),
      'web: vitest (runner)',
      'web: a ${template} (pipe) (if)',
      'web: b (if)',
      'web: c',
      'web: d',
    ],
    [expect.stringContaining('.gitlab-ci.yml'), 'cd web (runner)', 'web: eslint (runner)'],
  ]);
});

it.each([
  ['go -C api test ./...', 'test'],
  ['node --import tsx --test', 'test'],
  ['node node_modules/jest/bin/jest.js', 'test'],
  ['cargo +nightly clippy', 'lint'],
  ['ruff format --check', 'format'],
  ['go run . test', undefined],
  ['node test.js', undefined],
])('knows the kind of tool in %s', (command, kind) => {
  const words = command.split(' ');
  expect(toolOf({ program: words[0], words })?.kind).toBe(kind);
});

it.each([
  [{ 'package.json': { scripts: { test: 'vitest' } }, 'yarn.lock': '' }, 'yarn run test'],
  [{ 'package.json': { scripts: { test: 'echo "no test specified"' } }, justfile: 'test:\n  pytest' }, 'just test'],
  [{ 'Cargo.toml': '' }, 'cargo test'],
  [{}, undefined],
])('finds the usual test command of %j', (files, command) => {
  expect(usualTestCommand(open(files))).toBe(command);
});

it('ends on variables and scripts that call each other without end', () => {
  const workspace = open({ Makefile: 'A = $(A) $(A)\nall:\n\tx $(A)', 'a.sh': 'sh a.sh; sh a.sh' });
  expect(commandsRunBy(workspace, 'make')).toMatchObject([{ program: 'x' }]);
  expect(commandsRunBy(workspace, 'sh a.sh').length).toBeGreaterThan(0);
});

it('gives every step a line of its file, whatever the file holds', () => {
  const piece = fc.constantFrom(
    ...'a|b:|\n|\n\t|\n  |$(|)|$|A=|A| |;|#|\\\n|ifdef A|else|endif|define A|endef|-|:='.split('|'),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    const text = pieces.join('');
    const steps = [readMakefile, readJustfile].flatMap((read) => read(text, 'f').tasks.flatMap((task) => task.steps));
    return steps.every(({ line }) => line >= 1 && line <= text.split('\n').length);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
