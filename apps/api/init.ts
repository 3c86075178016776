import type { Setup, Wishes } from '../../libs/setup/set-up.ts';
import { openWorkspace, type RootOptions } from './run-options.ts';

export type { Setup };
export type InitOptions = RootOptions & Wishes;

/** Writes the configuration and the ignore entry, and registers the plugin where there is an `nx.json`. */
export async function init(options: InitOptions = {}): Promise<Setup> {
  const { setUp } = await import('../../libs/setup/set-up.ts');
  return setUp(openWorkspace(options), options);
}
