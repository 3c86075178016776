export type Environment = Readonly<Record<string, string | undefined>>;

/**
 * One view of a repository: a folder on disk, or a commit. Paths are relative to its root, with forward slashes. Listings are remembered, so open a
 * new workspace after files change.
 */
export interface Workspace {
  /** The absolute path of the project's folder. */
  readonly root: string;
  /** Read variables here, not from `process.env`: flags such as `--sandbox` arrive through it. */
  readonly env: Environment;
  /** The files that git tracks or would track, sorted. */
  readonly files: readonly string[];
  /** The listed files that match. */
  match(globs: readonly string[], exclude?: readonly string[]): readonly string[];
  /**
   * The files that match now, ignored by git or not. A folder means all that it holds, an existing path means itself
   * whatever characters it has, and `!pattern` leaves files out.
   */
  matchOnDisk(patterns: readonly string[]): string[];
  /** Where the file is on disk. A commit's files are not there, so a reader must use `readText`. */
  absolute(path: string): string;
  /** True for a dangling link too, so that reading it reports the damage. */
  has(path: string): boolean;
  isFile(path: string): boolean;
  isFolder(path: string): boolean;
  /** The file that a symbolic link leads to. Undefined for any other path. */
  linkTarget(path: string): string | undefined;
  /** Says that many files will be read, for a workspace that reads them faster together. */
  preload?(paths: readonly string[]): void;
  /**
   * Gives what `compute` gives, or gave in an earlier process, for a workspace that has somewhere to keep it. The
   * answer must be JSON, and must depend on nothing but `key`.
   */
  remember?<Answer>(key: readonly unknown[], compute: () => Promise<Answer>): Promise<Answer>;
  /** The file's text, with `\n` for every line end. Throws an error that names the file and the cause. */
  readText(path: string, maxBytes?: number): string;
  /** The text of a file of any size, a part at a time and with its line ends as they are. */
  readTextInParts(path: string): Iterable<string>;
}
