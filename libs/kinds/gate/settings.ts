import * as z from 'zod';
import { hostTarget, repositoryPath, variableName } from '../../repo/settings/setting-schemas.ts';
import { SANDBOX_MODES } from '../../runtime/sandbox/mode.ts';

const onePath = repositoryPath.refine((path) => !path.startsWith('!'), 'A pattern here cannot start with "!".');
const paths = z.union([onePath, z.array(onePath).min(1)], 'Give a path inside the repository, or a list of them.');

/** What the whole repository and each project can set. */
const common = {
  specs: paths
    .optional()
    .describe(
      'The Markdown or Gherkin files, folders or patterns that define the cases. Default: every *-test-cases.md.',
    ),
  results: paths
    .optional()
    .describe('The files, folders or patterns with the test results to judge. Default: the outputs of "dependsOn".'),
  idPattern: z
    .string()
    .min(1)
    .refine(isPattern, 'Give a regular expression that does not match empty text.')
    .optional()
    .describe('A regular expression for one test case ID. Default: UT- or ST-, then parts joined by hyphens.'),
  command: z.string().min(1).optional().describe('A shell command that runs the tests and writes the results.'),
  env: z.array(variableName).optional().describe("Variables that change the command's results."),
  timeoutSeconds: z
    .number()
    .positive()
    .max(86_400)
    .optional()
    .describe('Ends a command that runs longer. Default: no limit.'),
  disposable: z
    .array(onePath)
    .optional()
    .describe('Folders or patterns that a sandboxed command may write, such as coverage. They are not written back.'),
};

const INPUTS = 'The files, folders or patterns that the command reads. Nx caches the command only when they are given.';

const projectSettings = z.strictObject({
  ...common,
  // These may climb out of the project's folder, so they are checked once the folder is known.
  inputs: z.array(z.string().min(1)).min(1).optional().describe(INPUTS),
  dependsOn: z.array(z.string().min(1)).optional().describe('The Nx targets of this project that must run first.'),
});

export const gateSettings = z
  .strictObject({
    ...common,
    inputs: z.array(repositoryPath).min(1).optional().describe(INPUTS),
    dependsOn: z
      .array(hostTarget)
      .optional()
      .describe('Nx targets that must run first, as "project:target" or a pattern such as "*:test".'),
    projects: z
      .record(onePath, projectSettings)
      .optional()
      .describe('Projects with specs and results of their own, by folder or by a pattern such as "packages/*".'),
    report: onePath.optional().describe('Where the acceptance report goes.'),
    sandbox: z.enum(SANDBOX_MODES).optional().describe('Whether the command runs in an isolated copy. Default: off.'),
    strict: z
      .boolean()
      .optional()
      .describe('Also fail on an absent checklist or criteria table, and on any skipped test of a criterion.'),
  })
  .describe('The acceptance gate. These keys win over logos/logos.config.json.');

export type GateSettings = z.infer<typeof gateSettings>;
export type ProjectSettings = z.infer<typeof projectSettings>;

function isPattern(source: string): boolean {
  try {
    return !new RegExp(source).test('');
  } catch {
    return false;
  }
}
