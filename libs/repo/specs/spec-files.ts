import { posix } from 'node:path';
import type { Workspace } from '../../core/workspace.ts';

export const TEST_CASE_FILES = '**/*-test-cases.md';

/** Where the tools that write specs keep them, each with a file that shows it. */
const USUAL_PLACES = [
  { format: 'spec-kit', specs: 'specs', evidence: 'specs/[0-9][0-9][0-9]*-*/spec.md' },
  { format: 'Kiro', specs: '.kiro/specs', evidence: '.kiro/specs/*/{requirements,bugfix}.md' },
  { format: 'OpenSpec', specs: 'openspec/specs', evidence: 'openspec/specs/**/spec.md' },
];

const MOST_FEATURE_FOLDERS = 5;
// File roles call any data under `test/` a fixture, and that is where Gherkin files usually are.
const NOT_OWN = /(?:^|\/)(?:_*(?:test-?)?fixtures_*|testdata|templates?|examples?|vendor)\//;

/** A folder stands for the Markdown and Gherkin files in it. */
export function specPattern(workspace: Workspace, path: string): string {
  return workspace.isFolder(path) ? posix.join(path.replace(/[()[\]{}]/g, '\\$&'), '**/*.{md,feature}') : path;
}

/** The files that a configured path, folder or pattern names. */
export function specFiles(workspace: Workspace, path: string): string[] {
  const pattern = specPattern(workspace, path);
  // The search on disk passes over a dangling link, which the file list holds.
  const found = new Set([...workspace.matchOnDisk([pattern]), ...workspace.match([pattern])]);
  const isArchived = (file: string): boolean => /(?:^|\/)openspec\/changes\/archive\//.test(file);
  return [...found].filter((file) => isArchived(`${pattern}/`) || !isArchived(file)).sort();
}

/** Patterns for the files that are read along with the specs that match a pattern: task lists, checklists and designs. */
export function companionPatterns(pattern: string): string[] {
  if (/-test-cases\.md$|\.feature$/.test(pattern)) return [];
  const change = /^.*openspec\/changes\/[^/]+/.exec(pattern)?.[0];
  const folder = /\*\*$/.test(pattern) ? pattern : posix.dirname(pattern);
  const beside = ['design.md', 'tasks.md', 'checklists/*.md'].map((name) => posix.join(folder, name));
  return change ? [...beside, `${change}/tasks.md`] : beside;
}

/** The specs that a repository has in their usual places, as values for `gate.specs`. */
export function noticeSpecs(workspace: Workspace): { format: string; specs: string }[] {
  const found = USUAL_PLACES.flatMap(({ format, specs, evidence }) =>
    workspace.match([`**/${evidence}`]).map((file) => ({
      format,
      specs: file.slice(0, `/${file}`.lastIndexOf(`/${specs}/`) + specs.length),
      file,
    })),
  );
  const features = workspace.match(['**/*.feature']).map((file) => {
    const folder = /^(?:.*?\/)??features(?=\/)/.exec(file)?.[0] ?? posix.dirname(file);
    return { format: 'Gherkin', specs: posix.join(folder, '**/*.feature'), file };
  });
  const places = (list: typeof found): { format: string; specs: string }[] => [
    ...new Map(
      list.filter(({ file }) => !NOT_OWN.test(file)).map(({ format, specs }) => [specs, { format, specs }]),
    ).values(),
  ];
  const isScattered = places(features).length > MOST_FEATURE_FOLDERS;
  return [...places(found), ...(isScattered ? [{ format: 'Gherkin', specs: '**/*.feature' }] : places(features))];
}
