import { memoised } from '../../core/collections.ts';
import { git, splitOnNul } from '../../repo/git/git.ts';

const LAST_COMMIT = ['log', '-1', '-z', '--no-show-signature'];
const NAMES = ['-z', '--name-only', '--relative', '--no-renames'];
/** Enough to date a change, and few enough for a command line. */
const MOST_PATHS = 200;

/** What git knows about the age of files. Outside a repository it knows nothing. Each question is asked once. */
export class History {
  readonly #root: string;
  readonly #answers = new Map<string, string[]>();
  #uncommitted: Set<string> | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** The last commit that changed the file, unless it was changed again since. */
  commitHolding(file: string): string | undefined {
    // Asking for the history of a file that has none would walk every commit.
    if (!this.#ask('ls-files', '-z').includes(file)) return undefined;
    const [commit] = this.#ask(...LAST_COMMIT, '--format=%H', '--', file);
    return commit && !this.uncommitted().has(file) ? commit : undefined;
  }

  /** The files that later commits changed. */
  changedSince(commit: string): string[] {
    return this.#ask('diff', ...NAMES, commit, 'HEAD', '--');
  }

  uncommitted(): Set<string> {
    // A plain `git diff` would refresh the index, and so erase what `wasTouched` looks for.
    return (this.#uncommitted ??= new Set([
      ...this.#ask('diff', '--cached', ...NAMES),
      ...this.#ask('ls-files', '-z', '--modified', '--others', '--exclude-standard', '--exclude=node_modules'),
    ]));
  }

  /** True when something else wrote the file after git last wrote it or looked at it. */
  wasTouched(file: string): boolean {
    return this.#ask('diff-files', ...NAMES, '--', file).length > 0;
  }

  /** When one of the files was last committed, or 0 where that commit's clock was ahead. */
  lastCommitTime(files: readonly string[]): number {
    const time = Number(this.#ask(...LAST_COMMIT, '--format=%ct', '--', ...files.slice(0, MOST_PATHS))[0]) * 1000;
    return time <= Date.now() ? time : 0;
  }

  #ask(...args: string[]): string[] {
    return memoised(this.#answers, args.join('\0'), () =>
      splitOnNul(git(this.#root, ['--literal-pathspecs', ...args]).stdout),
    );
  }
}
