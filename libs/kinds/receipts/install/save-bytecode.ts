import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { packageFile } from '../../../core/package-files.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import { HOOK_BUNDLE, bytecodeFileOf, hookScript } from './hook-script.ts';

/** Compiles the hook for this version of Node, beside the package's own files. The hook itself never writes. */
export function saveBytecode(): void {
  const bundle = packageFile('dist', HOOK_BUNDLE);
  if (existsSync(bytecodeFileOf(bundle))) return;
  try {
    // Otherwise V8 would leave each function until its first call.
    setFlagsFromString('--no-lazy');
    const script = hookScript(bundle);
    setFlagsFromString('--lazy');
    writeAtomic(bytecodeFileOf(bundle), script.createCachedData(), { disposable: true });
  } catch {
    // A package that cannot be written to only makes the hook slower.
  }
}
