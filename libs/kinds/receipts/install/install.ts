import { existsSync, lstatSync, readdirSync, rmSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { MEGABYTE, encode, readDecoded, type Decoded } from '../../../repo/files/read.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import type { HookHost } from '../turn.ts';
import { hookCommand, isPortable } from './hook-command.ts';
import { SETUPS } from './hosts.ts';
import { PLUGIN_MARK, openCodePlugin } from './opencode-plugin.ts';
import { SettingsFile } from './settings-file.ts';

export interface Installation {
  folder: string;
  host: HookHost;
  /** Claude Code's personal settings, which are not committed. */
  local?: boolean;
}

export interface Installed {
  file: string;
  changed: boolean;
  notes: string[];
}

/** Adds the hook to a host's settings, or brings the one that is there up to date. */
export function installHook(installation: Installation, strict: boolean): Installed {
  const { folder, host } = installation;
  const { note } = SETUPS[host];
  const { file, saved } = openSettings(installation);
  const notes = note ? [note] : [];
  if (!isPortable(folder, host))
    notes.push('The hook names a path on this machine. To share it, add verigraph to the project and run this again.');

  const command = hookCommand(folder, host, strict);
  let text = openCodePlugin(command);
  if (host !== 'opencode') {
    const settings = new SettingsFile(saved.text, file, host);
    settings.install(command);
    if (settings.commands.some((command) => command.includes('getreceipts')))
      notes.push(`${file} also runs getreceipts, which this hook replaces: remove it there.`);
    text = settings.text;
  }
  if (text !== saved.text) writeAtomic(join(folder, file), encode({ ...saved, text }));
  return { file, changed: text !== saved.text, notes };
}

/** Takes the hook out again, and with it a file or a folder that held nothing else. */
export function removeHook(installation: Installation): Installed {
  const { folder, host } = installation;
  const { file, saved } = openSettings(installation);
  const settings = host === 'opencode' ? undefined : new SettingsFile(saved.text, file, host);
  if (!(settings ? settings.ours : saved.text)) return { file, changed: false, notes: [] };
  settings?.remove();
  // Deleting a link would leave the hook in the file behind it.
  const isLink = (path: string): boolean => lstatSync(join(folder, path)).isSymbolicLink();
  if (settings && (!settings.isEmpty || isLink(file)))
    writeAtomic(join(folder, file), encode({ ...saved, text: settings.text }));
  else {
    rmSync(join(folder, file));
    for (
      let parent = dirname(file);
      parent !== '.' && !isLink(parent) && readdirSync(join(folder, parent)).length === 0;
      parent = dirname(parent)
    )
      rmdirSync(join(folder, parent));
  }
  return { file, changed: true, notes: [] };
}

function settingsFileOf({ host, local }: Installation): string {
  if (local && host !== 'claude-code')
    throw new VerigraphError(`${SETUPS[host].title} has no personal project settings: leave out --local.`);
  return local ? '.claude/settings.local.json' : SETUPS[host].file;
}

export function openSettings(installation: Installation): { file: string; saved: Decoded } {
  const file = settingsFileOf(installation);
  const path = join(installation.folder, file);
  const saved: Decoded = existsSync(path)
    ? readDecoded(path, { name: file, maxBytes: MEGABYTE })
    : { text: '', encoding: 'utf-8' };
  if (installation.host === 'opencode' && saved.text !== '' && !saved.text.startsWith(PLUGIN_MARK))
    throw new VerigraphError('This file was not written by verigraph.', {
      file,
      advice: 'Nothing was changed. Move it away first.',
    });
  return { file, saved };
}
