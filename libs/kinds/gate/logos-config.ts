import * as z from 'zod';
import { VerigraphError } from '../../core/error.ts';
import { isMapping } from '../../core/mapping.ts';
import { nearMiss } from '../../core/near-miss.ts';
import { SANDBOX_MODES } from '../../runtime/sandbox/mode.ts';
import { lineOfJsonPath, parseJsonc } from '../../repo/settings/jsonc.ts';
import { MEGABYTE } from '../../repo/files/read.ts';
import { validate } from '../../repo/settings/validate.ts';
import type { Workspace } from '../../core/workspace.ts';

export const LOGOS_CONFIG = 'logos/logos.config.json';

const text = z.string().optional();
const verifySchema = z.strictObject({
  result_path: text,
  pre_run_command: text,
  test_command: text,
  regression_command: text,
  incremental_command: text,
  regression_result_path: text,
  incremental_result_path: text,
  merge_results: text,
  sandbox_mode: z.string().toLowerCase().pipe(z.enum(SANDBOX_MODES)).optional(),
  sandbox_root: text,
  sandbox_deny_workspace_write: z.boolean().optional(),
});

export type LogosSettings = z.infer<typeof verifySchema>;

/** The `verify` key of an openlogos project, or nothing where there is no such project. */
export function readLogosConfig(workspace: Workspace): LogosSettings | undefined {
  if (!workspace.isFolder('logos') || !workspace.has(LOGOS_CONFIG)) return undefined;
  const json = workspace.readText(LOGOS_CONFIG, MEGABYTE);
  const source = { file: LOGOS_CONFIG, lineOf: lineOfJsonPath.bind(undefined, json) };
  const config = validate(z.record(z.string(), z.unknown()), parseJsonc(json, LOGOS_CONFIG), source);

  // The other top-level keys belong to other openlogos commands. Only those that would silently disarm the gate matter.
  for (const key of Object.keys(config)) {
    const isMisspelt = key !== 'verify' && nearMiss(key, ['verify']);
    if (!isMisspelt && !Object.hasOwn(verifySchema.shape, key)) continue;
    const advice = isMisspelt ? 'Did you mean "verify"?' : 'Move it under "verify".';
    throw new VerigraphError(`Unknown key "${key}".`, { file: LOGOS_CONFIG, line: source.lineOf([key]), advice });
  }
  return validate(z.object({ verify: verifySchema }), { verify: withoutBlanks(config.verify ?? {}) }, source).verify;
}

/** Drops comment keys, and keys that are there with no value. */
function withoutBlanks(value: unknown): unknown {
  if (!isMapping(value)) return value;
  const isBlank = (setting: unknown): boolean => setting === null || (typeof setting === 'string' && !setting.trim());
  return Object.fromEntries(Object.entries(value).filter(([key, setting]) => !/^[$_/]/.test(key) && !isBlank(setting)));
}
