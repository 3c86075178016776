import { VerigraphError } from '../../libs/core/error.ts';
import type { Finding } from '../../libs/core/finding.ts';
import type { BaselineReport } from '../../libs/engine/guard-baseline.ts';
import { openWorkspace, type RootOptions } from './run-options.ts';
import type { VerifyOptions } from './verify.ts';

export type { BaselineReport };

export interface AcceptOptions extends VerifyOptions {
  reason: string;
  /** Accept only findings of these rules. */
  rules?: readonly string[];
  /** Accept only findings in these files or folders, relative to the repository's root. */
  paths?: readonly string[];
}

export interface GuardOptions extends RootOptions {
  /** The branch or commit that the change will be merged into. */
  base: string;
  /** Let through, and list, the new entries that have a reason. */
  allowAccepted?: boolean;
}

const editing = (): Promise<typeof import('../../libs/engine/edit-baseline.ts')> =>
  import('../../libs/engine/edit-baseline.ts');

/** Records today's debt. Refuses to overwrite a baseline. */
export async function initBaseline(options: Omit<VerifyOptions, 'kinds'> = {}): Promise<BaselineReport> {
  return (await editing()).startBaseline(openWorkspace(options), options);
}

/** Drops the entries that are fixed, and mends merge conflicts. It never adds an entry. */
export async function tightenBaseline(options: VerifyOptions = {}): Promise<BaselineReport> {
  return (await editing()).tightenBaseline(openWorkspace(options), options);
}

/** Adds the new findings to the baseline, each with the reason. */
export async function acceptDebt(options: AcceptOptions): Promise<BaselineReport> {
  const { reason, rules, paths } = options;
  if (reason.trim() === '')
    throw new VerigraphError('The reason is empty.', { advice: 'Say why the debt is worth it.' });
  const workspace = openWorkspace(options);
  const { refuseMistypedChoice } = await import('../../libs/engine/debt-choice.ts');
  refuseMistypedChoice(workspace, options);
  const isChosen = ({ rule, file = '' }: Finding): boolean =>
    (rules?.includes(rule) ?? true) &&
    (paths?.some((path) => path === '' || `${file}/`.startsWith(`${path}/`)) ?? true);
  return (await editing()).acceptDebt(workspace, reason, isChosen, options);
}

/** Finds every way in which the baseline is looser than at the merge base. */
export async function guardBaseline(options: GuardOptions): Promise<BaselineReport> {
  const { guard } = await import('../../libs/engine/guard-baseline.ts');
  return guard(openWorkspace(options), options.base, options.allowAccepted ?? false);
}
