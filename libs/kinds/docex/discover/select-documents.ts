import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { CONFIG_FILE, leavesRoot, relativePath } from '../../../repo/files/paths.ts';
import { pathMatcher, splitNegations, withContents } from '../../../repo/files/patterns.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { DEFAULT_FILES, MOST_DOCUMENT_BYTES, type Settings } from '../settings.ts';
import { remembered } from './remembered.ts';

const DEFAULTS_IN_OTHER_CASE = ['{readme,Readme,ReadMe}.md', 'README.MD', 'docs/**/*.{MD,MDX}'];
export const MARKDOWN_FILES = '**/*.{md,mdx,markdown,MD,MDX}';

/** The documents that the configuration selects. It throws when one of its paths matches nothing. */
export async function documentsOf(workspace: Workspace, settings: Settings): Promise<string[]> {
  const { files, exclude, labels = [] } = settings;
  refuseUnmatchedPaths(workspace, settings);
  if (files) return [...matching(workspace, files, exclude)];
  const labelled = labels.flatMap((rule) => matching(workspace, rule.files ?? [], exclude));
  const documents = new Set([
    ...matching(workspace, [...DEFAULT_FILES, ...DEFAULTS_IN_OTHER_CASE], exclude),
    ...labelled,
  ]);
  for (const file of otherMarkdownFiles(workspace, settings, documents)) {
    if (await hasRunnableFence(workspace, file)) documents.add(file);
  }
  return [...documents].sort();
}

/** The documents that the names stand for, or the configured ones when there are no names. Never none. */
export async function selectDocuments(
  workspace: Workspace,
  settings: Settings,
  names: readonly string[],
): Promise<string[]> {
  if (names.length > 0) return [...new Set(names.flatMap((name) => documentsNamed(workspace, settings, name)))];
  const configured = await documentsOf(workspace, settings);
  if (configured.length > 0) return configured;
  throw new VerigraphError(`No file matches ${(settings.files ?? DEFAULT_FILES).join(' or ') || 'docex.files'}.`, {
    advice: 'Name the documents, or set docex.files in verigraph.json.',
  });
}

/** The Markdown files that are neither selected nor excluded. */
export function otherMarkdownFiles(workspace: Workspace, settings: Settings, selected: ReadonlySet<string>): string[] {
  const excluded = [...(settings.exclude ?? []), ...splitNegations(settings.files ?? []).exclude];
  return matching(workspace, ['.'], excluded).filter((file) => !selected.has(file));
}

/** Fixtures and vendored files have none, since they are not the project's own documents. */
export async function hasRunnableFence(workspace: Workspace, file: string): Promise<boolean> {
  const text = readableTextOf(workspace, file);
  if (!/runnable/i.test(text) || ['fixture', 'vendored'].includes(fileRoles(workspace)(file))) return false;
  return remembered(workspace, ['says runnable', text, file], async () =>
    (await import('../document/list-fences.ts')).saysRunnable(text, file),
  );
}

/** The text of a file, or nothing if it cannot be read. The file's own check then reports why. */
export function readableTextOf(workspace: Workspace, file: string): string {
  try {
    return workspace.readText(file, MOST_DOCUMENT_BYTES);
  } catch {
    return '';
  }
}

function matching(
  workspace: Workspace,
  patterns: readonly string[],
  exclude: readonly string[] = [],
): readonly string[] {
  const { include, exclude: negated } = splitNegations(patterns);
  const excluded = withContents([...exclude, ...negated]);
  // A pattern may name a file with any extension, but a folder stands only for its Markdown files.
  const named = include.filter((pattern) => !workspace.isFolder(pattern));
  const inFolders = workspace.match([MARKDOWN_FILES], excluded).filter(pathMatcher(include));
  return [...new Set([...workspace.match(named, excluded), ...inFolders])].sort();
}

function refuseUnmatchedPaths(workspace: Workspace, settings: Settings): void {
  const lists = (['overrides', 'labels', 'setup'] as const).flatMap((key) =>
    (settings[key] ?? []).map(({ files }) => ({ key, files })),
  );
  for (const { key, files = [] } of [{ key: 'files', files: settings.files }, ...lists]) {
    const unmatched = files.find((pattern) => !pattern.startsWith('!') && matching(workspace, [pattern]).length === 0);
    if (unmatched === undefined) continue;
    throw new VerigraphError(`"${unmatched}" in docex.${key} matches no document.`, {
      file: CONFIG_FILE,
      advice: 'Correct the path, or remove it. Files that git ignores do not count.',
    });
  }
}

function documentsNamed(workspace: Workspace, { exclude }: Settings, name: string): readonly string[] {
  const path = relativePath(workspace.root, name) || '.';
  const isFolder = workspace.isFolder(path);
  // A missing file is still a check, which says that it is missing.
  if (!isFolder && (workspace.isFile(path) || !/[*?{]/.test(path))) return [path];
  const listed = leavesRoot(path) ? [] : matching(workspace, [path], exclude);
  const found =
    listed.length > 0 || !isFolder
      ? listed
      : workspace.matchOnDisk([path]).filter((file) => /\.(?:mdx?|markdown)$/i.test(file));
  if (found.length > 0) return found;
  throw new VerigraphError(`No Markdown file ${isFolder ? 'is in' : 'matches'} ${path}.`);
}
