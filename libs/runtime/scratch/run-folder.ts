import { execa } from 'execa';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { VerigraphError, briefCauseOf } from '../../core/error.ts';
import { packageFile } from '../../core/package-files.ts';
import { cleanUp, type ScratchFolder } from './clean-up.ts';

// Waits in the background for a line on descriptor 3. If the pipe closes first, we were killed, and it cleans up.
const CLEAN_UP_IF_KILLED = '{ read -r _ <&3 || exec "$@"; } &';

/** The temporary folder and the processes of one run. They are removed even if this process is killed outright. */
export class RunFolder {
  readonly #whole: ScratchFolder;
  readonly #stopWatcher: () => void;
  #parts = 0;

  constructor(parent = tmpdir()) {
    const folder = makeFolderIn(parent);
    this.#whole = { folder, owner: basename(folder) };
    const cleaner = [process.execPath, packageFile('dist', 'clean-up.cjs'), folder];
    // The pipe is not stdin, which Node closes as soon as the outer shell exits.
    const watcher = execa('/bin/sh', ['-c', CLEAN_UP_IF_KILLED, 'sh', ...cleaner], {
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
      buffer: false,
      // Without a shell there is no watcher, and `close` does all the cleaning.
      reject: false,
    });
    const pipe = watcher.stdio[3] as unknown as NodeJS.WritableStream | undefined;
    pipe?.on('error', () => undefined);
    this.#stopWatcher = () => pipe?.end('\n');
  }

  /** A part for one check. Its folder does not exist yet. */
  allot(): ScratchFolder {
    this.#parts += 1;
    return { folder: join(this.#whole.folder, String(this.#parts)), owner: `${this.#whole.owner}/${this.#parts}` };
  }

  async close(): Promise<void> {
    await cleanUp(this.#whole);
    this.#stopWatcher();
  }
}

function makeFolderIn(parent: string): string {
  try {
    mkdirSync(parent, { recursive: true });
    return mkdtempSync(join(realpathSync(parent), 'verigraph-'));
  } catch (error) {
    throw new VerigraphError(`No scratch folder can be made here (${briefCauseOf(error)}).`, {
      file: parent,
      advice: 'Make this folder writable, or choose another. The default is the one that TMPDIR names.',
    });
  }
}
