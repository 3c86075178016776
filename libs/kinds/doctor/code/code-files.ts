import { plural } from '../../../core/plural.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { extensionOf, languageOf, type Language } from '../../../repo/code/languages.ts';
import { fileRoles } from '../../../repo/tests/file-roles.ts';
import { hasTestName, isForTests, isInTestFolder, isMaintained } from '../../../repo/tests/path-roles.ts';
import { OTHER_EXTENSIONS } from '../file-sets.ts';

export interface CodeFile {
  path: string;
  /** Absent for a language that the doctor cannot read. */
  language?: Language;
  /** True for code that supports tests too. */
  isTest: boolean;
  /** A test in a generated folder. Only a focus counts in it. */
  isGenerated?: boolean;
}

/** The code among the paths that the doctor examines. */
export function codeFiles(workspace: Workspace, paths: readonly string[]): CodeFile[] {
  const roleOf = fileRoles(workspace);
  return paths.flatMap((path): CodeFile[] => {
    const language = languageOf(path);
    if (!language && !Object.hasOwn(OTHER_EXTENSIONS, extensionOf(path))) return [];
    const role = roleOf(path);
    if (isMaintained(role)) return [{ path, language, isTest: isForTests(role) || isInTestFolder(path) }];
    const mayBeFocused = role === 'generated' && language === 'javascript' && hasTestName(path);
    return mayBeFocused ? [{ path, language, isTest: true, isGenerated: true }] : [];
  });
}

/** "Java (3 files)" for each language among the files that the doctor cannot read. */
export function unreadLanguages(files: readonly CodeFile[]): string[] {
  const counts = new Map<string, number>();
  for (const { path, language } of files) {
    const name = language ? undefined : OTHER_EXTENSIONS[extensionOf(path)];
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].map(([name, count]) => `${name} (${plural(count, 'file')})`);
}
