import { createRequire } from 'node:module';
import { messageOf } from '../../../core/error.ts';

const RELATIVE_IMPORT = /\b(?:from|import|require)[ (]{0,2}['"]\.\.?\//;
const target = `node${process.versions.node}`;

/** The compiler's entry file, which a sandbox must show. */
export function compilerPath(): string {
  return createRequire(import.meta.url).resolve('esbuild');
}

/** JavaScript that does what a `ts` block does. Types are removed, not checked. */
export async function javaScriptFor(source: string): Promise<string> {
  if (RELATIVE_IMPORT.test(source)) return compilingWhenRun(source);
  const { transform } = await import('esbuild');
  try {
    return (await transform(source, { loader: 'ts', target })).code;
  } catch (error) {
    // A syntax error is the example's failure, in its turn.
    return `console.error(${JSON.stringify(messageOf(error).replaceAll('<stdin>:', 'line '))}); process.exit(1);`;
  }
}

/**
 * The files that a block imports may be TypeScript too, and may be written by earlier blocks. So this module compiles
 * them in the block's turn, inside the sandbox, then replaces itself with the result and runs that.
 */
function compilingWhenRun(source: string): string {
  return `import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
globalThis.require = createRequire(import.meta.url);
const leaveJavaScript = {
  name: 'leave JavaScript where it is',
  setup: (build) => build.onResolve({ filter: /^\\./ }, async ({ path, kind, resolveDir, pluginData }) => {
    if (pluginData) return undefined;
    const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
    return /\\.[cm]?js$/.test(found.path) ? { path: found.path, external: true } : undefined;
  }),
};
const { outputFiles } = await require(${JSON.stringify(compilerPath())}).build({
  stdin: { contents: ${JSON.stringify(source)}, loader: 'ts', resolveDir: process.cwd(), sourcefile: 'example.ts' },
  bundle: true, write: false, packages: 'external', platform: 'node', format: 'esm', target: '${target}',
  logLevel: 'silent', plugins: [leaveJavaScript],
}).catch((error) => { console.error(error.message); process.exit(1); });
writeFileSync(new URL(import.meta.url), outputFiles[0].contents);
await import(import.meta.url + '?compiled');
`;
}
