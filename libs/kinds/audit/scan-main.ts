// The child process of scan-in-child-process.ts. It writes each file's name to descriptor 3 before it parses the file,
// so that the parent knows which one crashed it. At the end it prints the scan.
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
