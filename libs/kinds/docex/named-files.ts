import { VerigraphError } from '../../core/error.ts';
import { leavesRoot, relativePath } from '../../repo/files/paths.ts';
import type { Workspace } from '../../core/workspace.ts';
import { documentsOf } from './checks.ts';
import { DEFAULT_FILES, type Settings } from './settings.ts';

/** The documents that the names stand for, or the configured ones when there are no names. Never none. */
export function selectDocuments(workspace: Workspace, settings: Settings, names: readonly string[]): string[] {
  if (names.length > 0) return [...new Set(names.flatMap((name) => documentsNamed(workspace, settings, name)))];
  const configured = documentsOf(workspace, settings);
  if (configured.length > 0) return [...configured];
  throw new VerigraphError(`No file matches ${(settings.files ?? DEFAULT_FILES).join(' or ') || 'docex.files'}.`, {
    advice: 'Name the documents, or set docex.files in verigraph.json.',
  });
}

function documentsNamed(workspace: Workspace, { exclude }: Settings, name: string): readonly string[] {
  const path = relativePath(workspace.root, name) || '.';
  const isFolder = workspace.isFolder(path);
  // A missing file is still a check, which says that it is missing.
  if (!isFolder && (workspace.isFile(path) || !/[*?{]/.test(path))) return [path];
  const listed = leavesRoot(path) ? [] : documentsOf(workspace, { files: [path], exclude });
  const found =
    listed.length > 0 || !isFolder
      ? listed
      : workspace.matchOnDisk([path]).filter((file) => /\.(?:mdx?|markdown)$/i.test(file));
  if (found.length > 0) return found;
  throw new VerigraphError(`No Markdown file ${isFolder ? 'is in' : 'matches'} ${path}.`);
}
