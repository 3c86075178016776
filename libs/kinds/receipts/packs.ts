import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, findRoot } from '../../repo/files/paths.ts';

import { rulesWith, type Rules } from './rules.ts';

/** The built-in rules and the repository's packs, as quickly as they can be had: nothing is validated. */
export async function configuredRules(folder: string): Promise<Rules> {
  const root = findRoot(folder);
  const path = join(root, CONFIG_FILE);
  // The bytes of the word are enough to tell, and in UTF-16 there is a NUL between them.
  const mayNamePacks = existsSync(path) && readFileSync(path, 'latin1').replaceAll('\0', '').includes('"packs"');
  if (!mayNamePacks) return rulesWith();
  const { readPacks } = await import('./pack-files.ts');
  return rulesWith(readPacks(root).map(({ pack }) => pack));
}
