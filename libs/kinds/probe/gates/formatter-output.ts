// Go's formatters exit 0 whatever they find, so a gate captures their list instead of printing it: `test -z "$(gofmt -l .)"`.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { Environment } from '../../../core/workspace.ts';
import type { SeenFolder } from './stub.ts';

const FORMATTERS = ['gofmt', 'gofumpt', 'goimports'];
const COPIES = 'formatter-output';

/** Wraps each formatter, to keep a copy of what it prints, and gives the variables with which the gate finds them. */
export function recordFormatters({ real, seen }: SeenFolder, { PATH = '' }: Environment): Environment {
  const found = FORMATTERS.flatMap((name) => {
    const original = findProgram(name, PATH);
    return original ? [{ name, original }] : [];
  });
  if (found.length === 0) return {};
  for (const folder of ['bin', COPIES]) mkdirSync(join(real, folder));
  for (const { name, original } of found) {
    // The old PATH keeps a version manager's shim from finding this script again.
    const script = `#!/bin/sh
copy=${shellQuote(join(seen, COPIES))}/$$
PATH=${shellQuote(PATH)} ${shellQuote(original)} "$@" >"$copy"
status=$?
cat "$copy"
exit $status
`;
    writeFileSync(join(real, 'bin', name), script, { mode: 0o755 });
  }
  return { PATH: `${join(seen, 'bin')}${delimiter}${PATH}` };
}

export function formatterOutput({ real }: SeenFolder): string {
  const folder = join(real, COPIES);
  if (!existsSync(folder)) return '';
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => readFileSync(join(folder, name), 'utf8'))
    .join('\n');
}
