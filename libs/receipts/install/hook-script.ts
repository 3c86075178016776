import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

export const HOOK_BUNDLE = 'receipts-hook.cjs';

/** V8 takes only bytecode that its own version made. The build removes these files whenever the bundle changes. */
export function bytecodeFileOf(bundle: string): string {
  return `${bundle}.${process.versions.v8}.bytecode`;
}

/** The hook's bundle as a function of `require` and of a loader for the package. Compiling it is a third of a run. */
export function hookScript(bundle: string): Script {
  const bytecode = bytecodeFileOf(bundle);
  return new Script(`(function (require, importPackage) {${readFileSync(bundle, 'utf8')}\n})`, {
    filename: bundle,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
}
