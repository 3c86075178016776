import type { Workspace } from '../../../core/workspace.ts';
import { readDocument } from '../document/read-document.ts';
import { languageNamed, usualName } from '../languages.ts';
import { MOST_DOCUMENT_BYTES, type DocumentSettings } from '../settings.ts';

/** An unlabelled fence. */
export interface Candidate {
  file: string;
  line: number;
  endLine: number;
  /** Its usual name. */
  language: string;
  code: string;
  /** The label to try. Absent when none can apply. */
  label?: 'runnable' | 'parses';
}

const DATA_LANGUAGES = ['json', 'jsonc', 'yaml', 'toml'];

export async function candidatesIn(workspace: Workspace, settings: DocumentSettings): Promise<Candidate[]> {
  const { file, languages } = settings;
  const { fences, examples, verdicts } = await readDocument(workspace.readText(file, MOST_DOCUMENT_BYTES), settings);
  const unlabelled = new Set(verdicts.filter(({ status }) => status === 'unlabelled').map(({ line }) => line));
  // A new example between a runnable fence and its output would take that output for its own.
  const isBeforeAnOutput = (line: number): boolean =>
    examples.some(({ fence, expectation }) => fence.line < line && line < (expectation?.fence.line ?? 0));
  return fences
    .filter(({ fence }) => unlabelled.has(fence.line))
    .map(({ fence: { line, endLine, code }, language, marking }): Candidate => {
      const candidate = { file, line, endLine, language: usualName(language), code };
      if (marking.misspelt || code.trim() === '') return candidate;
      if (DATA_LANGUAGES.includes(candidate.language)) return { ...candidate, label: 'parses' };
      return languageNamed(language, languages) && !isBeforeAnOutput(line)
        ? { ...candidate, label: 'runnable' }
        : candidate;
    });
}
