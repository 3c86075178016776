import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { Environment } from '../../../core/workspace.ts';
import type { Stub } from './planting.ts';

/** One folder, by its real path and by the path at which the gate sees it. */
export interface SeenFolder {
  real: string;
  seen: string;
}

/** Writes the stub, and gives the variables with which the gate finds it. Installed packages are not touched. */
export function installStub(
  { id, program, exitCode }: Stub,
  { real, seen }: SeenFolder,
  env: Environment,
): Environment {
  const mark = join(seen, id);
  const original = findProgram(program, env.PATH);
  // A package manager is a Node script too. It must still start, or the script that it runs would not be tested.
  const passesOn =
    program === 'node' && original
      ? `case "$1" in */npm|*/npx|*/pnpm*|*/yarn*|*/corepack*|*node_modules/*) exec ${shellQuote(original)} "$@";; esac\n`
      : '';
  mkdirSync(join(real, 'bin'));
  writeFileSync(join(real, 'bin', program), `#!/bin/sh\n${passesOn}: >${shellQuote(mark)}\nexit ${exitCode}\n`, {
    mode: 0o755,
  });

  // A package script puts node_modules/.bin ahead of any PATH, so a tool there is stopped from inside Node.
  const preload = `if (require('path').parse(process.argv[1] ?? '').name === ${JSON.stringify(program)}) {
    require('fs').writeFileSync(${JSON.stringify(mark)}, '');
    process.exit(${exitCode});
  }`;
  writeFileSync(join(real, 'stub.cjs'), preload);
  return {
    PATH: `${join(seen, 'bin')}${delimiter}${env.PATH}`,
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(join(seen, 'stub.cjs'))}`,
  };
}
