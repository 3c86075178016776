import { isForTests, roleOfPath } from '../../../repo/tests/path-roles.ts';
import type { CheckKind } from '../claims/claim.ts';
import { filesWritten } from '../commands/calls.ts';
import { extensionOf, isSourceFile } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import type { Step } from '../turn.ts';
import type { Evidence } from './evidence.ts';

const SCRATCH =
  /(?:^|\/)(?:docs?|examples?|scratch|tmp|\.\w+)\/|(?:^|\/)_*(?:tmp|temp|scratch)[_-][^/]*$|\.(?:sh|sql|bak)$/;

/** The source file that a step changed in a way that a check could notice. Docs, comments and scratch files do not count. */
export function codeEditedBy(step: Step, kind: CheckKind, evidence: Evidence): string | undefined {
  if (step.kind === 'edit' && step.before && codeOf(step.before, step.path) === codeOf(step.after ?? '', step.path))
    return undefined;
  // A command that has moved to an unknown folder, such as a temporary one, may not have touched the project.
  const writers = evidence.calls(step).filter((call) => filesWritten(call).length > 0);
  if (writers.length > 0 && writers.every(({ folder, words }) => words[0] === 'touch' || folder === undefined))
    return undefined;
  const removesOnly = evidence.calls(step).some(({ words }) => words[0] === 'rm');
  return evidence.changedBy(step).find((path) => {
    const isOutside = /^(?:\/|~|\.\.|[A-Z]:)/.test(path) && (evidence.turn.cwd ?? evidence.checkout) !== undefined;
    if (!isSourceFile(path) || isOutside || SCRATCH.test(path.replace(/^\/tmp\//, ''))) return false;
    const role = roleOfPath(path);
    if (role === 'settings') return false;
    // Many projects neither build nor type-check their tests.
    if ((kind === 'build' || kind === 'types') && isForTests(role)) return false;
    // Removing a file that the turn itself made leaves the code as it was.
    return (
      !removesOnly || !evidence.turn.steps.some((other) => other !== step && evidence.changedBy(other).includes(path))
    );
  });
}

/** The files that each language's own tools read. */
const LANGUAGES: [tool: RegExp, file: RegExp][] = [
  [/^(?:cargo |clippy)/, /\.(?:rs|c|h|cc|cpp)$/],
  [/^(?:go |golangci-lint)/, /\.(?:go|c|h)$/],
  [/^(?:rubocop|rspec|rails)\b/, /\.rb$/],
  [/^(?:pytest|mypy|ruff|pyright|flake8)\b/, /\.pyi?$/],
  [/^(?:tsc|eslint|biome|vitest|jest|npm|pnpm|yarn|bun)\b/, /\.(?:[cm]?[jt]sx?|vue|svelte|astro)$/],
];

/** Whether an edit makes an earlier run of the call stale. A file directly in `scripts/` matters only to lint. */
export function mayAffect(path: string, call: string, kind: CheckKind): boolean {
  if (kind !== 'lint' && /(?:^|\/)scripts\/[^/]+$/.test(path) && !call.includes('scripts')) return false;
  return readsLanguage(call, path);
}

/** False when the call is of one language's tool and the file is in another, as with `cargo check` and a .py file. */
export function readsLanguage(call: string, path: string): boolean {
  return LANGUAGES.find(([tool]) => tool.test(call))?.[1].test(path) ?? true;
}

/** The steps of a turn from an edit to the one that undoes it, as when a test is shown to fail without the fix. */
export function undoneSteps(steps: readonly Step[]): Set<Step> {
  const undone = new Set<Step>();
  const made = new Map<string, number>();
  steps.forEach((step, at) => {
    if (step.kind !== 'edit' || step.failed || step.before === undefined) return;
    const start = made.get([step.path, step.after, step.before].join('\0'));
    made.set([step.path, step.before, step.after].join('\0'), at);
    if (start === undefined) return;
    for (const between of steps.slice(start, at + 1))
      if (between.kind !== 'edit' || between.path === step.path) undone.add(between);
  });
  return undone;
}

/** The text without comments and layout, so that an edit of only those can be told from a change of code. */
function codeOf(text: string, path: string): string {
  const comment = isOneOf(extensionOf(path), 'py|rb|ex|exs')
    ? /(?:^|\s)#.*/
    : /(?:^|\s)\/\/.*|^(?:\/\*|\* |\*\/|\*$).*/;
  return text
    .split('\n')
    .map((line) => line.trim().replace(comment, ''))
    .join('')
    .replace(/\s/g, '')
    .replace(/,(?=[)\]}])/g, '');
}
