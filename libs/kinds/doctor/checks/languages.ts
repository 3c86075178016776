import type { Language } from '../../../repo/code/languages.ts';
import { unreadLanguages, type CodeFile } from '../code/code-files.ts';
import { info, type Remark } from '../diagnosis.ts';
import { CARGO_MANIFESTS, GO_MANIFESTS, PYTHON_MANIFESTS } from '../file-sets.ts';
import type { Survey } from '../survey.ts';

const MANIFESTS = { python: PYTHON_MANIFESTS, go: GO_MANIFESTS, rust: CARGO_MANIFESTS };

export function sourcesOf(survey: Survey): CodeFile[] {
  return survey.code.filter(({ isTest }) => !isTest);
}

/**
 * The file that stands for the repository's project in a language: its manifest, or else its first source file.
 * A stray script in a repository of another language is no project.
 */
export function projectFile(survey: Survey, language: Exclude<Language, 'javascript'>): string | undefined {
  const sources = sourcesOf(survey);
  const own = sources.filter((file) => file.language === language);
  if (own.length === 0) return undefined;
  return survey.select(MANIFESTS[language])[0] ?? (own.length * 2 >= sources.length ? own[0]?.path : undefined);
}

export function notExamined(files: readonly CodeFile[], what: string): Remark[] {
  const languages = unreadLanguages(files);
  return languages.length > 0 ? [info(`${what} in ${languages.join(', ')} were not examined`)] : [];
}
