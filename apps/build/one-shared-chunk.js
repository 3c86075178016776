import { readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';

const NAMESPACE = 'with-shared-module';

/**
 * An esbuild plugin that keeps a module and all that it imports in one chunk. esbuild makes a chunk for each set of
 * entries that share some code, and counts every `import()` as an entry. That would spread the engine over a hundred
 * files, which take twice as long to load as one. So every entry is made to import the whole of `shared`.
 */
export function oneSharedChunk(shared) {
  return {
    name: 'one-shared-chunk',
    setup(bundler) {
      const root = bundler.initialOptions.absWorkingDir;
      bundler.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) => {
        if (kind !== 'entry-point' && kind !== 'dynamic-import') return undefined;
        return { path: relative(root, resolve(resolveDir, path)).replaceAll(sep, '/'), namespace: NAMESPACE };
      });
      bundler.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => {
        const hasDefault = /^export default /m.test(readFileSync(resolve(root, path), 'utf8'));
        const exported = hasDefault ? ['*', '{ default }'] : ['*'];
        const lines = [`import './${shared}';`, ...exported.map((names) => `export ${names} from './${path}';`)];
        return { resolveDir: root, contents: lines.join('\n') };
      });
    },
  };
}
