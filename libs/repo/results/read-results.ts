import picomatch from 'picomatch';
import type { Workspace } from '../../core/workspace.ts';
import { formatOf, showsFailure } from './formats.ts';
import { parseJsonl } from './jsonl.ts';
import type { ResultFile } from './model.ts';

const RESULT_NAME = /\.(?:jsonl|ndjson|json|xml|junit|trx|tap)$/i;

/** False for a folder or a pattern, which may stand for many files. */
export function namesOneFile(workspace: Workspace, pattern: string): boolean {
  return workspace.isFile(pattern) || !(workspace.isFolder(pattern) || picomatch.scan(pattern).isGlob);
}

/** The file that a path names, or the files with test results among those in a folder or a pattern. */
export function resultFiles(workspace: Workspace, pattern: string): string[] {
  if (namesOneFile(workspace, pattern)) return workspace.has(pattern) ? [pattern] : [];
  return resultFilesAmong(workspace, [pattern]);
}

/** Folders and patterns also catch coverage reports and logs, which this leaves out. */
export function resultFilesAmong(workspace: Workspace, patterns: readonly string[]): string[] {
  return workspace.matchOnDisk(patterns).filter((file) => RESULT_NAME.test(file) && formatOf(workspace, file));
}

/** Reads JUnit XML, JSONL, or Cucumber's JSON or messages. Secrets in the text of failures are masked. */
export async function readResultFile(workspace: Workspace, file: string): Promise<ResultFile> {
  const { env } = workspace;
  const nothing = { file, tests: [], records: [], invalid: [] };
  const format = formatOf(workspace, file) ?? (/\.xml$/i.test(file) ? 'junit' : 'jsonl');
  if (format === 'jsonl') return { ...nothing, ...parseJsonl(workspace.readText(file), file, env) };
  if (format === 'junit') {
    const { parseJunit } = await import('./junit.ts');
    return { ...nothing, tests: parseJunit(workspace.readTextInParts(file), file, env) };
  }
  if (typeof format === 'object') {
    return { ...nothing, unread: { format: format.name, showsFailure: showsFailure(workspace, file, format) } };
  }
  const { parseCucumberJson, parseCucumberMessages } = await import('./cucumber.ts');
  const parse = format === 'cucumber-json' ? parseCucumberJson : parseCucumberMessages;
  return { ...nothing, tests: parse(workspace.readText(file), file, env) };
}
