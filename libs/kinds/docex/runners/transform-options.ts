import type { TransformOptions } from 'esbuild';
import type { Fields } from '../../../core/mapping.ts';

/** How esbuild compiles one TypeScript or JSX file for this Node, following a tsconfig's `compilerOptions`. */
export function transformOptions(file: string, compilerOptions: Fields): TransformOptions {
  // A project that leaves JSX to its bundler gets the transform that bundlers use.
  const jsx = compilerOptions.jsx === 'react' ? 'react' : 'react-jsx';
  return {
    loader: file.endsWith('.tsx') ? 'tsx' : file.endsWith('.jsx') ? 'jsx' : 'ts',
    target: `node${process.versions.node}`,
    sourcefile: file,
    sourcemap: 'inline',
    sourcesContent: false,
    // `strict` would make esbuild refuse what plain scripts may do, and has no other effect on what runs.
    tsconfigRaw: { compilerOptions: { ...compilerOptions, jsx, strict: false, alwaysStrict: false } },
  };
}
