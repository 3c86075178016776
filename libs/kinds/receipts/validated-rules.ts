import * as z from 'zod';
import { lineOfJsonPath } from '../../repo/settings/jsonc.ts';
import { validate } from '../../repo/settings/validate.ts';
import { CHECK_KINDS } from './claims/claim.ts';
import { ROLES } from './language/roles.ts';
import { readPacks } from './packs.ts';
import { rulesWith, type Rules } from './rules.ts';

const texts = z.array(z.string().trim().min(1));

const packSchema = z.strictObject({
  version: z.literal(1, 'This release reads packs with "version": 1.'),
  description: z.string().optional(),
  phrases: z.strictObject(Object.fromEntries(Object.keys(ROLES).map((role) => [role, texts.optional()]))).optional(),
  runners: z
    .array(
      z.strictObject({
        command: z
          .string()
          .regex(/^[^\s/]+(?: \S+){0,5}$/, "Give the program's name without its folder, then any subcommand."),
        runs: z.array(z.enum(CHECK_KINDS)),
        implies: z.array(z.enum(CHECK_KINDS)).optional(),
        failed: texts.optional(),
      }),
    )
    .optional(),
});

/** The rules that the hook uses, with a mistake in any pack reported. */
export function validatedRules(root: string): { rules: Rules; packs: string[] } {
  const files = readPacks(root);
  for (const { file, text, pack } of files)
    validate(packSchema, pack, { file, lineOf: lineOfJsonPath.bind(undefined, text) });
  return { rules: rulesWith(files.map(({ pack }) => pack)), packs: files.map(({ file }) => file) };
}
