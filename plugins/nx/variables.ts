// The pre-run hook hashes what Nx cannot, and hands the digests over in variables that each target lists as inputs.
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { digest } from '../../libs/core/digest.ts';

/** When the hook ran, in milliseconds. It is no input: the executor compares files' change times with it. */
export const STARTED_VARIABLE = 'VERIGRAPH_RUN_STARTED';

const names = new Map<string, string>();

/** Holds verigraph's build id. When the hook did not hash this kind, it holds a random value, so nothing is replayed. */
export function kindVariable(kind: string): string {
  return `VERIGRAPH_INPUT_${kind.toUpperCase()}`;
}

/** Checks whose inputs differ only in exact files share one variable, because thousands of variables slow Nx down. */
export function sharedVariable({ inputs, outputs, after }: Check): string {
  return variableFor(JSON.stringify([{ ...inputs, files: undefined }, outputs, after]));
}

/** Set only when the check has an exact file that Nx cannot hash, such as a link. */
export function ownVariable({ id }: Check): string {
  return variableFor(id);
}

export function variableFor(key: string): string {
  return memoised(names, key, () => `VERIGRAPH_INPUT_${digest(key).slice(0, 12).toUpperCase()}`);
}
