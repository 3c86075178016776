// The other end of scan-apart.ts. It names each file on a side channel as it begins, and prints the scan at the end.
import { writeSync } from 'node:fs';
import { VerigraphError } from '../../core/error.ts';
import { readManifest } from './manifest.ts';
import { scanPackage } from './scan-package.ts';

const PROGRESS = 3;
const [root = '', ...fatal] = process.argv.slice(2);

const scan = scanPackage(root, readManifest(root), (file) => {
  if (fatal.includes(file))
    throw new VerigraphError('The parser crashed on this code, which may be nested too deeply.');
  writeSync(PROGRESS, `${file}\0`);
});
process.stdout.write(JSON.stringify(scan));
