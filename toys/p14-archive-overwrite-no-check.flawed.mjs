// A rename replaces whatever is in its way.
import { renameSync } from 'node:fs';

const [file, folder] = process.argv.slice(2);
renameSync(file, `${folder}/${file}`);
console.log(`archived ${file}`);
