import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { resolve } from 'node:path';
import * as z from 'zod';
import { plural } from '../../libs/core/plural.ts';
import { loadLogFinder, receiptsText } from '../../libs/kinds/receipts/index.ts';
import { findRoot } from '../../libs/repo/files/paths.ts';
import { verifyLastTurn, type LastTurnVerdict } from '../api/receipts.ts';
import { answerWith } from './answer.ts';
import { toolSchemas } from './tool-schemas.ts';

const inputSchema = z.strictObject({
  transcript_path: z
    .string()
    .min(1)
    .optional()
    .describe("The session's log, absolute or from the repository. Default: the one that shows this call."),
  message: z
    .string()
    .min(1)
    .optional()
    .describe('The answer that you are about to give. Default: the last answer in the log.'),
});

const outputSchema = z.object({
  transcript_path: z.string().describe('The log that was read.'),
  host: z.string().describe('The agent that wrote it.'),
  claims: z.number().describe('How many claims were found, including those that cannot be judged.'),
  receipts: z
    .array(z.object({ rule: z.string(), message: z.string(), claim: z.string(), evidence: z.array(z.string()) }))
    .describe('The claims that the facts contradict. None does not prove the claims true.'),
});

export function addVerifyLastTurn(server: McpServer, root: string): void {
  const description =
    "Compares an agent's claims (tests pass, a file was changed, the work is committed) with its session log and " +
    'the repository, and returns those that the facts contradict. Pass a draft as `message` to check it before sending.';
  const annotations = { readOnlyHint: true, openWorldHint: false };
  // A host names its log for the folder it started in, which may lie below the root.
  const folders = findRoot('.') === root ? [root, process.cwd()] : [root];
  server.registerTool(
    'verify_last_turn',
    { title: 'Verify the last turn', description, ...toolSchemas(inputSchema, outputSchema), annotations },
    ({ transcript_path: given, message }) =>
      answerWith(async () => {
        const transcript = given
          ? resolve(root, given)
          : await (await loadLogFinder()).callersLog(folders, message ?? '', process.env);
        const verdict = await verifyLastTurn({ transcript, message, root });
        return {
          text: `${verdictText(verdict)}\nLog: ${transcript}`,
          data: { transcript_path: transcript, ...verdict },
        };
      }),
  );
}

function verdictText({ claims, receipts }: LastTurnVerdict): string {
  if (receipts.length > 0) return receiptsText(receipts);
  if (claims === 0) return 'The message makes no claim that can be checked, so nothing was verified.';
  return `Nothing contradicts the message's ${plural(claims, 'claim')}. A claim with no evidence either way is not judged.`;
}
