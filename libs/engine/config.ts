import { posix } from 'node:path';
import type { Kind } from '../core/kind.ts';
import { lineOfJsonPath, parseJsonc } from '../repo/settings/jsonc.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import { MEGABYTE } from '../repo/files/read.ts';
import { validate } from '../repo/settings/validate.ts';
import { isMaintained, roleOfPath } from '../repo/tests/path-roles.ts';
import type { Workspace } from '../core/workspace.ts';
import { configSchema } from './config-schema.ts';

export type Config = Readonly<Record<string, unknown>>;

/** The validated `verigraph.json`, or `{}` where there is none. */
export function readConfig(workspace: Workspace): Config {
  if (!workspace.has(CONFIG_FILE)) return {};
  const text = workspace.readText(CONFIG_FILE, MEGABYTE);
  const source = { file: CONFIG_FILE, lineOf: lineOfJsonPath.bind(undefined, text) };
  return validate(configSchema, parseJsonc(text, CONFIG_FILE), source);
}

/** Only the root's configuration is read, so a package's own must not be passed over in silence. */
export function nestedConfigNotes(workspace: Workspace): string[] {
  const nested = workspace.files.filter((path) => path.endsWith(`/${CONFIG_FILE}`) && isMaintained(roleOfPath(path)));
  return nested.map(
    (path) =>
      `${path} is not read from here. Move its settings to the root, or run \`verigraph verify ${posix.dirname(path)}\` too.`,
  );
}

export function settingsOf<Settings>(
  config: Config,
  kind: Pick<Kind<Settings>, 'name' | 'settings'>,
): Settings | undefined {
  return config[kind.name] as Settings | undefined;
}
