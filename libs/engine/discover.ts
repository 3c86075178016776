import type { Check } from '../core/check.ts';
import { couldNotRunFinding } from '../core/error.ts';
import type { Finding } from '../core/finding.ts';
import type { Kind } from '../core/kind.ts';
import type { Run } from '../core/result.ts';
import { withBaselineInputs, type ChecksWithNotes } from '../ratchet/inheritance.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import type { Workspace } from '../core/workspace.ts';
import { nestedConfigNotes, readConfig, settingsOf, type Config } from './config.ts';
import { KINDS, kindNamed } from './registry.ts';

export interface Plan extends Pick<Run, 'notApplicable' | 'notes'> {
  checks: Check[];
}

/** Stands in for the checks of a kind whose discovery failed, so that the failure cannot read as "nothing to do". */
export interface BrokenCheck extends Check {
  broken: Finding;
}

/** Finds the checks of the named kinds, or of all. Throws only for a bad `verigraph.json`. */
export async function discover(workspace: Workspace, kindNames?: readonly string[]): Promise<Plan> {
  const config = readConfig(workspace);
  const plans = await Promise.all(
    (kindNames?.map(kindNamed) ?? KINDS).map((kind) => discoverKind(workspace, config, kind)),
  );
  return {
    checks: plans.flatMap((plan) => plan.checks),
    notApplicable: plans.flatMap((plan) => plan.notApplicable),
    notes: [...plans.flatMap((plan) => plan.notes), ...nestedConfigNotes(workspace)],
  };
}

export function brokenCheck(kind: string, error: unknown): BrokenCheck {
  return {
    id: `${kind}:setup`,
    kind,
    description: `Say why the ${kind} checks could not be set up`,
    options: {},
    // Any change may be the one that broke it, so `nx affected` must always select it.
    inputs: { globs: ['**/*'] },
    always: true,
    broken: couldNotRunFinding(error),
  };
}

export function isBroken(check: Check): check is BrokenCheck {
  return 'broken' in check;
}

async function discoverKind(workspace: Workspace, config: Config, kind: Kind): Promise<Plan> {
  try {
    const { checks, notApplicable, notes = [] } = await kind.discover(workspace, settingsOf(config, kind));
    const completed = await withEngineInputs(workspace, kind, checks);
    return {
      checks: completed.checks,
      notApplicable:
        checks.length === 0 && !kind.isOptIn
          ? [{ kind: kind.name, reason: notApplicable ?? 'it found nothing to check' }]
          : [],
      notes: [...notes, ...completed.notes],
    };
  } catch (error) {
    return { checks: [brokenCheck(kind.name, error)], notApplicable: [], notes: [] };
  }
}

/** Adds the configuration and the baseline to the inputs of all the checks of one kind. */
export function withEngineInputs(workspace: Workspace, kind: Kind, checks: readonly Check[]): Promise<ChecksWithNotes> {
  return withBaselineInputs(workspace, kind, checks.map(withConfigInput));
}

function withConfigInput(check: Check): Check {
  return { ...check, inputs: { ...check.inputs, files: [...(check.inputs.files ?? []), CONFIG_FILE] } };
}
