import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

// Half the stack of a worker thread, so that what parses here parses wherever it is asked for.
const TRIAL = `
const [parser, lang] = process.argv.slice(1);
const workerData = { parser, lang, text: require('node:fs').readFileSync(0, 'utf8') };
const parse = "const { parser, lang, text } = require('node:worker_threads').workerData; require(parser).parseSync('trial', text, { lang })";
new (require('node:worker_threads').Worker)(parse, { eval: true, workerData, resourceLimits: { stackSizeMb: 2 } });
`;

/** Tries the text in a process of its own. The parser is native code that recurses, and no `catch` survives its overflow. */
export function overflowsParser(text: string, dialect: string): boolean {
  const parser = createRequire(import.meta.url).resolve('oxc-parser');
  const { status } = spawnSync(process.execPath, ['--input-type=commonjs', '-e', TRIAL, parser, dialect], {
    input: text,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return status !== 0;
}
