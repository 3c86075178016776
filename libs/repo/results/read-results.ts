import type { Workspace } from '../../core/workspace.ts';
import { formatOf, showsFailure } from './formats.ts';
import { parseJsonl } from './jsonl.ts';
import type { ResultFile } from './model.ts';

/** Reads JUnit XML, JSONL, or Cucumber's JSON or messages. Secrets in the text of failures are masked. */
export async function readResultFile(workspace: Workspace, file: string): Promise<ResultFile> {
  const { env } = workspace;
  const nothing = { file, tests: [], lines: [] };
  const format = formatOf(workspace, file) ?? (/\.xml$/i.test(file) ? 'junit' : 'jsonl');
  if (format === 'jsonl') return { ...nothing, lines: parseJsonl(workspace.readText(file), file, env) };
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
