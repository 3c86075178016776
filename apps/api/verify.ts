import type { Check } from '../../libs/core/check.ts';
import type { Run } from '../../libs/core/result.ts';
import { adoptionNotes } from '../../libs/engine/adoption-notes.ts';
import { discover } from '../../libs/engine/discover.ts';
import { KINDS } from '../../libs/engine/registry.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { storedRun } from '../../libs/engine/stored-run.ts';
import { openWorkspace, type RootOptions, type RunOptions } from './run-options.ts';

export interface VerifyOptions extends RunOptions {
  /** Run only these kinds of check. */
  kinds?: readonly string[];
}

/** Runs every check that applies, without Nx, and stores the results. */
export async function verify(options: VerifyOptions = {}): Promise<Run> {
  const workspace = openWorkspace(options);
  const { checks, notApplicable, notes } = await discover(workspace, options.kinds).catch(async (error: unknown) => {
    for (const kind of KINDS) if (options.kinds?.includes(kind.name) ?? true) await kind.withdraw?.(workspace);
    throw error;
  });
  const wanted = checks.filter((check) => !check.onRequest);
  const leftOut = checks.filter((check) => check.onRequest).map((check) => check.id);
  const results = await runChecks(workspace, wanted, options);
  return {
    root: workspace.root,
    results,
    notRun: [],
    notApplicable,
    notes: [
      ...notes,
      ...(leftOut.length > 0 ? [`These run only on request: ${leftOut.join(', ')}.`] : []),
      ...adoptionNotes(workspace, results),
    ],
  };
}

/** The checks that apply, with their declared inputs. Runs none of them. */
export async function listChecks(options: RootOptions = {}): Promise<Check[]> {
  return (await discover(openWorkspace(options))).checks;
}

/** The stored results that match today's inputs, whether Nx, a cache or the command made them. */
export async function storedResults(options: RootOptions = {}): Promise<Run> {
  return storedRun(openWorkspace(options));
}
