// Looks where the manifest says.
import { existsSync, readFileSync } from 'node:fs';

const { deliverTo, files } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const missing = files.filter((name) => !existsSync(`${deliverTo}/${name}`));
console.log(missing.length > 0 ? `not in ${deliverTo}: ${missing.join(', ')}` : `delivered to ${deliverTo}`);
process.exitCode = missing.length > 0 ? 1 : 0;
