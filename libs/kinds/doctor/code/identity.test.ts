import { describe, expect, it } from 'vitest';
import { declarationsIn } from './declarations.ts';
import { scanText } from './scan-text.ts';

const findingsIn = (path, text) =>
  scanText({ path, isTest: /test/.test(path) }, text).signals.filter(({ syntax }) => syntax !== undefined);
const identities = (path, text) =>
  findingsIn(path, text).map(({ declaration = '', syntax }) => `${declaration}: ${syntax}`);

/** Each row is one file before and after a formatter has run and its parameters and variables have been renamed. */
const SAME = [
  [
    'a.ts',
    'Cart.add',
    'class Cart { add(n: number, item: any) {} }',
    'class Cart {\n add(\n  count: number,\n  x: any,\n ) {}\n}',
  ],
  [
    'a.ts',
    'load',
    "const load = (p) => { const d: any = read(p, 'a') }",
    'const load = path => {\n const data: any = read(\n  path,\n  "a",\n );\n};',
  ],
  [
    'a.ts',
    'run',
    'function run(cb, a) { cb((a.b as any).c) }',
    'function run(done, x) {\n done(\n  (x\n .b as any).c,\n );\n}',
  ],
  [
    'a.ts',
    'Options.hook',
    'interface Options { hook(a: Map<string, any>): void }',
    'interface Options {\n hook(\n  b: Map<\n string, any>): void;\n}',
  ],
  [
    'a.ts',
    'import rules',
    "// @ts-ignore\nimport r from 'rules'",
    '// @ts-ignore: no types\nimport rules from "rules";',
  ],
  [
    'a.ts',
    'total',
    '// eslint-disable-next-line a,b\nexport const total = f(x)',
    '// eslint-disable-next-line a, b -- why\nexport const total =\n f(y);',
  ],
  [
    'a.js',
    'f',
    'function f(a) {\n log(a, 1) // eslint-disable-line x\n}',
    'function f(b) {\n log(\n  b,\n  1,\n ); // eslint-disable-line x\n}',
  ],
  [
    'a.tsx',
    'A',
    'const A = (p) => <p>\n{/* @ts-ignore */}\n<B c={p} /></p>',
    'const A = (q) => (\n<p>\n {/* @ts-ignore */}\n <B\n  c={q}\n />\n</p>)',
  ],
  [
    'a.test.ts',
    'cart.adds',
    "describe('cart', () => { it.skip('adds', (t) => { add(t) }) })",
    'describe("cart", () => {\n it.skip(\n  "adds",\n  c => {\n add(c);\n });\n});',
  ],
  [
    'a.test.ts',
    'pays',
    "it('pays', async () => { await new Promise(r => setTimeout(r, 500)) })",
    "it('pays', async () => {\n await new Promise((resolve) =>\n setTimeout(resolve, 500));\n})",
  ],
  [
    'a.py',
    'A.run',
    "class A:\n  def run(self, a):\n    return start(a, 'b')  # noqa: S603",
    'class A:\n    def run(self, x):\n        return start(\n            x, "b"\n        )  # noqa:S603',
  ],
  [
    'a.py',
    'run',
    '@cached\ndef run(a):  # type: ignore\n  pass',
    '@cached\ndef run(\n  b,\n):  # type: ignore\n  pass',
  ],
  ['a.py', 'import os', 'from os import a, b  # noqa', 'from os import (  # noqa\n  a,\n  b,\n)'],
  ['a.py', 'LIMIT', 'LIMIT = f(a)  # noqa', 'LIMIT = f(\n  a\n)  # noqa'],
  [
    'test_a.py',
    'test_a',
    '@pytest.mark.skip\ndef test_a(db): db.add(1)',
    '@pytest.mark.skip\ndef test_a(store):\n  store.add(1)',
  ],
  [
    'a.go',
    'Cart.Add',
    'package a\nfunc (c *Cart) Add(f File) {\n\tf.Close() //nolint\n}',
    'package a\n\nfunc (x *Cart) Add(file File) {\n\t//nolint\n\tfile.\n\t\tClose()\n}',
  ],
  [
    'a_test.go',
    'TestA',
    'package a\nfunc TestA(t *testing.T) { t.Skip("a") }',
    'package a\nfunc TestA(tt *testing.T) {\n\ttt.Skip(\n"a",\n)\n}',
  ],
  [
    'a.rs',
    'Cart as Add.add',
    'impl<T> Add for Cart<T> { fn add(a: A) { let b = a.get(1).unwrap(); } }',
    'impl<T> Add for Cart<T> {\n fn add(x: A) {\n  let y = x\n   .get(1)\n   .unwrap();\n }\n}',
  ],
  ['a.rs', 'm.f', 'mod m { #[allow(a,b)] fn f(x: u8) {} }', 'mod m {\n #[allow(\n a,\n b,\n )]\n fn f(y: u8) {}\n}'],
  ['a.rs', 'f', 'fn f(p: P) { unsafe { p.read() } }', 'fn f(q: P) {\n unsafe {\n  // SAFETY: why\n  q.read()\n }\n}'],
];

describe.each(SAME)('in %s, a finding in %s', (path, declaration, before, after) => {
  it('keeps its identity when the layout and local names change', () => {
    expect(findingsIn(path, before)).toMatchObject([{ declaration }]);
    expect(identities(path, after)).toEqual(identities(path, before));
  });

  it('has a declaration that the file is known to hold', () => {
    expect(declarationsIn({ readText: () => after }, path)).toContain(declaration);
  });

  it('keeps its syntax when the declaration is renamed', () => {
    const name = declaration.split('.').at(-1);
    const renamed = name.includes(' ') ? before : before.replace(new RegExp(`\\b${name}\\b(?!\\(t\\))`), 'TestOther');
    expect(findingsIn(path, renamed)[0].syntax).toBe(findingsIn(path, before)[0].syntax);
  });
});

it.each([
  ['a.ts', 'function f(a: any, b: any) { const c: any = g(); const d: any = h(); (a.x as any)(a.y as any) }'],
  ['a.ts', 'class A { check(v: any) {} }\nclass B { check(v: any) {} }'],
  ['a.py', 'def f():\n  g()  # noqa\n  return h()  # noqa'],
  ['a.rs', 'fn f() { a.b().unwrap(); a.c().unwrap(); }'],
  ['a.test.ts', "it.skip('a', () => {}); it.skip('b', () => {});"],
])('tells the findings in %s apart: %s', (path, text) => {
  const all = identities(path, text);
  expect(all.length).toBeGreaterThan(1);
  expect(new Set(all).size).toBe(all.length);
});

it.each([
  ['a.py', 'def f(a):\n  yield Old(a.Old)  # type: ignore[misc]'],
  ['a.ts', 'function f(a) {\n  // @ts-ignore\n  return new Old(a.Old);\n}'],
  ['a.go', 'package a\nfunc f(a A) {\n\tOld(a.Old) //nolint\n}'],
])('keeps the identity of a suppression in %s when a name on its line changes', (path, text) => {
  expect(identities(path, text)).toHaveLength(1);
  expect(identities(path, text.replaceAll('Old', '_New'))).toEqual(identities(path, text));
});
