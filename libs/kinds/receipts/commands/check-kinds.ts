// Which checks the name of a tool or of a task stands for.
import type { ToolKind } from '../../../repo/tasks/tools.ts';
import { CHECK_KINDS, type CheckKind } from '../claims/claim.ts';
import { GENERAL_NAME, TASK_NAMES } from './runners.ts';

interface TaskChecks {
  runs: CheckKind[];
  implies: readonly CheckKind[];
  opaque: boolean;
  isTask: true;
}

const KIND_OF_TOOL: Partial<Record<ToolKind, CheckKind>> = {
  test: 'tests',
  lint: 'lint',
  types: 'types',
  build: 'build',
};
const FORMATTING = /^(?:fmt|format|clean)\b/;

export function kindsOf(kinds: readonly ToolKind[]): CheckKind[] {
  return kinds.flatMap((kind) => KIND_OF_TOOL[kind] ?? []);
}

/** A task that is named for one check is not another. With no name, a runner's default task may be anything. */
export function checksByName(names: readonly string[]): TaskChecks {
  const kinds = names.map(kindOfTask);
  const runs = CHECK_KINDS.filter((kind) => kinds.includes(kind));
  const unnamed = names.filter((_, at) => kinds[at] === undefined);
  if (names.length === 0 || unnamed.some((name) => GENERAL_NAME.test(name) && !FORMATTING.test(name)))
    return { runs, implies: CHECK_KINDS, opaque: true, isTask: true };
  const isFormatting = unnamed.length > 0 && unnamed.every((name) => FORMATTING.test(name));
  const implies: CheckKind[] = [];
  if (isFormatting && unnamed.some((name) => name.includes('check'))) implies.push('lint');
  if (runs.includes('build')) implies.push('types');
  if (runs.includes('types')) implies.push('build');
  return { runs, implies, opaque: unnamed.length > 0 && !isFormatting, isTask: true };
}

/** `test:unit` names a check, and so does `web:test`. */
export function kindOfTask(name: string): CheckKind | undefined {
  const kindOf = (part: string): CheckKind | undefined => TASK_NAMES.find(([, pattern]) => pattern.test(part))?.[0];
  return (
    kindOf(name) ??
    name
      .split(/[:#_.-]/)
      .slice(1)
      .map(kindOf)
      .find(Boolean)
  );
}
