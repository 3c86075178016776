// What the janitor in run-folder.ts starts after the run itself was killed.
import { basename } from 'node:path';
import { sweep } from './sweep.ts';

const [folder] = process.argv.slice(2);
if (folder) await sweep({ folder, owner: basename(folder) });
