import * as z from 'zod';
import { VerigraphError } from '../../core/error.ts';
import { stringsAt, valueAt } from '../../core/mapping.ts';
import type { Workspace } from '../../core/workspace.ts';
import { CONFIG_FILE } from '../../repo/files/paths.ts';
import { readJsonIfValid } from '../../repo/packages/read-manifest.ts';
import { commandsRunBy } from '../../repo/tasks/follow.ts';
import { usualTestCommand } from '../../repo/tasks/usual-commands.ts';
import { SANDBOX_MODES, type SandboxMode } from '../../runtime/sandbox/mode.ts';
import { reviewSettings, type ReviewSettings } from './settings.ts';

export interface TestCommand {
  script: string;
  /** Where it comes from, for the middle of a sentence. */
  source: string;
}

/** What the merge base says about how to review. The change's own configuration has no say. */
export interface BaseSettings {
  levels: NonNullable<ReviewSettings['levels']>;
  command(): TestCommand | undefined;
  sandbox: SandboxMode;
  timeoutSeconds: number;
}

const DEFAULT_TIMEOUT_SECONDS = 1800;

/** A part of the base's configuration that is invalid counts as absent, so that the change which repairs it can pass. */
export function baseSettings(base: Workspace): BaseSettings {
  const config = readJsonIfValid(base, CONFIG_FILE);
  const logos = valueAt(readJsonIfValid(base, 'logos/logos.config.json'), 'verify');
  const review = reviewSettings.safeParse(valueAt(config, 'review')).data ?? {};
  const [gateCommand] = [
    ...stringsAt(config, 'gate', 'command'),
    ...stringsAt(logos, 'pre_run_command'),
    ...stringsAt(logos, 'test_command'),
  ].filter(Boolean);
  const [mode = 'off'] = [...stringsAt(config, 'gate', 'sandbox'), ...stringsAt(logos, 'sandbox_mode')].filter(Boolean);
  const sandbox = SANDBOX_MODES.find((known) => known === mode.toLowerCase());
  if (!sandbox)
    throw new VerigraphError(`At the merge base, the gate's sandbox mode is "${mode}".`, {
      advice: 'Use off, auto or always.',
    });
  return {
    levels: review.levels ?? {},
    sandbox,
    timeoutSeconds:
      review.timeoutSeconds ??
      z
        .number()
        .positive()
        .safeParse(valueAt(config, 'gate', 'timeoutSeconds')).data ??
      DEFAULT_TIMEOUT_SECONDS,
    command() {
      if (review.command) return { script: review.command, source: "the base's review.command" };
      if (gateCommand) return { script: gateCommand, source: "the base's gate.command" };
      const usual = usualTestCommand(base);
      return usual === undefined ? undefined : { script: usual, source: "the repository's usual test command" };
    },
  };
}

/** The programs on PATH that the workspace's test command starts. */
export function programsOfTests(workspace: Workspace): string[] {
  const commands = commandsRunBy(workspace, baseSettings(workspace).command()?.script ?? '');
  return [...new Set(commands.flatMap(({ typed }) => typed.slice(0, 1)))].filter((word) => /^[\w.+-]+$/.test(word));
}
