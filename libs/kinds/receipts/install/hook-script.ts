import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

export const HOOK_BUNDLE = 'receipts-hook.cjs';

/** Compiling is a third of the hook's run. V8 takes only its own version's bytecode, and the build removes stale files. */
export function bytecodeFileOf(bundle: string): string {
  return `${bundle}.${process.versions.v8}.bytecode`;
}

/** The hook's bundle, which evaluates to a function of `require` and of a loader for the package.  */
export function hookScript(bundle: string): Script {
  const bytecode = bytecodeFileOf(bundle);
  return new Script(readFileSync(bundle, 'utf8'), {
    filename: bundle,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
}
