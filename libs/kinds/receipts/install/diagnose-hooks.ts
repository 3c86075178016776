import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { couldNotRunFinding } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import { stringsAt, valueAt } from '../../../core/mapping.ts';
import type { Environment } from '../../../core/workspace.ts';
import { readText } from '../../../repo/files/read.ts';
import { git } from '../../../repo/git/git.ts';
import { parseJsonc } from '../../../repo/settings/jsonc.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import { HOSTS } from '../turn.ts';
import { INSTALLED_SCRIPT, hookCommand } from './hook-command.ts';
import { SETUPS } from './hosts.ts';
import { openSettings, type Installation } from './install.ts';
import { openCodePlugin } from './opencode-plugin.ts';
import { SettingsFile } from './settings-file.ts';

/** One finding for each host that has the hook in this folder. */
export function hookFindings(folder: string, env: Environment): Finding[] {
  const installations: Installation[] = [
    ...HOSTS.map((host) => ({ folder, host })),
    { folder, host: 'claude-code', local: true },
  ];
  const findings = installations.flatMap((installation) => {
    try {
      const finding = findingOf(installation, env);
      return finding ? [{ ...finding, rule: 'hook' }] : [];
    } catch (error) {
      return [{ ...couldNotRunFinding(error), rule: 'hook' }];
    }
  });
  const advice = "Run 'verigraph receipts init'.";
  return findings.length > 0
    ? findings
    : [{ rule: 'hook', level: 'warn', message: 'No hook is installed in this folder.', advice }];
}

function findingOf(installation: Installation, env: Environment): Omit<Finding, 'rule'> | undefined {
  const { folder, host } = installation;
  const { title } = SETUPS[host];
  const { file, saved } = openSettings(installation);
  const command = host === 'opencode' ? saved.text : new SettingsFile(saved.text, file, host).ours;
  if (!command) return undefined;
  const isStrict = /receipts.+hook.+--strict/.test(command);
  const again = `'verigraph receipts init --host ${host}${isStrict ? ' --strict' : ''}' again`;

  const script = host === 'opencode' ? undefined : missingScript(folder, command);
  if (script) {
    const advice = `Install the project's packages, or run ${again}.`;
    return { level: 'error', message: `The hook runs ${script}, which does not exist.`, file, advice };
  }
  const setting = settingThatDisables(installation, command, env);
  if (setting) {
    const advice = 'Remove that setting.';
    return { level: 'error', message: `${title} does not run the hook, because of ${setting}.`, file, advice };
  }
  if (host === 'opencode' && command.replaceAll('\r', '') !== openCodePlugin(hookCommand(folder, host, isStrict))) {
    return {
      level: 'warn',
      message: 'The plugin is not the one that this release writes.',
      file,
      advice: `Run ${again}.`,
    };
  }
  return { level: 'ok', message: `${title} runs the hook${isStrict ? ' in strict mode' : ''}.`, file };
}

function missingScript(folder: string, command: string): string | undefined {
  const words = readShell(command).commands.flatMap(({ typed }) => typed);
  const absolute = words.find((word) => word.startsWith('/') && word.endsWith('verigraph.cjs'));
  if (absolute) return existsSync(absolute) ? undefined : absolute;
  if (!command.includes(INSTALLED_SCRIPT)) return undefined;
  const [commonFolder = '', subfolder = ''] = command.includes('--git-common-dir')
    ? git(folder, ['rev-parse', '--git-common-dir', '--show-prefix']).stdout.toString().split('\n')
    : [];
  const places = [folder, ...(commonFolder ? [resolve(folder, commonFolder, '..', subfolder)] : [])];
  return places.some((place) => existsSync(join(place, INSTALLED_SCRIPT))) ? undefined : INSTALLED_SCRIPT;
}

/** Each host reads a key from several files, and the first file that sets it wins. */
function settingThatDisables({ folder, host }: Installation, command: string, env: Environment): string | undefined {
  const home = env.HOME || homedir();
  const settingsIn = (...files: string[]): { file: string; data: unknown }[] =>
    files
      .filter((file) => existsSync(resolve(folder, file)))
      .map((file) => ({ file, data: parseJsonc(readText(resolve(folder, file)).trim() || '{}', file) }));
  const setTo = (value: boolean, settings: ReturnType<typeof settingsIn>, ...key: string[]): string | undefined => {
    const found = settings.find(({ data }) => valueAt(data, ...key) !== undefined);
    return found && valueAt(found.data, ...key) === value ? `"${key.join('.')}": ${value} in ${found.file}` : undefined;
  };

  if (host === 'claude-code') {
    const own = join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json');
    return setTo(true, settingsIn('.claude/settings.local.json', SETUPS[host].file, own), 'disableAllHooks');
  }
  if (host !== 'gemini-cli') return undefined;
  const settings = settingsIn(SETUPS[host].file, join(env.GEMINI_CLI_HOME || home, SETUPS[host].file));
  const listing = settings.find(({ data }) => stringsAt(data, 'hooksConfig', 'disabled').includes(command));
  return listing ? `"hooksConfig.disabled" in ${listing.file}` : setTo(false, settings, 'hooksConfig', 'enabled');
}
