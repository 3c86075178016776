import type { Workspace } from '../../core/workspace.ts';
import { packageManagerOf } from '../packages/package-manager.ts';
import { readIfValid } from '../packages/read-manifest.ts';
import type { Task } from './task.ts';
import { tasksIn } from './tasks.ts';
import type { ToolKind } from './tools.ts';

type CheckKind = Exclude<ToolKind, 'other'>;

export interface UsualCommand {
  /** The runner or the language that it comes from: `js`, `make`, `python` and so on. */
  source: string;
  kind: CheckKind;
  command: string;
}

/** The usual names of a task, best first. */
const TASK_NAMES: [CheckKind, string][] = [
  ['test', 'test test:unit tests'],
  ['lint', 'lint test:lint check:lint lint:check eslint vet'],
  ['format', 'format:check check-format format-check fmt:check fmt-check prettier:check test:format check:format'],
  ['types', 'typecheck type-check check-types check:types test:types types tsc mypy'],
  ['build', 'build'],
];
const PYTHON_SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini'];

/** The commands with which the repository seems to check itself, the likeliest of each kind first. Nothing is run. */
export function usualCommands(workspace: Workspace): UsualCommand[] {
  return [...fromTasks(workspace), ...fromLanguages(workspace)];
}

export function usualTestCommand(workspace: Workspace): string | undefined {
  return usualCommands(workspace).find(({ kind }) => kind === 'test')?.command;
}

function fromTasks(workspace: Workspace): UsualCommand[] {
  const runners = [
    ['js', 'package', `${packageManagerOf(workspace).name} run`],
    ['make', 'make', 'make'],
    ['just', 'just', 'just'],
    ['task', 'task', 'task'],
    ['composer', 'composer', 'composer run'],
    ['deno', 'deno', 'deno task'],
  ] as const;
  // `npm init` writes a test script that only fails.
  const isReal = ({ steps }: Task): boolean => !steps.some(({ script }) => script.includes('no test specified'));
  return TASK_NAMES.flatMap(([kind, names]) =>
    runners.flatMap(([source, runner, start]) => {
      const tasks = tasksIn(workspace, '.', runner).filter(isReal);
      const name = names.split(' ').find((usual) => tasks.some((task) => task.name === usual));
      return name ? [{ source, kind, command: `${start} ${name}` }] : [];
    }),
  );
}

function fromLanguages(workspace: Workspace): UsualCommand[] {
  const has = (...paths: string[]): boolean => paths.some((path) => workspace.isFile(path));
  const pythonSettings = PYTHON_SETTINGS.map((path) => readIfValid(workspace, path, String) ?? '').join('\n');
  const uses = (tool: string, ...files: string[]): boolean =>
    has(...files) || new RegExp(`^\\[(?:tool[.:])?${tool}`, 'm').test(pythonSettings);
  const candidates: [source: string, kind: CheckKind, command: string | false][] = [
    ['python', 'test', workspace.match(['**/test_*.py', '**/*_test.py']).length > 0 && 'pytest'],
    [
      'python',
      'lint',
      uses('ruff', 'ruff.toml', '.ruff.toml') ? 'ruff check .' : uses('flake8', '.flake8') && 'flake8',
    ],
    ['python', 'types', uses('mypy', 'mypy.ini', '.mypy.ini') && 'mypy .'],
    ['go', 'test', has('go.mod') && 'go test ./...'],
    ['go', 'lint', has('go.mod') && (has('.golangci.yml', '.golangci.yaml') ? 'golangci-lint run' : 'go vet ./...')],
    ['rust', 'test', has('Cargo.toml') && 'cargo test'],
    ['rust', 'lint', has('Cargo.toml') && 'cargo clippy --all-targets -- -D warnings'],
    ['rust', 'format', has('Cargo.toml') && 'cargo fmt --check'],
    ['jvm', 'test', has('gradlew') ? './gradlew test' : has('mvnw') ? './mvnw test' : has('pom.xml') && 'mvn test'],
  ];
  return candidates.flatMap(([source, kind, command]) => (command ? [{ source, kind, command }] : []));
}
