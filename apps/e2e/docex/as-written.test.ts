import { describe, expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { bash, check, checkParts, fence, needs, output } from './documents.ts';

const js = (...lines) => fence('js runnable', ...lines);
const ts = (...lines) => fence('ts runnable', ...lines);
const python = (...lines) => fence('python runnable', ...lines);
const failures = ({ rows }) => rows.filter(({ level }) => level === 'error');

describe.each([
  ['off', ''],
  ['always', ''],
  ['off', needs({ session: true })],
])('with the sandbox %s %j', (sandbox, frontMatter) => {
  test('a fence sees the names of earlier ones, and nothing runs twice', async (context) => {
    if (sandbox === 'always') needProgram(context, 'bwrap');
    const page = [
      fence('js illustrative owner=@docs', "import { sep } from 'node:path';", 'explode();'),
      js("import fs from 'node:fs';", "fs.appendFileSync('log', 'x');", 'let count = 0;', 'const add = () => ++count;'),
      bash('cat log') + output('x'),
      js('add();', 'count += 1;', 'console.log({ count }, sep, [1].map((count) => count));') +
        output('{ count: 2 } / [ 1 ]'),
      ts(
        'const add = (n: number) => n;',
        'add(7); //=> 7',
        "require('node:child_process').execSync('echo child', { stdio: 'inherit' });",
      ),
      output('child'),
      js('add(count); //=> 2', "fs.readFileSync('log', 'utf8'); //=> 'x'"),
      bash('ls -A') + output('log'),
    ];
    expect(failures(await check(folder({ 'README.md': frontMatter + page.join('') }), { sandbox }))).toEqual([]);
  });
});

test('a shared process outlives an error, and starts again after an exit or a timeout', async () => {
  const { rows, statuses } = await checkParts(
    js("import { sep } from 'node:path';", 'const a = 1;', 'setTimeout(() => explode());'),
    js('console.log(a);', 'process.exit(3);'),
    js('sep; a;'),
    fence('js runnable timeout=1', 'while (sep);'),
    js("sep; //=> '/'"),
  );
  expect(statuses).toEqual(['nonzero-exit', 'nonzero-exit', 'nonzero-exit', 'timeout', 'pass']);
  expect([rows[1].actual, rows[2].actual]).toEqual(['1', expect.stringContaining('a is not defined')]);
});

test('a fence may show two ways to import a name, and both must work', async () => {
  const { statuses } = await checkParts(
    js("import path from 'node:path';", '// or', "import * as path from 'node:path';", "path.sep; //=> '/'"),
    ts("import { sep } from 'node:path';", '// or', "const { sep } = require('node:path');", "sep; //=> '/'"),
    js("import { nothing } from 'node:path';", "import nothing from 'node:path';"),
    js("import { sep } from 'node:path/win32';", "sep; //=> '/'", "import { sep } from 'node:path';"),
  );
  expect(statuses).toEqual(['pass', 'pass', 'nonzero-exit', 'nonzero-exit']);
});

test("an error names an earlier fence's variable as the page does", async () => {
  const { rows } = await checkParts(js('const oven = 1;'), js('oven();'));
  expect(rows[1].actual).toContain('TypeError: oven is not a function');
});

test('an import for another runtime is not passed on', async () => {
  const { statuses } = await checkParts(
    fence('js illustrative owner=@docs', "import { sep } from 'node:path';", "import { sep } from 'jsr:@std/path';"),
    js("sep; //=> '/'"),
  );
  expect(statuses).toEqual(['illustrative', 'pass']);
});

test('a server that one fence starts serves the next', async () => {
  const result = await checkParts(
    js("const server = require('node:http').createServer((_, r) => r.end('hi')).listen(0, '127.0.0.1');"),
    js("await (await fetch(`http://127.0.0.1:${server.address().port}`)).text(); //=> 'hi'", 'server.close();'),
  );
  expect(failures(result)).toEqual([]);
});

test('Python fences and sessions share their names, and a fence that needs none starts afresh', async (context) => {
  needProgram(context, 'python3');
  const result = await checkParts(
    python('import os', 'items = []', 'print("once")', 'os.environ["MARK"] = "1"'),
    python('items.append(os.sep)', 'print(f"{items}")') + output("['/']"),
    fence('pycon runnable', '>>> import pickle', '>>> class Cart: pass', '>>> items', "['/']"),
    fence('{doctest}', '>>> pickle.loads(pickle.dumps(Cart()))', '<__main__.Cart ...>').replace(
      /^/,
      '<!-- docex: runnable -->\n',
    ),
    python('import os', '"MARK" in os.environ  # => False'),
  );
  expect([failures(result), result.rows.length]).toEqual([[], 5]);
});

test('set-up code and saved files are there for the examples, and are not counted as examples', async () => {
  const project = folder({
    'verigraph.json': {
      docex: { setup: [{ files: ['README.md'], language: 'javascript', code: 'const base = 40;' }] },
    },
    'README.md': [
      '<!-- docex: setup sh\nGREETING=hi\n-->',
      '<!--\n  docex: setup js\n  const extra = base + 2;\n-->',
      fence('json save=conf/app.json', '{ "port": 80 }'),
      js('extra; //=> 42', "require('./conf/app.json').port; //=> 80"),
      bash('echo $GREETING') + output('hi'),
    ].join('\n'),
    'docs/broken.md': `<!-- docex: setup js\nexplode();\n-->\n${js('1')}`,
  });
  const { rows, run } = await check(project);
  expect(rows.map(({ status }) => status)).toEqual(['saved', 'pass', 'pass', 'nonzero-exit', 'pass']);
  expect(run.results[0].examined['examples run']).toBe(2);
});

test('TypeScript follows the tsconfig, imports source, and keeps imports that nothing uses', async () => {
  const project = folder({
    'package.json': { name: 'tiny', exports: './src/index.ts' },
    'tsconfig.base.json': { compilerOptions: { experimentalDecorators: true, paths: { '@/*': ['./src/*'] } } },
    'tsconfig.json': { extends: './tsconfig.base.json', compilerOptions: { jsx: 'react', jsxFactory: 'h' } },
    'src/index.ts': "export { triple, Options } from './triple';",
    'src/triple.ts':
      "import { n } from '@/n.js';\nexport interface Options {}\nexport const triple = (a: number) => a * n;",
    'src/n.ts': 'export const n: number = 3;',
    'README.md': [
      ts("import { triple, Options } from 'tiny';", 'triple(2); //=> 6'),
      ts('function route(_: object, name: string) { console.log(name); }', 'class Cart { @route total() {} }') +
        output('total'),
      fence('tsx runnable', 'const h = (tag: string) => tag;', "(<b />); //=> 'b'"),
      js("require('tiny').triple(1); //=> 3"),
      ts("import { gone } from 'tiny';"),
      ts("import { Gone } from 'tiny';"),
      ts("import { Gone } from 'not-installed';"),
    ].join(''),
  });
  const { rows, statuses } = await check(project);
  expect(statuses, rows.map(({ actual }) => actual).join('\n')).toEqual([
    ...Array(4).fill('pass'),
    ...Array(3).fill('nonzero-exit'),
  ]);
});
