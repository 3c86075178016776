import * as z from 'zod';
import { digest } from '../../../core/digest.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { WAIVER_FOLDER } from '../../../repo/files/paths.ts';
import { MEGABYTE } from '../../../repo/files/read.ts';
import { lineOfJsonPath, parseJsonc } from '../../../repo/settings/jsonc.ts';
import { validate } from '../../../repo/settings/validate.ts';

const VERSION = 1;

const waiverSchema = z.strictObject({
  version: z.literal(VERSION, `This release reads waivers of version ${VERSION}: upgrade verigraph for a later one.`),
  /** Stays the same when the file is renamed or copied, so that a merged waiver cannot be used again. */
  id: z.string().min(1),
  reason: z.string().trim().min(1, 'Give the reason for the waiver.'),
  waives: z.array(
    z.strictObject({
      rule: z.string(),
      file: z.string().optional(),
      message: z.string(),
      /** Of the finding, and of the content before and after the change. */
      digest: z.string(),
    }),
  ),
});

export type Waiver = z.infer<typeof waiverSchema>;
export type WaivedError = Waiver['waives'][number];

export function waiverFiles(workspace: Workspace): string[] {
  return workspace.isFolder(WAIVER_FOLDER) ? workspace.matchOnDisk([`${WAIVER_FOLDER}/*.json`]) : [];
}

export function readWaiver(workspace: Workspace, file: string): Waiver {
  const text = workspace.readText(file, 8 * MEGABYTE);
  return validate(waiverSchema, parseJsonc(text, file), { file, lineOf: (keys) => lineOfJsonPath(text, keys) });
}

/** The name follows from the content, so two pull requests never write different files under one name. */
export function newWaiver(reason: string, waives: WaivedError[], mergeBase: string): { file: string; text: string } {
  const id = digest(JSON.stringify([reason, waives, mergeBase])).slice(0, 16);
  const waiver: Waiver = { version: VERSION, id, reason, waives };
  return { file: `${WAIVER_FOLDER}/${id}.json`, text: `${JSON.stringify(waiver, null, 2)}\n` };
}
