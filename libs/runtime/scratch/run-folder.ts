import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { packageFile } from '../../core/package-files.ts';
import { cleanUp, type ScratchFolder } from './clean-up.ts';

// Waits in the background for a line that says all is clean. If the pipe closes first, we were killed.
const JANITOR = '{ read -r _ <&3 || exec "$@"; } &';

/** The temporary folder and the processes of one run. They are removed even if this process is killed outright. */
export class RunFolder {
  readonly #whole: ScratchFolder;
  readonly #dismissJanitor: () => void;
  #parts = 0;

  constructor(parent = tmpdir()) {
    const folder = mkdtempSync(join(realpathSync(parent), 'verigraph-'));
    this.#whole = { folder, owner: basename(folder) };
    const cleaner = [process.execPath, packageFile('dist', 'clean-up.js'), folder];
    // The pipe is not stdin, which Node closes as soon as the outer shell exits.
    const janitor = spawn('/bin/sh', ['-c', JANITOR, 'sh', ...cleaner], {
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    });
    const line = janitor.stdio[3] as NodeJS.WritableStream | undefined;
    // Without a shell there is no janitor, and `close` does all the cleaning.
    janitor.on('error', () => undefined);
    line?.on('error', () => undefined);
    this.#dismissJanitor = () => line?.end('\n');
  }

  /** A part for one check. Its folder does not exist yet. */
  allot(): ScratchFolder {
    this.#parts += 1;
    return { folder: join(this.#whole.folder, String(this.#parts)), owner: `${this.#whole.owner}/${this.#parts}` };
  }

  async close(): Promise<void> {
    await cleanUp(this.#whole);
    this.#dismissJanitor();
  }
}
