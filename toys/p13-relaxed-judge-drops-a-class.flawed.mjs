// To silence templates such as ./{name}.md, it exempts everything that starts with a dot.
import { existsSync, readFileSync } from 'node:fs';

const links = [...readFileSync(process.argv[2], 'utf8').matchAll(/\]\((.+?)\)/g)].map((link) => link[1]);
const broken = links.filter((path) => !path.startsWith('.') && !existsSync(path));
console.log(broken.length > 0 ? `broken: ${broken.join(', ')}` : 'no broken links');
process.exitCode = broken.length > 0 ? 1 : 0;
