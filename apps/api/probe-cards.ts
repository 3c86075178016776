import { readConfig, settingsOf } from '../../libs/engine/config.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { loadCardRun, probe } from '../../libs/kinds/probe/index.ts';
import type { CardRequest, CardRun, ContractLint, YamlLint } from '../../libs/kinds/probe/index.ts';
import { openWorkspace, type RunOptions } from './run-options.ts';

export { lintCardContract, lintCardYaml } from '../../libs/kinds/probe/index.ts';
export type { CardRun, ContractLint, YamlLint };

export interface ProbeCardsOptions extends Omit<RunOptions, 'onResult'>, CardRequest {
  /** Where scratch folders are made. Default: the system's temporary folder. */
  work?: string;
  /** How many times each card runs. Default 1. */
  repeat?: number;
}

/** Runs the cards as `verify` does, but stores no result and excuses no mismatch by the baseline. */
export async function probeCards(options: ProbeCardsOptions): Promise<CardRun> {
  const { jobs, signal, work: temporaryFolder, repeat = 1 } = options;
  const { requestedChecks, summariseCardRun } = await loadCardRun();
  const workspace = openWorkspace(options);
  const { cardSandbox } = settingsOf(readConfig(workspace), probe) ?? probe.settings.parse({});
  const checks = requestedChecks(workspace, cardSandbox, options);
  const how = { jobs, signal, temporaryFolder, workers: false, store: false, ratchet: false };
  const rounds = [];
  while (rounds.length < repeat) rounds.push(await runChecks(workspace, checks, how));
  return summariseCardRun(rounds);
}
