import { lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isFolder } from '../../../repo/files/disk.ts';
import { RepositoryCopy, type CopySettings } from '../../../runtime/copies/repository-copy.ts';
import type { Change, ChangedFile, Side } from '../change.ts';
import type { TestFile } from './test-files.ts';

export interface Mixture {
  code: Side;
  tests: Side;
  /** Test files that are taken from the side of the code all the same. */
  except?: ReadonlySet<string>;
}

const BUILD_FOLDERS = ['dist', 'build', 'out', 'lib'];

/** A copy of the repository that can hold the code of one side of the change and the tests of the other. */
export class MixedCopy extends RepositoryCopy {
  readonly #change: Change;
  readonly #testFiles: ReadonlyMap<string, Pick<TestFile, 'mix'>>;

  constructor(change: Change, testFiles: ReadonlyMap<string, Pick<TestFile, 'mix'>>, settings: CopySettings) {
    super(settings);
    this.#change = change;
    this.#testFiles = testFiles;
    change.preload(
      'base',
      change.files.map(({ path }) => path),
    );
  }

  /** Also clears whatever an earlier run left behind. */
  arrange({ code, tests, except }: Mixture): void {
    this.restore();
    const sideOf = (path: string): Side => (this.#testFiles.has(path) && !except?.has(path) ? tests : code);
    // Removals come first, since a file may have become a folder.
    const files = this.#change.files.toSorted((a, b) => Number(b.status === 'added') - Number(a.status === 'added'));
    for (const file of files) {
      const mix = this.#testFiles.get(file.path)?.mix;
      if (mix && sideOf(file.path) !== code) {
        if (this.#change[code].isFile(file.path)) this.write(file.path, mix(code, tests));
        else this.remove(file.path);
      } else if (sideOf(file.path) === 'base') this.#putBack(file);
    }
  }

  #putBack({ path, status, role }: ChangedFile): void {
    const { base } = this.#change;
    if (status === 'added') {
      this.remove(path);
      this.#removeEmptyFolders(posix.dirname(path));
      if (role === 'test') this.#removeCompiled(path);
    } else if (this.#change.isLinkInBase(path)) {
      this.write(path, '');
      this.remove(path);
      symlinkSync(base.readBytes(path), join(this.folder, path));
    } else this.write(path, base.readBytes(path), base.entries.get(path)?.mode === '100755' ? 0o755 : 0o644);
  }

  /** A test may treat each folder of fixtures as a case. */
  #removeEmptyFolders(folder: string): void {
    const absolute = join(this.folder, folder);
    if (folder === '.' || !isFolder(absolute) || readdirSync(absolute).length > 0) return;
    this.remove(folder);
    this.#removeEmptyFolders(posix.dirname(folder));
  }

  /** An earlier build of a new test would otherwise still be run. */
  #removeCompiled(path: string): void {
    const compiled = path.replace(/\.([cm]?)tsx?$/, '.$1js');
    const candidates = BUILD_FOLDERS.flatMap((folder) => [
      `${folder}/${compiled}`,
      compiled.replace(/^[^/]+\//, `${folder}/`),
    ]);
    for (const file of compiled === path ? [] : candidates) {
      if (
        !this.#change.base.has(file) &&
        isFolder(join(this.folder, posix.dirname(file))) &&
        lstatSync(join(this.folder, file), { throwIfNoEntry: false })
      )
        this.remove(file);
    }
  }
}
