import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { GRAMMAR_PACKAGES } from './grammars.js';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of every library that esbuild put into the bundle, and of the parsers that are shipped beside it. */
export function licenceNotices(root, metafiles) {
  const inputs = metafiles.flatMap((metafile) => Object.keys(metafile.inputs));
  const folders = new Set([...inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []), ...GRAMMAR_PACKAGES]);
  return [...folders]
    .sort()
    .map((folder) => notice(join(root, folder)))
    .join('\n\n');
}

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `== ${name} ${version} (${license}) ==\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}
