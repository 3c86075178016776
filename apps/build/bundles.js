// Bundles the source. Node 20 loads CommonJS about twice as fast as modules, and far faster than unbundled libraries,
// so every part is CommonJS. Each `import()` in the source becomes a file that is loaded only when it is needed.
import { join } from 'node:path';
import { rolldown } from 'rolldown';

// These hold native code or start files of their own, or belong to the host.
const NOT_BUNDLED = /^(?:piscina|esbuild|oxc-parser|@ast-grep\/[^/]+|nx|@nx\/devkit)(?:\/|$)/;

// The agent hook seldom needs these. It takes them from the main bundle, so that its own holds only what it uses.
const HOOK_ON_DEMAND = {
  'hook-tasks': 'libs/kinds/receipts/commands/tasks.ts',
  'hook-review': 'apps/cli/weakened-turn.ts',
  'hook-verify': 'apps/api/verify.ts',
};

const MAIN_ENTRIES = {
  cli: 'apps/cli/main.ts',
  index: 'plugins/nx/index.ts',
  'nx-executors': 'plugins/nx/executors.ts',
  'nx-late-inputs': 'plugins/nx/late-inputs-main.ts',
  'nx-generator': 'plugins/nx/generator.ts',
  worker: 'libs/engine/worker.ts',
  'clean-up': 'libs/runtime/scratch/clean-up-main.ts',
  'doctor-scanner': 'libs/kinds/doctor/code/scanner-main.ts',
  'audit-scan': 'libs/kinds/audit/scan-main.ts',
  'config-schema': 'libs/engine/config-schema.ts',
  ...HOOK_ON_DEMAND,
};

/** Every file of the bundles, with its `fileName`, its `code` and the `moduleIds` of the sources in it. */
export async function bundles(root) {
  const runners = 'libs/kinds/docex/runners';
  const outputs = await Promise.all([
    bundle(root, { input: MAIN_ENTRIES }),
    bundle(root, { input: { verigraph: 'apps/cli/bin.ts' } }),
    bundle(root, hookInput(root), { chunkFileNames: 'hook-part-[name].cjs', minify: true }),
    // These run inside the examples' sandbox, where each is copied as a single file.
    bundle(root, { input: { 'docex-node-runner': `${runners}/node-runner-main.ts` } }, { dynamicImportInCjs: true }),
    bundle(
      root,
      { input: { 'docex-node-hooks': `${runners}/node-hooks-main.ts` } },
      { format: 'esm', entryFileNames: '[name].mjs' },
    ),
  ]);
  const files = outputs.flat();
  return [...files, asModule(files.find(({ fileName }) => fileName === 'index.cjs'))];
}

/** Node cannot find the names that minified CommonJS exports, so `import` gets a module that lists them. */
function asModule({ fileName, exports }) {
  const code = `import { createRequire } from 'node:module';
export const { ${exports.join(', ')} } = createRequire(import.meta.url)('./${fileName}');
`;
  return { fileName: 'index.js', code, moduleIds: [] };
}

async function bundle(root, input, output = {}) {
  const build = await rolldown({
    cwd: root,
    platform: 'node',
    external: NOT_BUNDLED,
    resolve: { mainFields: ['module', 'main'] },
    transform: { target: 'node20.19' },
    checks: { ineffectiveDynamicImport: false },
    ...input,
  });
  const generated = await build.generate({
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    entryFileNames: '[name].cjs',
    chunkFileNames: 'chunks/[name]-[hash].cjs',
    // Less text to parse at each start. Names stay, for stack traces.
    minify: { mangle: false },
    ...output,
  });
  await build.close();
  return generated.output;
}

function hookInput(root) {
  const onDemand = {
    name: 'hook-on-demand',
    async resolveDynamicImport(path, importer) {
      const { id } = await this.resolve(path, importer);
      const entry = Object.keys(HOOK_ON_DEMAND).find((name) => join(root, HOOK_ON_DEMAND[name]) === id);
      if (entry) return { id: `./${entry}.cjs`, external: true };
    },
  };
  return {
    input: { 'receipts-hook': 'apps/cli/receipts-hook.ts' },
    plugins: [onDemand],
    makeAbsoluteExternalsRelative: false,
    // A file that an index only passes on, such as the settings with their schema library, is then left out.
    treeshake: { moduleSideEffects: (id) => id.includes('node_modules') },
  };
}
