/** The hosts for which `receipts init` installs the hook. */
export const HOSTS = ['claude-code', 'codex', 'cursor', 'gemini-cli', 'opencode'] as const;
export type HookHost = (typeof HOSTS)[number];
/** The hosts whose logs can be read. Copilot CLI runs the hook that was installed for Claude Code. */
export type Host = HookHost | 'copilot-cli';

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

/** A call that only reads, such as opening a file or a search. */
export interface ReadStep {
  kind: 'read';
  /** The file that was opened, if the call opened one. */
  path?: string;
  output: string;
}

/** Work that the log does not show, and that may therefore be anything. */
export interface UnseenStep {
  kind: 'unseen';
  /** A lagging log hides only work done in this folder. Delegated work may have happened in another. */
  cause: 'delegated' | 'lag';
  /** What the subagent or the tool answered. This is all that the agent learned about the work. */
  readonly report?: string;
}

export type Step = CommandStep | EditStep | ReadStep | UnseenStep;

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

/** A turn as it was read from a host's log. */
export interface LoggedTurn extends Turn {
  /** The messages with which hooks sent the agent back to work during the turn. */
  hookFeedback: string[];
  /** The name of each tool that was called, and whether we know what that tool does. */
  toolCalls: { name: string; isUnderstood: boolean }[];
  /** The drafts that the agent has sent to `verify_last_turn` with no answer yet. A call with no draft gives `''`. */
  pendingDrafts: string[];
}

export const DELEGATED: UnseenStep = { kind: 'unseen', cause: 'delegated' };
export const LAG: UnseenStep = { kind: 'unseen', cause: 'lag' };

export function emptyTurn(): LoggedTurn {
  return { prompt: '', steps: [], message: '', hookFeedback: [], toolCalls: [], pendingDrafts: [] };
}
