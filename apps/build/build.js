// Builds the package into dist/.
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { bundles } from './bundles.js';
import { grammarFiles } from './grammars.js';
import { licenceNotices } from './licence-notices.js';

const root = resolve(import.meta.dirname, '../..');
const dist = join(root, 'dist');
const written = new Set();

// Unchanged files stay untouched: dist/ is an input of checks that may be running.
function emit(name, contents) {
  const path = join(dist, name);
  written.add(path);
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, contents);
  if (name === 'verigraph.cjs') chmodSync(draft, 0o755);
  renameSync(draft, path);
}

const bundled = await bundles(root);
const pythonRunner = {
  fileName: 'docex-python-runner.py',
  code: readFileSync(join(root, 'libs/kinds/docex/runners/python-runner.py')),
};
const buildId = createHash('sha256');
for (const { fileName, code } of [...bundled, pythonRunner]) {
  emit(fileName, code);
  buildId.update(code);
}
emit('build-id.txt', buildId.digest('hex'));
for (const { name, contents } of grammarFiles(root)) emit(join('grammars', name), contents);

const sources = bundled.flatMap(({ moduleIds }) => moduleIds);
emit('THIRD-PARTY-LICENSES.txt', licenceNotices(root, sources));

const { configJsonSchema } = createRequire(import.meta.url)(join(dist, 'config-schema.cjs'));
emit('schema.json', `${JSON.stringify(configJsonSchema(), null, 2)}\n`);

// Code from an earlier build must not be packed.
for (const name of readdirSync(dist, { recursive: true })) {
  if (/\.[cm]?js$/.test(name) && !written.has(join(dist, name))) rmSync(join(dist, name), { force: true });
}
