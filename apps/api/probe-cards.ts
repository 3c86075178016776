import type { ContractLint } from '../../libs/kinds/probe/cards/lint-contract.ts';
import type { YamlLint } from '../../libs/kinds/probe/cards/lint-yaml.ts';
import type { CardRun } from '../../libs/kinds/probe/cards/tally.ts';
import { openWorkspace, type RunOptions } from './run-options.ts';

export type { CardRun, ContractLint, YamlLint };

/** Paths are relative to the current folder. */
export interface ProbeCardsOptions extends Omit<RunOptions, 'onResult'> {
  /** The folder of cards. Default: the cards that ship with verigraph. */
  cards?: string;
  /** The folder that `toys/` in a card stands for. */
  toys?: string;
  /** A file or a shell command, tried in place of the cards' specimens. It is due to be sound. */
  subject?: string;
  /** Only these cards: file names, with or without the extension, or their start up to a hyphen. */
  only?: readonly string[];
  /** Only cards with this among their `applies_to`. */
  appliesTo?: string;
  /** New values for the cards' `vars`. */
  set?: Readonly<Record<string, string>>;
  /** Where scratch folders are made. Default: the system's temporary folder. */
  work?: string;
  /** How many times each card runs. Default 1. */
  repeat?: number;
}

/** Runs every specimen of the cards in a scratch folder of its own. */
export async function probeCards(options: ProbeCardsOptions): Promise<CardRun> {
  const [{ runCards }, { readConfig, settingsOf }, { probe }] = await Promise.all([
    import('../../libs/kinds/probe/cards/run-cards.ts'),
    import('../../libs/engine/config.ts'),
    import('../../libs/kinds/probe/kind.ts'),
  ]);
  const workspace = openWorkspace(options);
  return runCards(workspace, settingsOf(readConfig(workspace), probe)?.cardSandbox ?? 'always', options);
}

/** Parses each card in a folder as YAML. */
export async function lintCardYaml(options: { dir: string; strictEscapes?: boolean }): Promise<YamlLint> {
  const { lintYaml } = await import('../../libs/kinds/probe/cards/lint-yaml.ts');
  return lintYaml(options.dir, options.strictEscapes ?? false);
}

/** Checks each card in a folder against the schema and the contract's rules. Runs none of them. */
export async function lintCardContract(options: { cards: string; toys?: string }): Promise<ContractLint> {
  const { lintContract } = await import('../../libs/kinds/probe/cards/lint-contract.ts');
  return lintContract(options.cards, options.toys);
}
