// Bundles the package into dist/. Libraries are bundled because loading them file by file doubles start-up time.
import { build } from 'esbuild';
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
import { createHash } from 'node:crypto';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { grammarFiles } from './grammars.js';
import { licenceNotices } from './licence-notices.js';
import { oneSharedChunk } from './one-shared-chunk.js';

const root = resolve(import.meta.dirname, '../..');
const dist = join(root, 'dist');

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  write: false,
  metafile: true,
  // These hold native code or start files of their own, or belong to the host.
  external: ['piscina', 'esbuild', 'oxc-parser', '@ast-grep/*', 'nx', '@nx/devkit'],
};

// The agent hook seldom needs these. It imports them from the other bundle, so that its own stays quick to load.
const HOOK_ON_DEMAND = {
  'hook-tasks': 'libs/kinds/receipts/commands/tasks.ts',
  'hook-review': 'apps/cli/weakened-turn.ts',
  'hook-verify': 'apps/api/verify.ts',
};

// Many turns need these, so each is a CommonJS file of its own, which loads faster than a module.
const HOOK_PARTS = {
  'hook-markdown': 'libs/repo/markdown/blocks.ts',
  'hook-repository': 'libs/kinds/receipts/judge/repository.ts',
};

const hookImports = {
  name: 'hook-imports',
  setup(bundler) {
    // A real `import()` of such a file would start Node's module loader.
    bundler.onLoad({ filter: /./, namespace: 'hook-part' }, ({ path }) => ({
      contents: `module.exports = require('./${path}.cjs');`,
    }));
    bundler.onResolve({ filter: /./, namespace: 'hook-part' }, ({ path }) => ({ path, external: true }));
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir, kind, importer }) => {
      const file = join(resolveDir, path);
      const nameIn = (files) => Object.keys(files).find((name) => join(root, files[name]) === file);
      if (kind === 'dynamic-import') {
        if (nameIn(HOOK_ON_DEMAND)) return { path: `./${nameIn(HOOK_ON_DEMAND)}.js`, external: true };
        if (nameIn(HOOK_PARTS)) return { path: nameIn(HOOK_PARTS), namespace: 'hook-part' };
        // The hook uses none of the parts that the watchdog's index loads on demand.
        if (importer.endsWith('index.ts')) return { external: true };
      }
      // A file that an index only passes on, such as the settings with their schema library, is then left out.
      return { path: file, sideEffects: kind === 'entry-point' };
    });
  },
};

const esModules = {
  ...common,
  format: 'esm',
  splitting: true,
  // Less text to parse at each start. Names stay, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  chunkNames: 'chunks/[name]-[hash]',
  // Bundled CommonJS libraries expect these two.
  define: { __filename: 'import.meta.filename' },
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);",
  },
};
const modules = await build({
  ...esModules,
  plugins: [oneSharedChunk('plugins/nx/index.ts')],
  entryPoints: {
    index: 'plugins/nx/index.ts',
    'nx-executors': 'plugins/nx/executors.ts',
    'nx-generator': 'plugins/nx/generator.ts',
    cli: 'apps/cli/main.ts',
    worker: 'libs/engine/worker.ts',
    'config-schema': 'libs/engine/config-schema.ts',
    'hook-review': HOOK_ON_DEMAND['hook-review'],
    'hook-verify': HOOK_ON_DEMAND['hook-verify'],
  },
});
// These need little of the engine, so they do not share its chunk.
const helpers = await build({
  ...esModules,
  entryPoints: {
    'nx-late-inputs': 'plugins/nx/late-inputs-main.ts',
    'clean-up': 'libs/runtime/scratch/clean-up-main.ts',
    'doctor-scanner': 'libs/kinds/doctor/code/scanner-main.ts',
    'audit-scan': 'libs/kinds/audit/scan-main.ts',
    'hook-tasks': HOOK_ON_DEMAND['hook-tasks'],
  },
});

// CommonJS starts faster than a module, which the receipts hook needs.
const commonJs = { ...common, format: 'cjs', outExtension: { '.js': '.cjs' } };
const scripts = await build({
  ...commonJs,
  external: [...common.external, './cli.js'],
  entryPoints: { verigraph: 'apps/cli/bin.ts' },
});
const hook = await build({
  ...commonJs,
  minify: true,
  plugins: [hookImports],
  entryPoints: { 'receipts-hook': 'apps/cli/receipts-hook.ts', ...HOOK_PARTS },
});

// These run inside the examples' sandbox, where each is copied as a single file.
const runners = await Promise.all(
  Object.entries({ 'node-runner': 'cjs', 'node-hooks': 'mjs' }).map(([name, extension]) =>
    build({
      ...common,
      format: extension === 'cjs' ? 'cjs' : 'esm',
      outExtension: { '.js': `.${extension}` },
      entryPoints: { [`docex-${name}`]: `libs/kinds/docex/runners/${name}-main.ts` },
    }),
  ),
);
const pythonRunner = {
  path: join(dist, 'docex-python-runner.py'),
  contents: readFileSync(join(root, 'libs/kinds/docex/runners/python-runner.py')),
};

const written = new Set();

// Unchanged files stay untouched: dist/ is an input of checks that may be running.
function emit(path, contents) {
  written.add(path);
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}`;
  writeFileSync(draft, contents);
  if (path.endsWith('verigraph.cjs')) chmodSync(draft, 0o755);
  renameSync(draft, path);
}

const outputs = [modules, helpers, scripts, hook].flatMap(({ outputFiles }) => outputFiles);
outputs.push(...runners.flatMap(({ outputFiles }) => outputFiles), pythonRunner);
const buildId = createHash('sha256');
for (const { path, contents } of outputs) {
  emit(path, contents);
  buildId.update(contents);
}
for (const { name, contents } of grammarFiles(root)) emit(join(dist, 'grammars', name), contents);
emit(join(dist, 'build-id.txt'), buildId.digest('hex'));
const metafiles = [modules, helpers, scripts, hook, ...runners].map(({ metafile }) => metafile);
emit(join(dist, 'THIRD-PARTY-LICENSES.txt'), licenceNotices(root, metafiles));

const { configJsonSchema } = await import(pathToFileURL(join(dist, 'config-schema.js')).href);
emit(join(dist, 'schema.json'), `${JSON.stringify(configJsonSchema(), null, 2)}\n`);

for (const name of readdirSync(join(dist, 'chunks'))) {
  const chunk = join(dist, 'chunks', name);
  if (!written.has(chunk)) rmSync(chunk, { force: true });
}
