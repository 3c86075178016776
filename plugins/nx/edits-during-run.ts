import { statSync } from 'node:fs';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { VerigraphError, couldNotRunFinding } from '../../libs/core/error.ts';
import { isClean, type Result } from '../../libs/core/result.ts';
import { couldNotRun } from '../../libs/engine/execute-check.ts';
import { git, splitOnNul } from '../../libs/repo/git/git.ts';
import { hasDependencies } from './nx-inputs.ts';
import { isCached } from './plan.ts';
import type { NxRunContext } from './run-context.ts';
import { markUnreplayable } from './unreplayable.ts';
import { STARTED_VARIABLE, sharedVariable } from './variables.ts';

const ADVICE =
  'Run it again. If a task writes the file, list it among the outputs of that task, or ignore it in git, ' +
  'or take it out of the inputs.';

/**
 * Nx stores a pass under the hash that it took before the check ran. The returned function withdraws a pass whose
 * inputs have changed since. Call this before the checks start.
 */
export function editGuard(context: NxRunContext, checks: readonly Check[]): (check: Check, result: Result) => Result {
  const { workspace, plan } = context;
  const started = Number(workspace.env[STARTED_VARIABLE] ?? Date.now());
  const matchesAtStart = new Map<string, string[]>();
  for (const check of checks) {
    const variable = sharedVariable(check);
    if (workspace.env[variable]) memoised(matchesAtStart, variable, () => context.patternMatches(check));
  }

  const isTouched = (path: string): boolean =>
    workspace.isFile(path) && Math.floor(statSync(workspace.absolute(path)).ctimeMs) > started;

  function editOf(check: Check): { file?: string } | undefined {
    const touched = context.withoutOutputs(check, (check.inputs.files ?? []).filter(isTouched));
    // An earlier task may write ignored files. That is no edit.
    const file = touched.find((path) => !hasDependencies(check) || context.isListed(path));
    return file ? { file } : editAmongMatches(check);
  }

  function editAmongMatches(check: Check): { file?: string } | undefined {
    const variable = sharedVariable(check);
    const matches = matchesAtStart.get(variable);
    const [digestAtStart = ''] = workspace.env[variable]?.split(' ') ?? [];
    // Contents are compared, since a build that runs alongside may write a source file again, unchanged.
    if (!matches || context.changeableDigest(check, matches) === digestAtStart) return undefined;
    const changed = matches.filter((path) => isTouched(path) || !workspace.isFile(path));
    if (!check.writesInWorkingTree) return { file: changed[0] };
    // An untracked file is most likely the command's own log. No other clone has it, so only this one could replay.
    const tracked = new Set(splitOnNul(git(workspace.root, ['ls-files', '-z']).stdout));
    const file = changed.find((path) => tracked.has(path));
    if (file) return { file };
    markUnreplayable(workspace, digestAtStart);
    return undefined;
  }

  return (check, result) => {
    const edit = isClean(result) && isCached(plan, check) ? editOf(check) : undefined;
    if (!edit) return result;
    const message = `An input of ${check.id} changed during the run, so its pass cannot be cached.`;
    return couldNotRun(check, couldNotRunFinding(new VerigraphError(message, { ...edit, advice: ADVICE })));
  };
}
