import { posix } from 'node:path';
import * as z from 'zod';
import type { Check } from '../../../core/check.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext, Discovery } from '../../../core/kind.ts';
import type { Outcome } from '../../../core/result.ts';
import { SANDBOX_MODES } from '../../../runtime/sandbox/mode.ts';
import { repositoryPath } from '../../../repo/settings/setting-schemas.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { listCardFiles, readCardText, requireCardFiles } from './card-files.ts';
import type { CardOptions } from './card-options.ts';

const DEFAULT_FOLDER = 'probes';
const MENTIONS_VERSION_KEY = /verigraph[-_]card["']? ?:/i;

export const cardSettings = {
  cards: z
    .union([repositoryPath, z.literal(false)], 'Give a folder inside the repository, or false.')
    .optional()
    .describe('The folder of probe cards, or false for none. Default: "probes", if a card there has our version key.'),
  toys: repositoryPath.default('toys').describe('The folder that "toys/" in a card stands for.'),
  cardSandbox: z.enum(SANDBOX_MODES).default('always').describe('Whether cards run in a sandbox. Default "always".'),
};

type CardSettings = z.infer<z.ZodObject<typeof cardSettings>>;

export const CARD_RATCHETED_RULES = ['card-mismatch'];

export async function discoverCards(workspace: Workspace, settings: CardSettings): Promise<Discovery> {
  const { cards, toys, cardSandbox: sandbox } = settings;
  if (cards === false) return { checks: [], notApplicable: 'cards are turned off' };
  if (cards === undefined && !holdsOurCards(workspace)) {
    return { checks: [], notApplicable: `${DEFAULT_FOLDER}/ holds no cards with the key "verigraph-card"` };
  }
  const folder = posix.join(cards ?? DEFAULT_FOLDER, '.');
  const files = requireCardFiles(workspace.absolute(folder), folder);
  const { cardCheck } = await import('./card-check.ts');
  return { checks: files.map((file) => cardCheck(workspace, { folder, file, toys, sandbox })) };
}

export async function runCardCheck(check: Check<CardOptions>, context: CheckContext): Promise<Outcome> {
  return (await import('./card-outcome.ts')).cardOutcome(check.options, context);
}

/** Many repositories have a `probes` folder for something else. */
function holdsOurCards(workspace: Workspace): boolean {
  if (!workspace.isFolder(DEFAULT_FOLDER)) return false;
  const folder = workspace.absolute(DEFAULT_FOLDER);
  return listCardFiles(folder, DEFAULT_FOLDER).some((file) => {
    try {
      return MENTIONS_VERSION_KEY.test(readCardText(folder, file));
    } catch (error) {
      if (error instanceof VerigraphError) return false;
      throw error;
    }
  });
}
