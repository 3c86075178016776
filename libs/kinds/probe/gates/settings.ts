import * as z from 'zod';
import { SANDBOX_MODES } from '../../../runtime/sandbox/mode.ts';
import { hostTarget, repositoryPath, variableName } from '../../../repo/settings/setting-schemas.ts';
import { GATE_KINDS } from '../../../core/gate-kinds.ts';

export const gateSchema = z.strictObject({
  kind: z.enum(GATE_KINDS).describe('What the command checks, which decides the faults that are planted.'),
  command: z.string().trim().min(1).describe('The shell command, as CI runs it.'),
  cwd: repositoryPath.default('.').describe('The folder in which it runs. Faults are planted only there.'),
  files: z
    .array(repositoryPath)
    .default([])
    .describe('Folders or patterns that the gate answers for; "!pattern" leaves files out. Default: all.'),
  faults: z
    .union([z.enum(['quick', 'all']), z.array(z.string()).min(1)], 'Give "quick", "all" or a list of faults.')
    .default('quick')
    .describe('Which faults to plant: "quick", "all", or a list of their names.'),
  verify: z.boolean().default(false).describe('Also probe this gate in `verify`. Each fault costs runs of the gate.'),
  env: z.array(variableName).default([]).describe('Environment variables that the command needs.'),
  inputs: z
    .array(repositoryPath)
    .default([])
    .describe('Files or folders that it reads though git ignores them, such as build output.'),
  dependsOn: z.array(hostTarget).default([]).describe('Nx targets ("project:target") whose outputs it needs.'),
  timeoutSeconds: z.number().positive().max(86_400).default(600).describe('How long one run of the command may take.'),
  sandbox: z
    .enum(SANDBOX_MODES)
    .default('auto')
    .describe('Whether the command runs in a sandbox. It runs in a copy of the repository in any case.'),
});

export const gateSettings = {
  gates: z
    .record(z.string().regex(/^\w[\w.:-]*$/), gateSchema, {
      error: ({ code }) => (code === 'invalid_key' ? 'Name a gate with letters, digits and "_.:-".' : undefined),
    })
    .default({})
    .describe("The team's own test, lint and type commands, by name, for `verigraph probe gate`."),
};

export type GateSettings = z.infer<typeof gateSchema>;

export interface Gate extends GateSettings {
  name: string;
  /** Faults to plant in this run, in place of the configured ones. */
  faultsNow?: GateSettings['faults'];
  /** Given on the command line. No cache holds its result, so it may see the whole environment. */
  adHoc?: boolean;
}
