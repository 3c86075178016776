import type { Acceptance } from '../../libs/engine/baseline/accept.ts';
import type { Adoption } from '../../libs/engine/baseline/adopt.ts';
import type { BaselineReport } from '../../libs/engine/guard-baseline.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { CommitWorkspace } from '../../libs/repo/git/commit-workspace.ts';
import { mergeBase } from '../../libs/repo/git/merge-base.ts';
import { openWorkspace, type RootOptions } from './run-options.ts';
import type { VerifyOptions } from './verify.ts';

export type { BaselineReport };

type BaselineOptions = Omit<VerifyOptions, 'project'>;

export type AcceptOptions = BaselineOptions & Acceptance;
export type AdoptRulesOptions = Omit<BaselineOptions, 'kinds'> & Adoption;

export interface GuardOptions extends RootOptions {
  /** The branch or commit that the change will be merged into. */
  base: string;
  /** Let through, and list, the new entries that have a reason. */
  allowAccepted?: boolean;
}

/** Records today's debt. Refuses to overwrite a baseline. */
export async function initBaseline(options: Omit<BaselineOptions, 'kinds'> = {}): Promise<BaselineReport> {
  const engine = await import('../../libs/engine/baseline/init.ts');
  return engine.initBaseline(openWorkspace(options), options);
}

/** Drops the entries that are fixed, mends merge conflicts, converts an earlier format, and removes spent waivers. It never adds an entry. */
export async function tightenBaseline(options: BaselineOptions = {}): Promise<BaselineReport> {
  const engine = await import('../../libs/engine/baseline/tighten.ts');
  return engine.tightenBaseline(openWorkspace(options), options);
}

/** Adds the new findings to the baseline, each with the reason. */
export async function acceptDebt(options: AcceptOptions): Promise<BaselineReport> {
  const engine = await import('../../libs/engine/baseline/accept.ts');
  return engine.acceptDebt(openWorkspace(options), options);
}

/** Starts to ratchet the rules that the baseline does not list yet, and records today's debt under them. */
export async function adoptRules(options: AdoptRulesOptions = {}): Promise<BaselineReport> {
  const engine = await import('../../libs/engine/baseline/adopt.ts');
  return engine.adoptRules(openWorkspace(options), options);
}

/** Finds every way in which the baseline is looser than at the merge base. */
export async function guardBaseline(options: GuardOptions): Promise<BaselineReport> {
  const { compareWithBase } = await import('../../libs/engine/guard-baseline.ts');
  const workspace = openWorkspace(options);
  const atBase = new CommitWorkspace(workspace.root, mergeBase(workspace.root, options.base), { mayFetch: true });
  return compareWithBase(atBase, workspace, KINDS, options);
}
