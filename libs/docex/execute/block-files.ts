import { compileFunction } from 'node:vm';
import { messageOf } from '../../core/error.ts';
import { shellQuote } from '../../process/shell-quote.ts';
import type { Example } from '../document/read-document.ts';
import { separator } from './capture.ts';

export interface BlockFile {
  /** Named for the fence's line, which then shows in stack traces. */
  name: string;
  source: string;
}

/** What an interpreter is given for an example. */
export async function blockFile(example: Example, fifo: string, token: string): Promise<BlockFile> {
  const { fence, language, transcript } = example;
  const stem = `docex-${fence.line}`;
  if (language.family === 'js' || language.family === 'ts') {
    const source = language.family === 'ts' ? await withoutTypes(fence.code) : fence.code;
    return { name: `${stem}.${isCommonJs(source) ? 'cjs' : 'mjs'}`, source };
  }
  const separate = `\n{ command printf ${separator(token)} >${shellQuote(fifo)}; } 2>/dev/null\n`;
  const source = transcript ? `${transcript.map(({ command }) => command).join(separate)}\n` : fence.code;
  return { name: `${stem}.${language.extension}`, source };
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

async function withoutTypes(source: string): Promise<string> {
  const { transform } = await import('esbuild');
  try {
    return (await transform(source, { loader: 'ts', target: `node${process.versions.node}` })).code;
  } catch (error) {
    // A syntax error is the example's failure, in its turn.
    return `console.error(${JSON.stringify(messageOf(error).replaceAll('<stdin>:', 'line '))}); process.exit(1);`;
  }
}
