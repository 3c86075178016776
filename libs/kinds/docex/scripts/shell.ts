import { shellQuote } from '../../../repo/shell/quote.ts';
import type { Example } from '../document/read-document.ts';
import { exitRecord } from '../execute/records.ts';
import type { ExampleScript } from './script.ts';
import { strictShell } from './strict-shell.ts';

export interface ShellPlaces {
  /** Where the block's output goes. */
  fifo: string;
  /** A writable path for the block's own use. */
  statusFile: string;
  token: string;
}

// Not `exec >log`, which only redirects, or `exec -l`, whose options a plain command lacks.
const EXEC_OF_A_COMMAND = /^exec +(?=[^\s\d<>&{-])/;

/** The script for a shell block or a transcript. */
export function shellScript(example: Example, places: ShellPlaces, isSession: boolean): ExampleScript {
  const { fence, transcript, exitCode } = example;
  const source = transcript
    ? transcriptScript(example, places)
    : strictShell(fence.code, {
        statusFile: places.statusFile,
        keepsStatus: exitCode !== 0,
        isOutputShown: Boolean(example.expectation),
      });
  // A last line such as `exec "$SHELL"` would replace the shell that later blocks need. Without `exec` it prints the same.
  return { example, extension: 'sh', source: isSession ? withoutFinalExec(source) : source };
}

function withoutFinalExec(script: string): string {
  const start = script.trimEnd().lastIndexOf('\n') + 1;
  const before = script.slice(0, start);
  return before.endsWith('\\\n') ? script : before + script.slice(start).replace(EXEC_OF_A_COMMAND, '');
}

/** A record of its status follows each command but the last. The script goes on after a failure that the page may show. */
function transcriptScript({ transcript = [], exitCode }: Example, { fifo, statusFile, token }: ShellPlaces): string {
  const record = (status: string): string =>
    `{ command printf ${exitRecord(token, status)} >${shellQuote(fifo)}; } 2>/dev/null`;
  const steps = transcript.map(({ command: written }, index) => {
    const next = transcript[index + 1]?.command;
    const isStatusShown = next?.includes('$?') ?? false;
    const keepsStatus = isStatusShown || (next === undefined && exitCode !== 0 && exitCode !== 'any');
    const command = strictShell(written, { statusFile: `${statusFile}-${index}`, keepsStatus, isOutputShown: true });
    if (next === undefined) return `${command}\n`;
    if (!isStatusShown && exitCode !== 'any') return `${command}\n${record('0')}\n`;
    const status = isStatusShown ? '0' : '$__docex_status';
    return `set +e; ${command}\n__docex_status=$?; set -e; ${record(status)}; (exit $__docex_status) && :\n`;
  });
  return steps.join('');
}
