import picocolors from 'picocolors';
import type { Environment } from '../core/workspace.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;

export const NO_COLOURS: Colours = picocolors.createColors(false);

/** `NO_COLOR` wins over `FORCE_COLOR`, which Nx sets for every task. */
export function coloursFor(stream: { isTTY?: boolean }, env: Environment): Colours {
  if (env.NO_COLOR) return NO_COLOURS;
  if (env.FORCE_COLOR) return picocolors.createColors(!['0', 'false'].includes(env.FORCE_COLOR));
  return picocolors.createColors(stream.isTTY === true && env.TERM !== 'dumb');
}
