import { docex } from '../../api/docex.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

export function fence(info, ...lines) {
  return ['```' + info, ...lines, '```', ''].join('\n');
}

export const bash = (...lines) => fence('bash runnable', ...lines);
export const output = (...lines) => fence('text output', ...lines);

/** Front matter that declares the document's needs. */
export function needs(declared) {
  return `---\ndocex: ${JSON.stringify(declared)}\n---\n`;
}

/** Runs docex in this process. `statuses` has one entry for each row. */
export async function check(project, { env = {}, ...options } = {}) {
  const { report, run, exitCode } = await docex({ root: project.root, env: cleanEnv(env), sandbox: 'off', ...options });
  const rows = report.results;
  return { rows, statuses: rows.map((row) => row.status), warnings: report.warnings, run, exitCode };
}

/** The same for a README made of these parts, alone in a folder. */
export function checkParts(...parts) {
  return check(folder({ 'README.md': parts.join('\n') }));
}
