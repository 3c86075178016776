export const HOSTS = ['claude-code', 'codex', 'cursor', 'opencode'] as const;
export type Host = (typeof HOSTS)[number];

export interface CommandStep {
  kind: 'command';
  command: string;
  output: string;
  /** Absent when the log does not say how the command ended. */
  exit?: number;
}

export interface EditStep {
  kind: 'edit';
  /** As the host logged it: absolute, or relative to the turn's folder. */
  path: string;
  /** The text that was replaced and its replacement, where the log gives them. */
  before?: string;
  after?: string;
  failed?: boolean;
}

/** A file that was read, or what a search found. */
export interface LookStep {
  kind: 'look';
  text: string;
}

/** Work that the log does not show, and that may therefore be anything. */
export interface UnseenStep {
  kind: 'unseen';
  /** A lagging log hides only work done in this folder. Delegated work may have happened in another. */
  cause: 'delegated' | 'lag';
}

export type Step = CommandStep | EditStep | LookStep | UnseenStep;

/** One prompt and all that the agent did about it, whichever host ran it. */
export interface Turn {
  cwd?: string;
  prompt: string;
  steps: Step[];
  /** What the agent said after its last step. */
  message: string;
  /** The line of the log that holds the message, where the log was read from its start. */
  line?: number;
}

export const DELEGATED: UnseenStep = { kind: 'unseen', cause: 'delegated' };
export const LAG: UnseenStep = { kind: 'unseen', cause: 'lag' };
