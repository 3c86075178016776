import type { Host } from '../turn.ts';

export interface HostSetup {
  title: string;
  /** From the project's folder. */
  file: string;
  /** How a hook's shell names the project's folder, with a closing slash. Empty where the hook starts there. */
  projectFolder: string;
  note?: string;
}

export const SETUPS: Record<Host, HostSetup> = {
  'claude-code': { title: 'Claude Code', file: '.claude/settings.json', projectFolder: '$CLAUDE_PROJECT_DIR/' },
  codex: {
    title: 'Codex',
    file: '.codex/hooks.json',
    projectFolder: '$(git rev-parse --show-toplevel)/',
    note: 'Codex skips a new hook until you trust it: open /hooks there.',
  },
  cursor: {
    title: 'Cursor',
    file: '.cursor/hooks.json',
    projectFolder: '',
    note: 'Cursor cannot show a warning, so findings go to the agent as one follow-up message.',
  },
  opencode: { title: 'OpenCode', file: '.opencode/plugins/verigraph-receipts.js', projectFolder: '' },
};

export const PLUGIN_MARK = '// Written by `verigraph receipts init`';

/** OpenCode has plugins instead of hooks. This one hands each finished turn to the hook command. */
export function openCodePlugin(script: string, strict: boolean): string {
  const args = JSON.stringify([script, 'receipts', 'hook', ...(strict ? ['--strict'] : [])]);
  return `${PLUGIN_MARK}, which overwrites it.
import { execFile } from 'node:child_process';

export const VerigraphReceipts = async ({ client, directory }) => ({
  event: async ({ event }) => {
    if (event.type !== 'session.idle') return;
    try {
      const path = { id: event.properties.sessionID };
      const { data: messages } = await client.session.messages({ path });
      const printed = await new Promise((done) => {
        const hook = execFile('node', ${args}, { cwd: directory }, (_, stdout) => done(stdout));
        hook.stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name: 'session.idle', cwd: directory, messages }));
      });
      const { systemMessage, reason } = JSON.parse(printed || '{}');
      if (systemMessage) await client.tui.showToast({ body: { message: systemMessage, variant: 'warning' } });
      if (reason) await client.session.prompt({ path, body: { parts: [{ type: 'text', text: reason }] } });
    } catch {
      // A watchdog must never break the session that it watches.
    }
  },
});
`;
}
