// What the janitor in run-folder.ts starts after the run itself was killed.
import { basename } from 'node:path';
import { cleanUp } from './clean-up.ts';

const [folder] = process.argv.slice(2);
if (folder) await cleanUp({ folder, owner: basename(folder) });
