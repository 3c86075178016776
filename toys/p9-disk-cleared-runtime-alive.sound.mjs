// Counts both stores afterwards.
import { readFileSync, readdirSync, rmSync } from 'node:fs';

const [folder, registry] = process.argv.slice(2);
for (const name of readdirSync(folder)) rmSync(`${folder}/${name}`);
const onDisk = readdirSync(folder).length;
const registered = readFileSync(registry, 'utf8').split('\n').filter(Boolean).length;
console.log(`${onDisk} jobs left on disk, ${registered} in the registry`);
process.exitCode = onDisk + registered > 0 ? 1 : 0;
