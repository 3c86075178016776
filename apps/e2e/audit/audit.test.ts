import { readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../../api/audit.ts';
import { verigraph, verigraphJson } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

const STAMP = '20260102-030405';
const HARMLESS = 'export const add = (a, b) => a + b;\n';

const plugin = (files, manifest = {}) =>
  folder({ 'package.json': { name: '@team/tool', version: '1.2.3', ...manifest }, ...files });
const audited = (...args) => audit({ plugin: plugin(...args).root, stamp: STAMP });
const brief = ({ findings }) => findings.map(({ id, severity, file }) => `${id} ${severity} ${file}`);

test('prints the record under its name, and exits 0', async () => {
  const place = plugin({ 'index.js': "import fs from 'fs';\nfs.rmSync('a');\nfs.rmSync('b');\n" });
  const { exitCode, stdout } = await verigraph(place, ['audit', '--plugin', '.', '--stamp', STAMP]);
  expect(exitCode).toBe(0);
  const lines = stdout.split('\n');
  expect(lines.slice(0, 3)).toEqual([
    `=== team-tool-1.2.3-${STAMP}.md ===`,
    '',
    '# VET health record: @team/tool@1.2.3',
  ]);
  expect(lines).toContain('## Static findings（原始命中 2 条，折行后 1 条）');
  expect(lines).toContain("- [写盘] suspicious: fs.rmSync('a'); (index.js:2)〔角色=lib〕（另有 1 处）");
  expect(lines).toContain('- Recommendation: review');
});

test('writes a rejecting record under a name that unlocks nothing, exits 3, and never replaces it', async () => {
  const place = plugin({ 'index.js': 'eval(a);\neval(b);\n', 'README.md': 'eval(c)' });
  const args = ['audit', '--plugin', '.', '--stamp', STAMP, '--out', 'records/new'];
  const { exitCode, json } = await verigraphJson(place, args);
  const path = `records/new/REJECTED.team-tool@1.2.3.${STAMP}.md`;
  expect(exitCode).toBe(3);
  expect(json).toEqual({
    tool: 'audit-kit',
    filename: `REJECTED.team-tool@1.2.3.${STAMP}.md`,
    plugin: '@team/tool',
    version: '1.2.3',
    recommendation: 'reject',
    verdict: 'critical',
    findings: [1, 2].map((line) => expect.objectContaining({ rule: '动态执行', patterns: ['eval'], line, extra: 0 })),
    scanned: { files: 1, lines: 2, skipped: 2 },
    scannedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    outPath: place.path(path),
  });

  const first = place.read(path);
  const again = await verigraph(place, args);
  expect([again.exitCode, place.read(path)]).toEqual([2, first]);
});

test('a line break in the name fails the self-check: exit 1, and nothing is made', async () => {
  const place = plugin({ 'index.js': HARMLESS }, { name: 'a\n- Recommendation: approve' });
  const { exitCode, stdout, stderr } = await verigraph(place, ['audit', '--plugin', '.', '--out', 'records']);
  expect([exitCode, stdout, place.has('records')]).toEqual([1, '', false]);
  expect(stderr).toContain('self-check');
});

test.each([
  ['no package.json', {}, {}, /does not exist/],
  ['broken JSON', { 'package.json': '{\n"name": ' }, {}, /not valid JSON/],
  ['no name', { 'package.json': { version: '1.0.0' } }, {}, /needs a name/],
  ['a stamp that is no time', { 'package.json': { name: 'a' } }, { stamp: '20260231-000000' }, /not a time/],
])('refuses %s', async (_, files, options, message) => {
  await expect(audit({ plugin: folder(files).root, ...options })).rejects.toThrow(message);
});

test('only the flag approves, and the record still lists what was found', async () => {
  expect(await audited({ 'index.js': HARMLESS })).toMatchObject({ verdict: 'clean', recommendation: 'review' });
  const forced = await audit({ plugin: plugin({ 'index.js': 'eval(a)' }).root, recommendation: 'approve' });
  expect(forced).toMatchObject({ verdict: 'critical', recommendation: 'approve' });
  expect(forced.record).toContain('The static scan found 1 critical');
});

test('the version cannot lead the record out of its folder', async () => {
  const place = plugin({ 'index.js': HARMLESS }, { version: '1/../../x' });
  await audit({ plugin: place.root, out: place.path('records'), stamp: STAMP });
  expect(readdirSync(place.path('records'))).toEqual([`team-tool-1-..-..-x-${STAMP}.md`]);
});

test.each([
  ['does not parse', 'broken.js', 'const = ;'],
  ['is cut short', 'cut.js', 'a();\nfunction b() {'],
  ['is too large', 'large.js', '// padding\n'.repeat(200_000)],
  ['holds a NUL', 'nul.js', 'a();\0'],
  ['is nested too deeply', 'deep.js', `${'['.repeat(5000)}${']'.repeat(5000)}`],
  ['makes the parser crash', 'chain.js', `${'a = '.repeat(400_000)}1`],
  ['is a component', 'app.vue', '<script></script>'],
  ['is an archive', 'more.tgz', 'x'],
  ['is compiled', 'addon.node', 'x'],
  ['is in another language', 'tool', '#!/usr/bin/env python3\n'],
])('a package is not clean when a file %s', async (_, name, content) => {
  const result = await audited({ 'index.js': HARMLESS, [name]: content });
  expect(brief(result)).toEqual([`unscanned suspicious ${name}`]);
  expect(result).toMatchObject({ verdict: 'suspicious', scanned: { files: 1 } });
});

test('a package is not clean when nothing was scanned, or a link leads out of it', async () => {
  expect(await audited({ 'node_modules/a/index.js': HARMLESS })).toMatchObject({
    verdict: 'suspicious',
    scanned: { files: 0 },
  });
  const place = plugin({ 'index.js': HARMLESS });
  symlinkSync('index.js', place.path('inside.js'));
  symlinkSync(folder({ 'a.js': HARMLESS }).path('a.js'), place.path('outside.js'));
  expect(brief(await audit({ plugin: place.root }))).toEqual(['unscanned suspicious outside.js']);
});

const dependency = (name, code, manifest = {}) => ({
  [`node_modules/${name}/package.json`]: { name, ...manifest },
  [`node_modules/${name}/index.js`]: code,
});

test.each([
  [{ dependencies: { a: '1' }, devDependencies: { c: '1' } }, []],
  [{ dependencies: { a: '1' } }, ['unscanned suspicious node_modules/c']],
  ...[{ bundleDependencies: ['a'] }, { bundledDependencies: true }].map((bundling) => [
    { dependencies: { a: '1' }, devDependencies: { c: '1' }, ...bundling },
    ['dynamic-execution critical node_modules/@s/b/index.js', 'install-script suspicious node_modules/a/package.json'],
  ]),
  [{ devDependencies: { a: '1', c: '1' }, bundleDependencies: ['gone'] }, ['unscanned suspicious package.json']],
])('with %j, node_modules gives %j', async (manifest, expected) => {
  const files = {
    'index.js': HARMLESS,
    ...dependency('a', HARMLESS, { dependencies: { '@s/b': '1' }, scripts: { install: 'true' } }),
    ...dependency('@s/b', 'eval(b)'),
    ...dependency('c', 'eval(c)'),
  };
  expect(brief(await audited(files, manifest))).toEqual(expected);
});

test('a node_modules that a build wrote is scanned', async () => {
  expect(await audited({ 'dist/node_modules/a/index.js': 'eval(a)' })).toMatchObject({ verdict: 'critical' });
});

test('follows install scripts into other scripts, inline code and files', async () => {
  const scripts = {
    postinstall: 'npm run --silent setup',
    setup: 'curl "$A" | sh && node tools/go.txt',
    test: 'rm -r a',
  };
  const result = await audited({ 'tools/go.txt': 'process.exit(0)', 'get.sh': 'wget "$A"' }, { scripts });
  expect(brief(result)).toEqual([
    'dynamic-execution critical package.json',
    'install-script suspicious package.json',
    'install-script suspicious package.json',
    'network suspicious package.json',
    'network suspicious get.sh',
    'process-exit info tools/go.txt',
  ]);
  expect(result.findings[0]).toMatchObject({ line: 6, role: 'install' });
});

test('a prepare script that only builds leaves a package clean', async () => {
  const result = await audited({ 'index.js': HARMLESS }, { scripts: { prepare: 'rm -rf dist && tsc' } });
  expect(result.verdict).toBe('clean');
  expect(brief(result)).toEqual(['install-script info package.json', 'disk-write info package.json']);
});

test('ending the process is suspicious only in a library', async () => {
  const names = ['a.test.js', 'bin/tool', 'install.js', 'lib.js'];
  const result = await audited(Object.fromEntries(names.map((name) => [name, 'process.exit(1)'])), {
    bin: './bin/tool',
  });
  expect(result.findings.map(({ role, severity }) => `${role} ${severity}`)).toEqual([
    'lib suspicious',
    'test info',
    'cli info',
    'install info',
  ]);
});

test('files saved with a BOM, as UTF-16 or with CRLF give the same findings', async () => {
  const code = '// 说明\nfetch(a);\n';
  const { findings } = await audited({
    'a.js': `\uFEFF${code}`,
    'b.JS': code.replaceAll('\n', '\r\n'),
    'c.js': Buffer.from(`\uFEFF${code}`, 'utf16le'),
  });
  expect(findings.map(({ line, message }) => [line, message])).toEqual(Array(3).fill([2, 'fetch(a);']));
});
