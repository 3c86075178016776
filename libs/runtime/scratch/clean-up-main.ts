// Removes a run's folder and processes after the run itself was killed. The watcher in run-folder.ts starts it.
import { basename } from 'node:path';
import { cleanUp } from './clean-up.ts';

const [folder] = process.argv.slice(2);
if (folder) void cleanUp({ folder, owner: basename(folder) });
