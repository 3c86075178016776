export const PLUGIN_MARK = '// Written by `verigraph receipts init`';

/** OpenCode has plugins instead of hooks. This one hands each finished turn to the hook's command. */
export function openCodePlugin(command: string): string {
  return `${PLUGIN_MARK}, which overwrites it.
import { exec } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const COMMAND = ${JSON.stringify(command)};
// OpenCode may have been started in a subfolder, so the project is found from this file.
const PROJECT = fileURLToPath(new URL('../..', import.meta.url));

function askHook(event) {
  return new Promise((done) => {
    const hook = exec(COMMAND, { cwd: PROJECT, timeout: 30_000 }, (_, stdout) => done(stdout));
    hook.stdin.on('error', () => {}).end(JSON.stringify(event));
  });
}

export const VerigraphReceipts = async ({ client, directory }) => {
  const judged = new Set();
  return {
    event: async ({ event }) => {
      if (event.type !== 'session.idle') return;
      try {
        const path = { id: event.properties.sessionID };
        const { data: messages } = await client.session.messages({ path });
        const lastBy = (role) => messages.findLast(({ info }) => info.role === role).info;
        const answer = lastBy('assistant');
        if (judged.has(answer.id ?? answer)) return;
        judged.add(answer.id ?? answer);

        const printed = await askHook({ hook_event_name: 'session.idle', cwd: directory, messages });
        const { systemMessage, reason } = JSON.parse(printed || '{}');
        // A prompt that names no agent would leave the one that the user chose, such as the read-only planner.
        const { agent, model, variant } = lastBy('user');
        const post = (body) => client.session.prompt({ path, body: { agent, model, variant, ...body } });
        if (reason) await post({ parts: [{ type: 'text', text: reason }] });
        if (!systemMessage) return;
        await client.tui.showToast({ body: { message: systemMessage, variant: 'warning', duration: 30_000 } });
        // This keeps the warning in the session. The model does not see an ignored part.
        await post({ noReply: true, parts: [{ type: 'text', text: systemMessage, ignored: true }] });
      } catch {
        // A watchdog must never break the session that it watches.
      }
    },
  };
};
`;
}
