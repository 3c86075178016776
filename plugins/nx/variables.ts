// The pre-run hook hands Nx what it cannot hash through variables, which each target lists among its inputs.
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { digest } from '../../libs/core/digest.ts';

/** When the hook ran, in milliseconds. No input: the executor compares files' change times with it. */
export const STARTED_VARIABLE = 'VERIGRAPH_RUN_STARTED';

const names = new Map<string, string>();

/** One for all the checks whose inputs differ only in exact files, since thousands of variables slow Nx down. */
export function sharedVariable({ inputs, outputs, after }: Check): string {
  return variableFor(JSON.stringify([{ ...inputs, files: undefined }, outputs, after]));
}

/** Seldom set. */
export function ownVariable({ id }: Check): string {
  return variableFor(id);
}

function variableFor(key: string): string {
  return memoised(names, key, () => `VERIGRAPH_INPUT_${digest(key).slice(0, 12).toUpperCase()}`);
}
