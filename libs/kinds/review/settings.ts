import * as z from 'zod';
import { repositoryPath, variableName } from '../../repo/settings/setting-schemas.ts';
import { LEVELS, RULE_NAMES } from './rules.ts';
import type { WaivedError } from './waivers/waiver-file.ts';

export const reviewSettings = z
  .strictObject({
    command: z
      .string()
      .min(1)
      .optional()
      .describe('A shell command that runs the tests. Default: gate.command, or else the usual one of the repository.'),
    timeoutSeconds: z
      .number()
      .positive()
      .max(86_400)
      .optional()
      .describe('Ends one run of the tests that takes longer. Default: gate.timeoutSeconds, or else 1800.'),
    inputs: z
      .array(repositoryPath)
      .optional()
      .describe(
        'Files that the tests read though git ignores them. With this key, even an empty list, Nx caches the review.',
      ),
    env: z.array(variableName).optional().describe("Variables that change the tests' results, for Nx's cache."),
    levels: z
      .partialRecord(z.enum(RULE_NAMES), z.enum(LEVELS))
      .optional()
      .describe('Other levels for rules, by name. They take effect once they are merged.'),
  })
  .describe('Judging a change by its merge base. With this key, even an empty one, Nx gets a "review" target.');

export type ReviewSettings = z.infer<typeof reviewSettings>;

/** How one review is run. */
export interface ReviewOptions {
  /** Default: the default branch. */
  base?: string;
  /** False keeps to the parts that run nothing. */
  run: boolean;
}

export interface ReviewDetails {
  base: string;
  mergeBase: string;
  /** See `stateOf`. */
  state: string;
  /** The entries that would waive the errors that stand. */
  errors: WaivedError[];
}
