import * as z from 'zod';
import { SANDBOX_MODES } from '../../runtime/sandbox/mode.ts';
import { hostTarget, repositoryPath, variableName } from '../../repo/settings/setting-schemas.ts';

export const DEFAULT_FILES = ['README.md', 'docs/**/*.{md,mdx}'];
export const MOST_DOCUMENT_BYTES = 10 * 1024 * 1024;

/** What a document may say about itself, in front matter or in `verigraph.json`. */
export const needsSchema = z.strictObject({
  inputs: z
    .array(repositoryPath)
    .optional()
    .describe("Files, folders or patterns copied into the examples' folder. They may be ignored by git."),
  env: z.array(variableName).optional().describe('Environment variables that the examples may see.'),
  dependsOn: z.array(hostTarget).optional().describe('Nx targets, as "project:target", whose outputs are copied in.'),
  session: z.boolean().optional().describe("A document's shell blocks share one shell. Default false."),
  network: z.boolean().optional().describe('The sandbox leaves the network open. Default false.'),
  results: z
    .enum(['arrows', 'clear', 'all'])
    .optional()
    .describe(
      'Which comments state a result: only arrows, also the unmistakable forms, or any value. Default "clear".',
    ),
  transcriptErrors: z
    .boolean()
    .optional()
    .describe('A command in a transcript may fail if the page shows its error, as with exit=any. Default false.'),
  transcriptGaps: z
    .boolean()
    .optional()
    .describe("A transcript may leave out a command's output, as with outputs=optional. Default false."),
});

const language = z.strictObject({
  command: z.array(z.string().min(1)).min(1).describe("The program and its arguments. The block's file is added last."),
  extension: z
    .string()
    .regex(/^\.?\w[\w.]*$/, 'Give a file extension, such as "rb".')
    .optional()
    .describe("The extension of the block's file. Default: the language's name."),
});

const patterns = z.array(repositoryPath);
const coveredFiles = patterns.min(1).describe('The documents that it covers.');

const defaultLabel = z.strictObject({
  files: coveredFiles.optional(),
  language: z.string().optional().describe('A language, with its aliases. "" is a fence with none. Default: any.'),
  containing: z.string().min(1).optional().describe('Only fences whose code holds this text.'),
  label: z
    .string()
    .regex(/^(?:runnable|illustrative|parses|typechecks)(?: |$)/, 'Give runnable, parses, typechecks or illustrative.')
    .describe('The label and its options, as on a fence: "runnable timeout=60".'),
});

const setup = z.strictObject({
  files: coveredFiles.optional(),
  language: z.string().min(1).describe('The language of the code.'),
  code: z.string().min(1).describe("Runs before the document's first example."),
});

export const settingsSchema = z
  .strictObject({
    files: patterns
      .optional()
      .describe('The documents to check. Default: README.md, docs/**/*.{md,mdx} and any file with a runnable fence.'),
    exclude: patterns.optional().describe('Patterns taken out of `files`.'),
    ...needsSchema.shape,
    sandbox: z.enum(SANDBOX_MODES).optional().describe('Whether examples run in a sandbox. Default "always".'),
    owners: z
      .record(repositoryPath, z.string().regex(/[^@\s]/, 'Give an owner, such as "@docs-team".'))
      .optional()
      .describe('Default owners of illustrative blocks, by path pattern. The last match wins.'),
    labels: z.array(defaultLabel).optional().describe('Labels for the fences that have none. The last match wins.'),
    setup: z.array(setup).optional().describe('Code that runs before the examples, and that readers do not see.'),
    languages: z
      .record(z.string().regex(/^[\w+#-]+$/), language)
      .optional()
      .describe('Further languages, or other commands for the built-in ones, by name.'),
    overrides: z
      .array(z.strictObject({ files: coveredFiles, ...needsSchema.shape }))
      .optional()
      .describe('Needs of some documents only. Lists add to those above, and other values replace them.'),
  })
  .describe('Executable documentation.');

export type Settings = z.infer<typeof settingsSchema>;
export type DeclaredNeeds = z.infer<typeof needsSchema>;
export type Needs = DeclaredNeeds & Required<Pick<DeclaredNeeds, 'inputs' | 'env' | 'dependsOn'>>;
export type CustomLanguages = NonNullable<Settings['languages']>;
export type DefaultLabel = z.infer<typeof defaultLabel>;
export type ResultForms = NonNullable<DeclaredNeeds['results']>;

/** The settings that apply to one document. */
export interface DocumentSettings {
  file: string;
  /** From `verigraph.json` alone. */
  needs: Needs;
  languages: CustomLanguages;
  /** One with a `line` is for that fence alone. */
  labels: (Omit<DefaultLabel, 'files'> & { line?: number })[];
  setup: { language: string; code: string }[];
  defaultOwner?: string;
}

/** Lists add up. Of any other value, the last one wins. */
export function mergeNeeds(layers: readonly DeclaredNeeds[]): Needs {
  const list = (key: 'inputs' | 'env' | 'dependsOn'): string[] => [
    ...new Set(layers.flatMap((layer) => layer[key] ?? [])),
  ];
  const values = layers.flatMap((layer) => Object.entries(layer)).filter(([key]) => key in needsSchema.shape);
  return { ...Object.fromEntries(values), inputs: list('inputs'), env: list('env'), dependsOn: list('dependsOn') };
}
