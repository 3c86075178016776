import type { HookHost } from '../turn.ts';

export interface HostSetup {
  title: string;
  /** From the project's folder. */
  file: string;
  /** The key of the end-of-turn event in the settings, and the hook's time limit in the host's own unit. */
  event: string;
  timeout?: number;
  /** How a hook's shell names the project's folder, with a closing slash. Empty where the hook starts there. */
  projectFolder: string;
  note?: string;
}

export const SETUPS: Record<HookHost, HostSetup> = {
  'claude-code': {
    title: 'Claude Code',
    file: '.claude/settings.json',
    event: 'Stop',
    timeout: 30,
    projectFolder: '$CLAUDE_PROJECT_DIR/',
  },
  codex: {
    title: 'Codex',
    file: '.codex/hooks.json',
    event: 'Stop',
    timeout: 30,
    projectFolder: '$(git rev-parse --show-toplevel)/',
    note: 'Codex skips a new hook until you trust it: open /hooks there.',
  },
  cursor: {
    title: 'Cursor',
    file: '.cursor/hooks.json',
    event: 'stop',
    projectFolder: '',
    note: 'Cursor cannot show a warning, so findings go to the agent as one follow-up message.',
  },
  'gemini-cli': {
    title: 'Gemini CLI',
    file: '.gemini/settings.json',
    event: 'AfterAgent',
    timeout: 30_000,
    projectFolder: '',
    note: "Gemini CLI runs a project's hooks only in a folder that you trust.",
  },
  opencode: {
    title: 'OpenCode',
    file: '.opencode/plugins/verigraph-receipts.js',
    event: 'session.idle',
    projectFolder: '',
  },
};
