import { BASELINE_FOLDER } from '../../../repo/files/paths.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { hasGeneratedHeader } from '../../../repo/tests/generated-header.ts';
import { isMaintained } from '../../../repo/tests/path-roles.ts';
import type { Change } from '../change.ts';
import type { Observation } from '../rules.ts';

const SUPPRESSION =
  /@ts-(?:ignore|nocheck|expect-error)|(?:es|ox)lint-disable|biome-ignore|\bas any\b|#\s*(?:type: ignore|noqa|(?:ruff|flake8): noqa|mypy: ignore-errors|pylint: disable|pyright: ignore)|\/\/\s*nolint|#!?\[allow\(/;

/** Finds source with suppressions that the change marks as generated or vendored, which takes it out of the checks. */
export function hiddenDebt(change: Change): Observation[] {
  const roleOf = fileRoles(change.head);
  const wasSource = (file: string): boolean => change.base.isFile(file) && fileRoles(change.base)(file) === 'source';
  const editsMarks = change.files.some(({ path }) => path.endsWith('.gitattributes'));
  const marked = editsMarks ? change.head.files.filter((file) => !isMaintained(roleOf(file)) && wasSource(file)) : [];
  return [...new Set([...change.withRole('source').map(({ path }) => path), ...marked])].flatMap(
    (file): Observation[] => {
      const text = change.text('head', file);
      const hasNewHeader = hasGeneratedHeader(text) && !hasGeneratedHeader(change.text('base', file));
      const line = text.split('\n').find((it) => SUPPRESSION.test(it));
      if (line === undefined || (!hasNewHeader && isMaintained(roleOf(file)))) return [];
      return [
        {
          rule: 'debt-hidden',
          message: `The file is newly marked as ${hasNewHeader ? 'generated' : roleOf(file)}, so its suppressions are no longer counted.`,
          file,
          line: 1,
          after: line.trim(),
          // Where no baseline counts suppressions, a new file gains nothing by the mark.
          isDoubtful: !change.base.has(file) && !change.base.isFolder(BASELINE_FOLDER),
        },
      ];
    },
  );
}
