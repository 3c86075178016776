import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VerigraphError } from '../../core/error.ts';
import { encodedLines } from './encoded-lines.ts';
import { scanScript } from './scan-script.ts';

const rulesIn = (code, file = 'a.ts') => [...new Set(scanScript(code, file).map(({ rule }) => rule))];

const SHOWS = {
  subprocess: [
    "const cp = require('child_process'); cp.exec('x')",
    "import * as tools from 'node:child_process'; tools.execFileSync('x')",
    "import { spawn as go } from 'child_process'; go('x')",
    "import cp = require('child_process'); cp.fork('x')",
    "const { exec: run } = await import('node:child_process'); run('x')",
    "import('child_process').then(({ exec }) => exec('x'))",
    "import { createRequire as make } from 'module'; const load = make(import.meta.url); load('child_process').exec('x')",
    "export { exec } from 'child_process'",
    "export * from 'child_process'",
    "module.exports = require('child_process')",
    "function late() { tools['ex' + 'ec']('x') } var tools; tools = process.getBuiltinModule(`child_process`)",
    "import { execSync } from './tools.js'; execSync('x')",
    "import { $ } from 'zx'; await $`ls`",
    "spawn('x')",
  ],
  network: [
    'fetch(url)',
    'globalThis.fetch?.(url)',
    "import secure from 'https'; secure\n  .get(url)",
    "import { request } from 'node:http'",
    "const net_1 = __importStar(require('net')); (0, net_1.connect)(80)",
    "const lib = secure ? require('https') : require('http'); lib.request(url)",
    'function get({ send = fetch }) { send(url) }',
    'new WebSocket(url)',
    "import client from 'axios'; client.post(url)",
    'const text = `${fetch(url)}`',
  ],
  'disk-write': [
    "import { promises as disk } from 'fs'; disk.rm('x')",
    "import { writeFile as save } from 'node:fs/promises'; save('x')",
    "const save = require('util').promisify(require('fs').appendFile); save('x')",
    "require('fs').openSync('x', 'a')",
    "class A { go() { this.fs.unlink('x') } }",
  ],
  credentials: [
    'send(process.env.GITHUB_TOKEN)',
    'const { env } = process; const { DB_PASSWORD: word } = env; send(word)',
    'send(config.apiKey)',
    'send(options.token)',
    'const token = process.env.GH_PAT',
    "const token = 'not-a-real-one'",
    "read(join(home, '.npmrc'))",
    'read(`${home}/.ssh/id_rsa`)',
    'send(JSON.stringify(process.env))',
  ],
  'dynamic-execution': [
    'eval(code)',
    '(0, eval)(code)',
    "const run = globalThis['eval']; run(code)",
    'new Function(code)',
    'Function.call(null, code)',
    '[].constructor.constructor(code)',
    'const Async = (async () => {}).constructor; new Async(code)',
    "import { runInNewContext as run } from 'vm'; run(code)",
    "setTimeout('go()', 1)",
  ],
  'dynamic-loading': [
    'require(name)',
    "import 'data:text/javascript,go()'",
    'import(`./${name}.js`)',
    "require('./' + name)",
    'const load = require; load(name)',
  ],
  'process-exit': ['process.exit(1)', "import { exit } from 'node:process'; exit(1)"],
};

test.each(Object.entries(SHOWS).flatMap(([rule, codes]) => codes.map((code) => [code, rule])))(
  '%s shows %s',
  (code, rule) => {
    expect(rulesIn(code)).toEqual([rule]);
  },
);

test.each([
  "// eval(code); require('child_process')\nconst text = 'fetch(url); process.exit(1)'",
  '/x/.exec(text); database.exec(sql); cache.fetch(key); queue.request(job); model.eval()',
  'function fetch(key) { return key } fetch(1)',
  "import { exec } from './sql.js'; exec('select 1')",
  'export function each(spawn, process) { spawn(); process.exit() }',
  "import fs from 'fs'; fs.readFileSync('x'); fs.openSync('x', 'r'); function f() { const fs = { rm() {} }; fs.rm() }",
  "import type { ChildProcess } from 'child_process'; interface A { apiKey: string; run: typeof eval }",
  "import http from 'http'; http.STATUS_CODES[404]",
  "let token = 'keyword'",
  'for (const token of tokenize(text)) tokens.push(token, lexer.token, process.env.TOKENIZER)',
  'const has = Function.call.bind(Object.prototype.hasOwnProperty); has(a, b); a instanceof Function',
  "const root = Function('return this')()",
  "typeof fetch === 'function'; request_.withCredentials = button.accessKey",
  "require('./a'); import(`./b.js`); require.resolve(name)",
  'let a = b, b = a; a(); let node = tree; while (node) node = node.next',
])('%s shows nothing', (code) => {
  expect(rulesIn(code)).toEqual([]);
});

test('a call is reported in place of the import that it came from', () => {
  const code = "import { exec } from 'child_process';\nexec('x');";
  expect(scanScript(code, 'a.js')).toEqual([
    { rule: 'subprocess', pattern: 'child_process.exec', offset: code.indexOf("exec('x')") },
  ]);
});

test('a name that is built from constants is dynamic, and still followed', () => {
  expect(rulesIn("require('child_' + 'process').exec('x')").sort()).toEqual(['dynamic-loading', 'subprocess']);
});

test('naming eval without calling it is not critical', () => {
  expect(scanScript('export const all = { eval }', 'a.js')).toMatchObject([{ severity: 'suspicious' }]);
});

test('only long lines of encoded data count as obfuscation', () => {
  const data = 'QUJD'.repeat(600);
  expect(encodedLines(`a();\nconst b = '${data}';`)).toMatchObject([{ rule: 'obfuscation', offset: 5 }]);
  expect(encodedLines(`//# sourceMappingURL=data:application/json;charset=utf-8;base64,${data}`)).toEqual([]);
  expect(encodedLines(`export { ${'SomeRatherLongExportedName, '.repeat(200)} }`)).toEqual([]);
  expect(encodedLines('a(b,c);'.repeat(600))).toEqual([]);
});

test('a subprocess is found through any chain of aliases', () => {
  const links = fc.constantFrom(
    (from, to) => `const ${to} = ${from};`,
    (from, to) => `var ${to}; { ${to} = other || ${from}; }`,
    (from, to) => `const { default: ${to} } = ${from};`,
    (from, to) => `const ${to} = (0, ${from} as unknown);`,
  );
  const property = fc.property(fc.array(links, { maxLength: 8 }), (chain) => {
    const steps = chain.map((link, index) => link(`v${index}`, `v${index + 1}`));
    const code = `import v0 from 'child_process'; ${steps.join('\n')} v${chain.length}.exec('x');`;
    expect(scanScript(code, 'a.ts').map(({ pattern }) => pattern)).toEqual(['child_process.exec']);
  });
  fc.assert(property, { seed: 5 });
});

test('any text gives sightings or an error of ours', () => {
  const pieces = fc.constantFrom(
    ...'a b require eval import const = => . ( ) { } [ ] , ; ... ? : "fs" `x` new'.split(' '),
  );
  const property = fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
    try {
      expect(scanScript(parts.join(' '), 'a.ts')).toBeInstanceOf(Array);
    } catch (error) {
      expect(error).toBeInstanceOf(VerigraphError);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
