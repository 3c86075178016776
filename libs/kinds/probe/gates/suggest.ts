import type { Workspace } from '../../../core/workspace.ts';
import { makeRules, packageScripts, textOf } from './delegation.ts';
import type { GateKind } from './gate-kinds.ts';

export interface SuggestedGate {
  name: string;
  kind: GateKind;
  command: string;
}

/** The usual names of a script or a make target, best first. */
const SCRIPT_NAMES: [GateKind, string[]][] = [
  ['test', ['test', 'test:unit', 'tests']],
  ['lint', ['lint', 'test:lint', 'check:lint', 'lint:check', 'eslint', 'vet']],
  [
    'format',
    [
      'format:check',
      'check-format',
      'format-check',
      'fmt:check',
      'fmt-check',
      'prettier:check',
      'test:format',
      'check:format',
    ],
  ],
  ['types', ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'types', 'tsc', 'mypy']],
  ['build', ['build']],
];
const LOCKFILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const PYTHON_SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini'];

/** Gates that the repository seems to have. Nothing is run. */
export function suggestGates(workspace: Workspace): SuggestedGate[] {
  const has = (...paths: string[]): boolean => paths.some((path) => workspace.isFile(path));
  const scripts = packageScripts(workspace, '.');
  const targets = makeRules(workspace, '.');
  const manager = Object.entries(LOCKFILES).find(([lockfile]) => has(lockfile))?.[1] ?? 'npm';
  const pythonSettings = PYTHON_SETTINGS.map((path) => textOf(workspace, path) ?? '').join('\n');
  const uses = (tool: string, ...files: string[]): boolean =>
    has(...files) || new RegExp(`^\\[(?:tool[.:])?${tool}`, 'm').test(pythonSettings);
  const hasPythonTests = workspace.match(['**/test_*.py', '**/*_test.py']).length > 0;

  const found: [source: string, kind: GateKind, command: string | false | undefined][] = [
    ...SCRIPT_NAMES.flatMap(([kind, names]): typeof found => {
      // `npm init` writes a test script that only fails.
      const script = names.find((name) => scripts[name] && !scripts[name].includes('no test specified'));
      const target = names.find((name) => targets.has(name));
      return [
        ['js', kind, script && `${manager} run ${script}`],
        ['make', kind, target && `make ${target}`],
      ];
    }),
    ['python', 'test', hasPythonTests && 'pytest'],
    [
      'python',
      'lint',
      uses('ruff', 'ruff.toml', '.ruff.toml') ? 'ruff check .' : uses('flake8', '.flake8') && 'flake8',
    ],
    ['python', 'types', uses('mypy', 'mypy.ini', '.mypy.ini') && 'mypy .'],
    ['go', 'test', has('go.mod') && 'go test ./...'],
    ['go', 'lint', has('go.mod') && (has('.golangci.yml', '.golangci.yaml') ? 'golangci-lint run' : 'go vet ./...')],
    ['gitleaks', 'secrets', has('.gitleaks.toml') && 'gitleaks git --verbose'],
  ];
  const gates: SuggestedGate[] = [];
  for (const [source, kind, command] of found) {
    if (command)
      gates.push({ name: gates.some((gate) => gate.kind === kind) ? `${kind}-${source}` : kind, kind, command });
  }
  return gates;
}
