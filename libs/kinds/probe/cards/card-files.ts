import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { VerigraphError, errorCodeOf } from '../../../core/error.ts';
import { MEGABYTE, readText } from '../../../repo/files/read.ts';

/** The names of the YAML files directly in a folder, p2 before p10. Subfolders hold other things. */
export function listCardFiles(folder: string, name = folder): string[] {
  const order = (file: string): string => file.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => /^[^.].*\.ya?ml$/is.test(entry.name) && !entry.isDirectory())
      .map((entry) => entry.name)
      .sort((a, b) => (order(a) < order(b) ? -1 : 1));
  } catch (error) {
    const code = errorCodeOf(error);
    const cause = code === 'ENOENT' ? 'does not exist' : code === 'ENOTDIR' ? 'is a file' : `cannot be read (${code})`;
    throw new VerigraphError(`The folder of cards ${cause}.`, { file: name });
  }
}

/** Like `listCardFiles`, but it throws for a folder with no cards, since nothing could be checked. */
export function requireCardFiles(folder: string, name = folder): string[] {
  const files = listCardFiles(folder, name);
  if (files.length > 0) return files;
  throw new VerigraphError('The folder holds no cards.', {
    file: name,
    advice: 'Cards are .yaml or .yml files directly in the folder.',
  });
}

export function readCardText(folder: string, file: string, folderName = folder): string {
  return readText(join(folder, file), { name: join(folderName, file), maxBytes: MEGABYTE });
}
