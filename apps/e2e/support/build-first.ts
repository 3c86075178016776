import { execFileSync } from 'node:child_process';

/** Tests start the built command and the built worker. */
export default function buildFirst() {
  execFileSync(process.execPath, ['apps/build/build.js'], { stdio: 'inherit' });
}
