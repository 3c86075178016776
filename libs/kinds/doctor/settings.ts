import * as z from 'zod';
import { repositoryPath } from '../../repo/settings/setting-schemas.ts';
import { CHECK_IDS, RULES } from './rules.ts';

const exemption = z
  .strictObject({
    rule: z.enum([...CHECK_IDS, ...RULES]).describe('The rule to exempt, or a check id for all of its rules.'),
    files: z.array(repositoryPath).min(1).optional().describe('Paths, folders or globs. Default: everywhere.'),
    reason: z
      .string('Give the reason for the exemption.')
      .trim()
      .min(1, 'Give the reason for the exemption.')
      .describe('Why the rule does not apply. Every report repeats it.'),
  })
  .refine(({ rule, files }) => rule !== 'test-only' || files, 'A focused test can be exempted only in named "files".');

export const doctorSettings = z
  .strictObject({
    strict: z.boolean().optional().describe('Treat every warning as an error, as `doctor --strict` does.'),
    exempt: z.array(exemption).optional().describe('Findings that do not count. They stay visible in reports.'),
  })
  .describe('The repo doctor.');

export type DoctorSettings = z.infer<typeof doctorSettings>;
export type Exemption = z.infer<typeof exemption>;
