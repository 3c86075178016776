import * as z from 'zod';
import { receiptsSettings } from '../kinds/receipts/index.ts';
import { KINDS } from './registry.ts';

export const CONFIG_VERSION = 1;

export const configSchema = z
  .strictObject({
    $schema: z.string().optional().describe('Where editors find this schema.'),
    version: z
      .literal(CONFIG_VERSION, `This release reads version ${CONFIG_VERSION}: upgrade verigraph for a later one.`)
      .optional()
      .describe('The format of this file. Absent means 1.'),
    ...Object.fromEntries(KINDS.map((kind) => [kind.name, kind.settings.optional()])),
    receipts: receiptsSettings.optional(),
  })
  .meta({ title: 'verigraph.json', allowComments: true, allowTrailingCommas: true });

export function configJsonSchema(): unknown {
  return z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
}
