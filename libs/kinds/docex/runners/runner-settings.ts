import type { Fields } from '../../../core/mapping.ts';

/** What docex tells the runners, in a JSON file beside them. All paths are absolute. */
export interface RunnerSettings {
  /** Starts each record that a runner prints among an example's output. */
  token: string;
  /** By the block's number. */
  blocks: Record<string, { file: string; fifo: string; isLast: boolean; plan?: unknown }>;
  /** Present when an example may import TypeScript or JSX. */
  compile?: CompileSettings;
}

export interface CompileSettings {
  esbuild: string;
  /** The last one whose folder holds a file applies to it. */
  folders: { folder: string; options: Fields; paths: Record<string, string[]> }[];
}

export const RUNNER_SETTINGS = 'runner.json';
