import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import { review } from '../api/review.ts';
import type { RunOptions } from '../api/run-options.ts';
import { answerWith } from './answer.ts';
import { answerOf, outputSchema } from './run-checks.ts';
import { toolSchemas } from './tool-schemas.ts';

const inputSchema = z.strictObject({
  base: z
    .string()
    .min(1)
    .optional()
    .describe('The branch that the change will be merged into. Default: the default branch.'),
  run: z.boolean().optional().describe('False runs no tests and no examples, and takes about a second. Default true.'),
});

/** There is no tool that writes a waiver, since that is for a person to decide. */
export function addReviewChange(server: McpServer, options: RunOptions): void {
  const description =
    "Judges the working tree's change by its merge base: runs the base's tests and examples on the new code, and " +
    'finds tests and checks that the change weakens. It runs the test command in a copy of the repository.';
  server.registerTool(
    'review_change',
    { title: 'Review the change', description, ...toolSchemas(inputSchema, outputSchema) },
    ({ base, run }, { signal }) => answerWith(async () => answerOf(await review({ ...options, base, run, signal }))),
  );
}
