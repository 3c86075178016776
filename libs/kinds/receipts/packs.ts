import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { VerigraphError } from '../../core/error.ts';
import { parseJsonc } from '../../repo/settings/jsonc.ts';
import { CONFIG_FILE, relativePath } from '../../repo/files/paths.ts';
import { MEGABYTE, readText } from '../../repo/files/read.ts';
import { listAt } from './hosts/records.ts';
import type { Pack } from './rules.ts';

export interface PackFile {
  /** From the repository's root. */
  file: string;
  text: string;
  pack: Pack;
}

const FILE_IN_PACKAGE = 'receipts-pack.json';

/** The packs that the configuration names: JSON files, or installed packages that hold one. No code is loaded. */
export function readPacks(root: string): PackFile[] {
  const read = (file: string): string => readText(join(root, file), { name: file, maxBytes: MEGABYTE });
  const config = existsSync(join(root, CONFIG_FILE)) ? parseJsonc(read(CONFIG_FILE), CONFIG_FILE) : {};
  return listAt(config, 'receipts', 'packs').map((entry) => {
    const name = String(entry);
    const file = /\.jsonc?$/.test(name) ? name : relativePath(root, packageFile(root, name));
    const text = read(file);
    return { file, text, pack: parseJsonc(text, file) as Pack };
  });
}

function packageFile(root: string, name: string): string {
  for (let folder = root; ; folder = dirname(folder)) {
    const installed = join(folder, 'node_modules', name);
    if (existsSync(installed)) return join(installed, FILE_IN_PACKAGE);
    if (folder !== dirname(folder)) continue;
    throw new VerigraphError(`The pack "${name}" is not an installed package.`, {
      file: CONFIG_FILE,
      advice: 'Install it, or give the path of a .json file.',
    });
  }
}
