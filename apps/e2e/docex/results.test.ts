import { describe, expect, test } from 'vitest';
import { folder } from '../../../libs/test-support/folder.ts';
import { needProgram } from '../../../libs/test-support/programs.ts';
import { check, checkParts, fence, needs } from './documents.ts';

// Each row is code with § where its result goes, a right result, and a wrong one.
const JAVASCRIPT = [
  ['2 * 4; // => §', '8', '9'],
  ['[1, 2].map(String);\n//=> §', '["1","2"]', '[1, 2]'],
  ["const pair = { b: [1n], a: 'x' };\n// => §", '{\n//   a: "x", // a remark\n//   "b": [1n],\n// }', "{ a: 'x' }"],
  ['new (class Cart { n = 1 })(); /* => § */', '{ n: 1 }, a plain copy', '{ n: 2 }, a plain copy'],
  ["new Map([['a', new Set([1, 2])]]); //=> §", "Map(1) { 'a' => Set(2) { 2, 1 } }", "new Map([['a', 1]])"],
  ["'a\\nb' //=> §", '"a\\nb"', "'a b'"],
  ['1 + 1; //=> § // Not 11', '2', '3'],
  ["'Red Fox'.replace(' ', '-'); //=> §", 'Red-Fox', 'Red_Fox'],
  ['console.log(1, 2); //=> §', '1, 2', '1, 3'],
  ["['a', 'b'].forEach((key, at) => console.log(key, at));\n// Output: §", "'a' 0, 'b' 1", "'a' 0, 'b' 2"],
  ['const result = 1;\nconst [result] = [2];\nresult; //=> §', '2', '1'],
  ['Math.PI; //=> §', '3.14159...', '3.14'],
  ['[1, 2, 3, 4]; //=> §', '[1, 2, ...]', '[2, ...]'],
  ['new Date(0); //=> §', '1970-01-01T00:00:00.000Z', "'1971-01-01T00:00:00.000Z'"],
  ['Promise.resolve(1); //=> §', '1', '2'],
  ['(async () => {\n  await null;\n  console.log(await 1);\n  //=> §\n})();', '1', '2'],
  ['console.log([1]); // §', '[1] (one item)', "['1']"],
  ["console.log('sum:', 1 + 1); // §", '2', '3'],
  ["console.log('Hello', 'world');\n//=> §", 'Hello world', 'Hello moon'],
  ['for (const n of [1, 2]) {\n  console.log(n);\n}\n//=> 1\n//=> §', '2', '3'],
  ['setTimeout(() => console.log(5)); //=> §', '5', '6'],
  ['Math.max(1, 2);\n// Returns: §', '2', '1'],
  ['const all = [1].concat(2);\n// Result:\n// §', '[1, 2]', '[1]'],
  ["'a'.toUpperCase(); // returns §", "'A'", "'a'"],
  ['null.a; // §', 'Throws a TypeError', 'Throws a RangeError'],
  ['const big = §; // throws an error', 'BigInt(0.5)', 'BigInt(1)'],
  ['§; //=> throws', "JSON.parse('')", 'undefinedName()'],
  ["({ id: 7, name: 'Rye', size: 2 }); //=> §", '{id: 7, name, size}', '{id: 7, name, price}'],
  ["console.log(new TypeError('No oven')); //=> § <-- still hot", '[TypeError: No oven]', '[TypeError: No flour]'],
  ['§; // TypeError in strict mode', 'null.a = 1', 'undefinedName.a = 1'],
  ['§; // throws if the text is empty', "JSON.parse('')", 'undefinedName()'],
  ["[new Error('cold'), 1]; //=> §", "[Error('cold'), 1]", "[Error('cold'), 2]"],
  [
    "({ a: new TypeError('x'), b: new RangeError() }); //=> §",
    '{ a: Error, b: RangeError }',
    '{ a: URIError, b: Error }',
  ],
  ["({ reason: new Error('cold') }); //=> §", '{ reason: [Error: cold] }', "{ reason: new Error('hot') }"],
  ["'Dear Ada,\\n\\nHello'; //=> `Dear Ada,\n//\n// §`", 'Hello', ' Hello'],
  ['const today = new Date();\ntoday instanceof Date; //=> §', 'true', 'false'],
  ['new Date(0); //=> Date { § }', '1970-01-01T00:00:00Z', '1970-01-02T00:00:00Z'],
  ["({ a: 1, [Symbol('seen')]: true }); //=> §", '{ a: 1 }', '{ a: 1, [Symbol(seen)]: false }'],
  ["await Promise.reject(new Error('No stock'));\n//=> §", 'Error: No stock', 'Error: No money'],
];

const PYTHON = [
  ['2 * 4  # => §', '8', '9'],
  ["pair = {'b': (1,), 'a': None}\n# => §", '{"a": None,\n#     "b": (1,)}', "{'a': None, 'b': [1]}"],
  ['print({1, 2})  # §', '{2, 1}', '{1}'],
  ["print('Hello', 'world')  # => §", 'Hello world', 'Hello moon'],
  ["import collections\ncollections.Counter('aa')  # => §", "{'a': 2}", "Counter({'a': 1})"],
  ['import decimal\ndecimal.Decimal("1.5")  # Returns: §', "Decimal('1.5')", "Decimal('2')"],
  ['for n in (1, 2):\n    print(n)\n# => 1\n# => §', '2', '3'],
  ['int("#")  # §', 'raises ValueError', 'raises KeyError'],
  ['>>> sorted("ba")\n§', "['a', 'b']", "['b', 'a']"],
  ['>>> 1 / 0\nTraceback (most recent call last):\n  ...\n§', 'ZeroDivisionError: division by zero', 'KeyError: 1'],
];

describe.each([
  ['js', JAVASCRIPT],
  ['ts', JAVASCRIPT.slice(0, 4)],
  ['python', PYTHON],
])('in %s', (language, table) => {
  test.for([
    ['right', 1, 'pass'],
    ['wrong', 2, 'output-mismatch'],
  ])('every %s result is compared', async ([, column, status], context) => {
    if (language === 'python') needProgram(context, 'python3');
    // Set-up code makes the fences share one process, which keeps this test quick.
    const setup = `<!-- docex: setup ${language}\n0\n-->`;
    const codes = table.map((row) => row[0].replace('§', row[column]));
    const { rows, run } = await checkParts(setup, ...codes.map((code) => fence(`${language} runnable`, code)));
    expect(codes.map((code, index) => [code, rows[index].status])).toEqual(codes.map((code) => [code, status]));
    expect(run.results[0].examined['results compared']).toBe(table.length);
  });
});

const PROSE = [
  '[].push(1); // [1]',
  'console.log(2); // 3 attempts',
  "console.log('Start'); // 1",
  'console.log(2); // the number of tries',
  'console.log(2);\n// 3. The next step',
  '0; // Returns true if it works',
  '0; // Error handling comes later',
  '0; // Throws if the file is missing',
  '// Returns 1\nMath.abs(-1);\n// Returns 2\nMath.abs(-2);',
  'const five = () => 5;\n// Returns: 5',
  'Math.random(); //=> 0.5',
  '2; //=> 0.5 (random)',
  '2; //=> e.g. 0.5',
  '2; //=> 0 or 1',
  '({}); //=> the settings',
  "'a'.repeat(64); //=> 'aaaa...'",
  'console.log(7); //=> <your number>',
  "'Ada'; //=> the name of the user",
  "[].push(1); // Logs 'a', 'b', then 'c'.",
  'if (false) 1; //=> 2',
  'const roll = () => Math.random();\nconst first = roll();\nfirst * 2; //=> 0.5',
  "new Error('cold'); //=> { message: 'cold' }",
  '0; // TypeError handling comes later',
  "({ id: 1, key: 'a'.repeat(64) }); //=> { id: 1, key: 'aa…' }",
  "console.log('a', { b: { c: { d: {} } } }, [[[[1]]]]);\n//=> a { b: { c: { d: {} } } }\n//=> [[[[1]]]]",
];

test('prose is not compared, and an announced result that cannot be compared is counted', async () => {
  const { statuses, run } = await checkParts(fence('js runnable', PROSE.join('\n\n')));
  expect(statuses).toEqual(['pass']);
  expect(run.results[0].examined).toMatchObject({
    'results compared': 0,
    'results not compared': 16,
    'fences only run': 1,
  });
});

test.each([
  ['arrows', 1],
  ['clear', 2],
  ['all', 4],
])('results: %s reads %i of the forms', async (results, count) => {
  const code = ['1; //=> 1', 'console.log(2); // 2', 'Math.abs(3); // 3', 'const n = 4; // n is 4'];
  const { run } = await checkParts(needs({ results }), fence('js runnable', ...code));
  expect(run.results[0].examined['results compared']).toBe(count);
});

test('a wrong result names its own line, and --update rewrites only the value', async (context) => {
  needProgram(context, 'python3');
  const page = (a, b, c, d) =>
    [
      '- ```js runnable',
      `  2 * 4; //=> ${a} (doubled)`,
      '  [1, 2];',
      `  // Returns: ${b}`,
      '  ```',
      '',
      fence('python runnable', `'a' * 2  # => ${c}`) +
        fence('pycon runnable', '>>> print("a\\n\\nb")', ...d, '>>> 1', '1'),
    ].join('\r\n');
  const project = folder({ 'README.md': page('9', '[\r\n  //   1,\r\n  // ]', "'a'", ['c']) });
  expect((await check(project)).rows).toMatchObject([
    { line: 2, expected: '9', actual: '8', message: expect.stringMatching(/line 2 .*line 4/) },
    { line: 10 },
    { line: 14 },
  ]);
  await check(project, { update: true });
  expect(project.read('README.md')).toBe(page('8', '[ 1, 2 ]', "'aa'", ['a', '<BLANKLINE>', 'b']));
  expect((await check(project)).exitCode).toBe(0);
});
