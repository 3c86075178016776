/** What a confined command sees. All else is visible and read-only. The longest path wins, so entries can nest. */
export interface View {
  cwd: string;
  network: boolean;
  /** Folders whose contents cannot be read. */
  hidden?: readonly string[];
  /** Paths that can be read but not written, even inside a hidden or a writable folder. Missing ones are left out. */
  readOnly?: readonly string[];
  /** Each `source` can be written. A sandbox that `canMount` shows it at `at`, if that is given. */
  writable?: readonly { source: string; at?: string }[];
  /** Folders that can be written, though the writes are lost when the command ends. Ask `canOverlay` first. */
  overlaid?: readonly string[];
  /** Leaves the rest of the disk writable. */
  openDisk?: boolean;
}

/** One operating system's way to confine a command. */
export interface Sandbox {
  name: 'bubblewrap' | 'sandbox-exec';
  /** Whether it can show a folder at another path. */
  canMount: boolean;
  canOverlay(folder: string): boolean;
  /** The command line that runs `argv` inside the view. */
  confine(view: View, argv: readonly string[]): [string, ...string[]];
}

/** Why no sandbox works on this machine. */
export interface Unavailable {
  /** The end of a sentence, such as "bubblewrap (bwrap) is not installed". */
  cause: string;
  /** Whole sentences that say how to get a sandbox. */
  remedy: string;
}
