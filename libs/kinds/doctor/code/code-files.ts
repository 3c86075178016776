import { plural } from '../../../core/plural.ts';
import { matcher } from '../../../repo/files/matcher.ts';
import { EXTENSIONS, MANIFESTS, OTHER_EXTENSIONS, TEST_FOLDERS, TEST_NAMES } from '../file-sets.ts';
import { inFolderNamed } from '../own-files.ts';
import { folderOf, nearest } from '../../../repo/files/folders.ts';

export type Language = keyof typeof EXTENSIONS;

export interface CodeFile {
  path: string;
  /** Absent for a language that the doctor cannot read. */
  language?: Language;
  isTest: boolean;
}

const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.map((extension) => [extension, language as Language])),
);

export function codeFiles(files: readonly { path: string; name: string }[]): CodeFile[] {
  const isInTestFolder = inFolderNamed(TEST_FOLDERS);
  const hasTestName = matcher(TEST_NAMES);
  const packages = packageKinds(files);
  const code: CodeFile[] = [];
  for (const { path, name } of files) {
    const language = languageOf(name);
    if (!language && !Object.hasOwn(OTHER_EXTENSIONS, extensionOf(name))) continue;
    const amongTests = isInTestFolder(path);
    // A compiler or a linter written in another language keeps JavaScript among its tests as their input.
    const isInput = amongTests && language === 'javascript' && nearest(folderOf(path), packages) === 'other';
    if (!isInput) code.push({ path, language, isTest: amongTests || hasTestName(path) });
  }
  return code;
}

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.get(extensionOf(path));
}

/** "Java (3 files)" for each language among the files that the doctor cannot read. */
export function unreadLanguages(paths: Iterable<string>): string[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const extension = extensionOf(path);
    const name = Object.hasOwn(OTHER_EXTENSIONS, extension) && OTHER_EXTENSIONS[extension];
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => `${name} (${plural(count, 'file')})`);
}

function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot === -1 ? '' : path.slice(dot + 1);
}

function packageKinds(files: readonly { path: string; name: string }[]): (folder: string) => string | undefined {
  const isManifest = matcher(MANIFESTS);
  const isInTestFolder = inFolderNamed(TEST_FOLDERS);
  const kinds = new Map<string, 'javascript' | 'other'>();
  for (const { path, name } of files) {
    if (name === 'package.json') kinds.set(folderOf(path), 'javascript');
    else if (isManifest(path) && !isInTestFolder(path) && !kinds.has(folderOf(path)))
      kinds.set(folderOf(path), 'other');
  }
  return (folder) => kinds.get(folder);
}
