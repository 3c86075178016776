// Every parse loads this file and few need a trial, so it does without execa, which is slow to load.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { VerigraphError } from '../../core/error.ts';
import { lineAt } from '../files/read.ts';
import { findDeepBracket, findLongChain } from './nesting.ts';

// The trial gets half the stack of a worker thread, so that what parses there parses wherever it is asked for.
const TRIAL = `
const [parser, lang] = process.argv.slice(1);
const workerData = { parser, lang, text: require('node:fs').readFileSync(0, 'utf8') };
const parse = "const { parser, lang, text } = require('node:worker_threads').workerData; require(parser).parseSync('trial', text, { lang })";
new (require('node:worker_threads').Worker)(parse, { eval: true, workerData, resourceLimits: { stackSizeMb: 2 } });
`;

let isCrashHandled = false;

/** For a process whose parent survives its crash, and which therefore needs no trials. */
export function skipTrialParses(): void {
  isCrashHandled = true;
}

/**
 * The parser is native code that recurses, and no `catch` survives an overflow of its stack. So a text that looks
 * dangerous is first tried in a process of its own.
 */
export function refuseOverflow(text: string, file: string, dialect: string): void {
  // Brackets that only seem to be inside a string get past the limit on nesting, so they are tried here too.
  const offset = isCrashHandled ? undefined : (findLongChain(text) ?? findDeepBracket(text));
  if (offset === undefined) return;
  const parser = createRequire(import.meta.url).resolve('oxc-parser');
  const { status } = spawnSync(process.execPath, ['--input-type=commonjs', '-e', TRIAL, parser, dialect], {
    input: text,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  if (status === 0) return;
  const message = 'The code chains thousands of operators or statements, which is more than the parser can take.';
  throw new VerigraphError(message, { file, line: lineAt(text, offset) });
}
