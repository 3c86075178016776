import * as z from 'zod';
import { digest } from '../../libs/core/digest.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { validate } from '../../libs/repo/settings/validate.ts';

export const PROJECT_PREFIX = 'verigraph:';
export const VERIFY = 'verify';

/** Gives the target's name for a kind of check, or for `verify`. */
export type TargetNames = (kind: string) => string;

const optionsSchema = z.strictObject(
  Object.fromEntries(
    [...KINDS.map((kind) => kind.name), VERIFY].map((kind) => [`${kind}TargetName`, z.string().min(1).default(kind)]),
  ),
);

export function targetNames(pluginOptions: unknown): TargetNames {
  const names = validate(
    optionsSchema.refine(
      (given) => new Set(Object.values(given)).size === Object.keys(given).length,
      'Two of the targets have the same name.',
    ),
    pluginOptions ?? {},
    { file: 'nx.json' },
  );
  return (kind) => names[`${kind}TargetName`] ?? kind;
}

export function allTargetNames(targetName: TargetNames): string[] {
  return [...KINDS.map((kind) => kind.name), VERIFY].map(targetName);
}

export function projectName(checkId: string): string {
  // Nx splits lists of projects at commas, and reads the others as patterns.
  const safe = checkId.replace(/[,*?[\]{}()!|\\\p{Cc}]/gu, '_');
  return PROJECT_PREFIX + (safe === checkId ? checkId : `${safe}~${digest(checkId).slice(0, 6)}`);
}
