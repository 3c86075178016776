import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, findRoot } from '../workspace/paths.ts';
import { MEGABYTE, readText } from '../workspace/read.ts';
import { rulesWith, type Rules } from './rules.ts';

/** The built-in rules and the repository's packs, as quickly as they can be had: nothing is validated. */
export async function configuredRules(folder: string): Promise<Rules> {
  const root = findRoot(folder);
  const path = join(root, CONFIG_FILE);
  if (!existsSync(path) || !readText(path, { name: CONFIG_FILE, maxBytes: MEGABYTE }).includes('"packs"'))
    return rulesWith();
  const { readPacks } = await import('./pack-files.ts');
  return rulesWith(readPacks(root).map(({ pack }) => pack));
}
