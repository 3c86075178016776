import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { packageVersion } from '../../libs/core/package-files.ts';
import { openWorkspace, type RunOptions } from '../api/run-options.ts';
import { addReviewChange } from './review-change.ts';
import { addRunChecks } from './run-checks.ts';
import { addVerifyLastTurn } from './verify-last-turn.ts';

const INSTRUCTIONS =
  'Call run_checks before you say that work in this repository is done. ' +
  'Call review_change to see whether your change weakens a test or a check. ' +
  'Call verify_last_turn to compare what was claimed with what the session log shows.';

/** Serves until stdin has ended and every request is answered. Aborting ends the checks that are running. */
export async function serveOnStdio({ signal, ...options }: RunOptions): Promise<void> {
  const { root } = openWorkspace(options);
  const server = new McpServer({ name: 'verigraph', version: packageVersion() }, { instructions: INSTRUCTIONS });
  addRunChecks(server, { ...options, root });
  addReviewChange(server, { ...options, root });
  addVerifyLastTurn(server, root);
  await server.connect(new StdioServerTransport());
  await new Promise((resolve) => {
    process.once('beforeExit', resolve);
    signal?.addEventListener('abort', resolve);
  });
  await server.close();
}
