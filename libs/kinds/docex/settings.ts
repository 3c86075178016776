import * as z from 'zod';
import { SANDBOX_MODES } from '../../runtime/sandbox/mode.ts';
import { hostTarget, repositoryPath, variableName } from '../../repo/settings/setting-schemas.ts';

export const DEFAULT_FILES = ['README.md', 'docs/**/*.{md,mdx}'];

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

export const settingsSchema = z
  .strictObject({
    files: patterns.optional().describe('The documents to check. Default: README.md and docs/**/*.{md,mdx}.'),
    exclude: patterns.optional().describe('Patterns taken out of `files`.'),
    ...needsSchema.shape,
    sandbox: z.enum(SANDBOX_MODES).optional().describe('Whether examples run in a sandbox. Default "always".'),
    owners: z
      .record(repositoryPath, z.string().regex(/[^@\s]/, 'Give an owner, such as "@docs-team".'))
      .optional()
      .describe('Default owners of illustrative blocks, by path pattern. The last match wins.'),
    languages: z
      .record(z.string().regex(/^[\w+#-]+$/), language)
      .optional()
      .describe('Further languages, or other commands for the built-in ones, by name.'),
    overrides: z
      .array(z.strictObject({ files: patterns.min(1).describe('The documents that it covers.'), ...needsSchema.shape }))
      .optional()
      .describe('Needs of some documents only. Lists add to those above, and switches replace them.'),
  })
  .describe('Executable documentation.');

export type Settings = z.infer<typeof settingsSchema>;
export type DeclaredNeeds = z.infer<typeof needsSchema>;
export type Needs = Required<DeclaredNeeds>;
export type CustomLanguages = NonNullable<Settings['languages']>;

/** Lists add up, and the last switch wins. */
export function mergeNeeds(layers: readonly DeclaredNeeds[]): Needs {
  const list = (key: 'inputs' | 'env' | 'dependsOn'): string[] => [
    ...new Set(layers.flatMap((layer) => layer[key] ?? [])),
  ];
  const flag = (key: 'session' | 'network'): boolean => layers.findLast((layer) => key in layer)?.[key] ?? false;
  return {
    inputs: list('inputs'),
    env: list('env'),
    dependsOn: list('dependsOn'),
    session: flag('session'),
    network: flag('network'),
  };
}
