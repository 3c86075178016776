import * as z from 'zod';
import { repositoryPath } from '../../repo/settings/setting-schemas.ts';

export const receiptsSettings = z
  .strictObject({
    packs: z
      .array(repositoryPath)
      .optional()
      .describe(
        'More phrases and runners: paths of .json files, or names of installed packages with a receipts-pack.json.',
      ),
  })
  .describe("The watchdog for a coding agent's claims.");
