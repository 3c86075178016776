import { compileFunction } from 'node:vm';
import { shellQuote } from '../../../repo/shell/quote.ts';
import type { Example } from '../document/read-document.ts';
import type { Exchange } from '../document/transcript.ts';
import { separator } from './capture.ts';
import { javaScriptFor } from './typescript.ts';

export interface BlockFile {
  /** Named for the fence's line, which then shows in stack traces. */
  name: string;
  source: string;
}

// Not `exec >log`, which only redirects, or `exec -l`, whose options a plain command lacks.
const EXEC_OF_A_COMMAND = /^exec +(?=[^\s\d<>&{-])/;

/** What an interpreter is given for an example. */
export async function blockFile(example: Example, fifo: string, token: string, session: boolean): Promise<BlockFile> {
  const { fence, language, transcript } = example;
  const stem = `docex-${fence.line}`;
  if (language.family === 'js' || language.family === 'ts') {
    const source = language.family === 'ts' ? await javaScriptFor(fence.code) : fence.code;
    return { name: `${stem}.${isCommonJs(source) ? 'cjs' : 'mjs'}`, source };
  }
  const source = transcript ? transcriptScript(transcript, fifo, token) : fence.code;
  // A last line such as `exec "$SHELL"` would replace the shell that later blocks need. Without `exec` it prints the same.
  const sharesShell = session && language.family === 'shell';
  return { name: `${stem}.${language.extension}`, source: sharesShell ? withoutFinalExec(source) : source };
}

function withoutFinalExec(script: string): string {
  const start = script.trimEnd().lastIndexOf('\n') + 1;
  const before = script.slice(0, start);
  return before.endsWith('\\\n') ? script : before + script.slice(start).replace(EXEC_OF_A_COMMAND, '');
}

/** A command may fail when the next one looks at `$?`, since the transcript then shows and compares its status. */
function transcriptScript(transcript: readonly Exchange[], fifo: string, token: string): string {
  const separate = `{ command printf ${separator(token)} >${shellQuote(fifo)}; } 2>/dev/null`;
  const steps = transcript.map(({ command }, index) => {
    const next = transcript[index + 1]?.command;
    if (next === undefined) return `${command}\n`;
    if (!next.includes('$?')) return `${command}\n${separate}\n`;
    return `set +e; ${command}\n__docex_status=$?; set -e; ${separate}; (exit $__docex_status) && :\n`;
  });
  return steps.join('');
}

/** Node's own rule for a file of unknown type: it is a module if it does not compile as CommonJS. */
function isCommonJs(source: string): boolean {
  try {
    compileFunction(source, ['require', 'module', 'exports', '__filename', '__dirname']);
    return true;
  } catch {
    return false;
  }
}
