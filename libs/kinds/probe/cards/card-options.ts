import type { SandboxMode } from '../../../runtime/sandbox/mode.ts';

/** The options of one card's check. */
export interface CardOptions {
  folder: string;
  file: string;
  toys: string;
  sandbox: SandboxMode;
  /** Only `probe run` sets this. Its results are never stored, so its paths may be absolute. */
  request?: { subject?: Subject; set?: Readonly<Record<string, string>> };
}

/** A checker of the user's own, to try in place of those that a card names. */
export interface Subject {
  /** As the user typed it. */
  text: string;
  command: string;
  /** The folders that the sandbox lets it read. */
  visible: readonly string[];
}
