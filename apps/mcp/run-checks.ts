import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { setMaxListeners } from 'node:events';
import * as z from 'zod';
import { verdictOf, type Verdict } from '../../libs/core/exit-code.ts';
import type { Run } from '../../libs/core/result.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { NO_COLOURS } from '../../libs/report/colours.ts';
import { evidence, findingText } from '../../libs/report/finding-text.ts';
import { listedFindings, type ListedFinding } from '../../libs/report/listed-findings.ts';
import { summaryText } from '../../libs/report/text.ts';
import { VERDICT_WORDS } from '../../libs/report/totals.ts';
import type { RunOptions } from '../api/run-options.ts';
import { verify } from '../api/verify.ts';
import { answerWith, type Answer } from './answer.ts';
import { toolSchemas } from './tool-schemas.ts';

/** An answer goes into a model's context, so it is kept to some thousands of tokens. */
const ROOM_FOR_FINDINGS = 20_000;

const inputSchema = z.strictObject({
  kinds: z
    .array(z.enum(KINDS.filter(({ isOptIn }) => !isOptIn).map(({ name }) => name)))
    .min(1)
    .optional()
    .describe('Run only these kinds of check. Default: all that apply.'),
});

const findingSchema = z.object({
  check: z.string(),
  rule: z.string(),
  level: z.string().describe('error or warn; info for what is waived or could not be judged'),
  message: z.string(),
  advice: z.string().optional(),
  waiver: z.string().optional().describe('The reason that a waiver gives for it.'),
  file: z.string().optional(),
  line: z.number().optional(),
  evidence: z.string().optional().describe("A diff of expected and actual, or a command's output."),
});

export const outputSchema = z.object({
  verdict: z.enum(Object.keys(VERDICT_WORDS) as Verdict[]).describe('Only "passed" means that the checks pass.'),
  summary: z.string().describe('What was examined, and what did not apply.'),
  findings: z
    .array(findingSchema)
    .describe('Waivers first, then errors, then warnings. Debt in the baseline is left out.'),
  omitted: z.number().describe('How many more findings there are.'),
});

export function addRunChecks(server: McpServer, options: RunOptions): void {
  const description =
    "Runs the repository's verigraph checks (doctor, documentation examples, acceptance gate, probes) and returns " +
    'the verdict, and the findings with file, line and remedy. It runs the commands that those checks configure.';
  server.registerTool(
    'run_checks',
    { title: 'Run the checks', description, ...toolSchemas(inputSchema, outputSchema) },
    ({ kinds }, { signal, sendNotification, _meta }) =>
      answerWith(async () => {
        setMaxListeners(0, signal);
        const progressToken = _meta?.progressToken;
        const onResult: RunOptions['onResult'] = ({ check }, { done, total }) => {
          if (progressToken === undefined) return;
          const params = { progressToken, progress: done, total, message: check };
          // A client that has left needs no progress.
          sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
        };
        return answerOf(await verify({ ...options, kinds: kinds && [...new Set(kinds)], signal, onResult }));
      }),
  );
}

export function answerOf(run: Run): Answer {
  const problems = listedFindings(run.results).filter(
    ({ level, waiver, unexamined, ratchet }) =>
      level === 'error' || level === 'warn' || waiver || (unexamined && !ratchet),
  );
  const texts: string[] = [];
  let room = ROOM_FOR_FINDINGS;
  for (const finding of problems) {
    if (room <= 0) break;
    const text = findingText({ ...finding, file: finding.file ?? finding.check }, NO_COLOURS);
    texts.push(text);
    room -= text.length;
  }
  const omitted = problems.length - texts.length;
  const summary = summaryText(run, NO_COLOURS);
  const rest = omitted > 0 ? [`${omitted} more findings: \`verigraph report --format json\` lists all.`] : [];
  return {
    text: [...texts, ...rest, summary].join('\n\n'),
    data: { verdict: verdictOf(run), summary, findings: problems.slice(0, texts.length).map(dataOf), omitted },
  };
}

function dataOf(finding: ListedFinding): z.infer<typeof findingSchema> {
  const { check, rule, level, message, advice, waiver, file, line } = finding;
  return {
    check,
    rule,
    level,
    message,
    advice,
    waiver,
    file,
    line,
    evidence: evidence(finding, NO_COLOURS).join('\n') || undefined,
  };
}
