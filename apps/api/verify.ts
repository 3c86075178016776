import type { Check } from '../../libs/core/check.ts';
import type { Run } from '../../libs/core/result.ts';
import { adoptionNotes } from '../../libs/engine/adoption-notes.ts';
import type { HashedInput } from '../../libs/engine/describe-inputs.ts';
import { discover } from '../../libs/engine/discover.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { openWorkspace, type RootOptions, type RunOptions } from './run-options.ts';

export interface VerifyOptions extends RunOptions {
  /** Run only these kinds of check. */
  kinds?: readonly string[];
  /** Judge only this project, or this folder, against the whole repository's baseline. */
  project?: string;
}

/** Runs every check that applies, without Nx, and stores the results. */
export async function verify(options: VerifyOptions = {}): Promise<Run> {
  const workspace = openWorkspace(options);
  const { checks, notApplicable, notes } = await discover(workspace, options.kinds).catch(async (error: unknown) => {
    for (const kind of KINDS) if (options.kinds?.includes(kind.name) ?? true) await kind.withdraw?.(workspace);
    throw error;
  });
  const wanted = checks.filter((check) => !check.onRequest);
  const scope =
    options.project === undefined
      ? undefined
      : (await import('../../libs/engine/project-scope.ts')).scopeToProject(workspace, options.project, wanted);
  const leftOut = checks.filter((check) => check.onRequest).map((check) => check.id);
  const all = await runChecks(workspace, scope?.checks ?? wanted, options);
  const results = scope?.narrow(all) ?? all;
  return {
    root: workspace.root,
    results,
    notRun: [],
    notApplicable,
    notes: [
      ...notes,
      ...(scope?.notes ?? []),
      ...(leftOut.length > 0 ? [`These run only on request: ${leftOut.join(', ')}.`] : []),
      ...adoptionNotes(workspace, results),
    ],
  };
}

/** The checks that apply, with their declared inputs. Runs none of them. */
export async function listChecks(options: RootOptions = {}): Promise<Check[]> {
  return (await discover(openWorkspace(options))).checks;
}

/** What the hash of one check is made of, with no secret in it. */
export async function listInputs(options: RootOptions & { check: string }): Promise<HashedInput[]> {
  const { describeInputs } = await import('../../libs/engine/describe-inputs.ts');
  return describeInputs(openWorkspace(options), options.check);
}

/** The stored results that match today's inputs, whether Nx, a cache or the command made them. */
export async function storedResults(options: RootOptions = {}): Promise<Run> {
  const { storedRun } = await import('../../libs/engine/stored-run.ts');
  return storedRun(openWorkspace(options));
}
