import * as z from 'zod';
import { SANDBOX_MODES } from '../../runtime/sandbox/mode.ts';
import { hostTarget, repositoryPath, variableName } from '../../repo/settings/setting-schemas.ts';

const onePath = repositoryPath.refine((path) => !path.startsWith('!'), 'A pattern here cannot start with "!".');
const paths = z.union([onePath, z.array(onePath).min(1)], 'Give a path inside the repository, or a list of them.');

export const gateSettings = z
  .strictObject({
    specs: paths
      .optional()
      .describe('The Markdown files, folders or patterns that define the test cases. Default: every *-test-cases.md.'),
    results: paths
      .optional()
      .describe('The JSONL or JUnit XML files, folders or patterns to judge. Default: the outputs of "dependsOn".'),
    report: onePath.optional().describe('Where the acceptance report goes.'),
    idPattern: z
      .string()
      .min(1)
      .refine(isPattern, 'Give a regular expression that does not match empty text.')
      .optional()
      .describe('A regular expression for one test case ID. Default: UT- or ST-, then parts joined by hyphens.'),
    command: z.string().min(1).optional().describe('A shell command that runs the tests and writes the results.'),
    inputs: z
      .array(repositoryPath)
      .min(1)
      .optional()
      .describe(
        'Patterns for the files that the command reads. Default: all but the specs, the report and the markers.',
      ),
    env: z.array(variableName).optional().describe("Variables that change the command's results."),
    timeoutSeconds: z
      .number()
      .positive()
      .max(86_400)
      .optional()
      .describe('Ends a command that runs longer. Default: no limit.'),
    dependsOn: z.array(hostTarget).optional().describe('Nx targets, as "project:target", that must run first.'),
    sandbox: z.enum(SANDBOX_MODES).optional().describe('Whether the command runs in an isolated copy. Default: off.'),
    disposable: z
      .array(onePath)
      .optional()
      .describe('Folders or patterns that a sandboxed command may write, such as coverage. They are not written back.'),
    strict: z
      .boolean()
      .optional()
      .describe('Fail on an absent checklist or criteria table, a skipped link, and results older than the specs.'),
  })
  .describe('The acceptance gate. These keys win over logos/logos.config.json.');

export type GateSettings = z.infer<typeof gateSettings>;

function isPattern(source: string): boolean {
  try {
    return !new RegExp(source).test('');
  } catch {
    return false;
  }
}
