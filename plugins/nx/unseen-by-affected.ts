import { lstatSync } from 'node:fs';
import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { withoutSandboxVariables } from '../../libs/runtime/sandbox/mode.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { hasDependencies } from './nx-inputs.ts';

/** Tells the checks whose result can change with no change in git: by a variable, the date, an ignored file or a link. */
export function unseenByAffected(workspace: Workspace): (check: Check) => boolean {
  const listed = new Set(workspace.files);
  const verdicts = new Map<string, boolean>();

  const isUnseenFile = (path: string, mayBeBuilt: boolean): boolean =>
    memoised(verdicts, `${mayBeBuilt} file ${path}`, () =>
      listed.has(path)
        ? lstatSync(workspace.absolute(path), { throwIfNoEntry: false })?.isSymbolicLink() === true
        : !mayBeBuilt && workspace.isFile(path),
    );

  const isUnseenPattern = (pattern: string, negations: string[], mayBeBuilt: boolean): boolean =>
    memoised(verdicts, JSON.stringify([mayBeBuilt, pattern, negations]), () => {
      const matches = workspace.matchOnDisk([pattern, ...negations]);
      return matches.length === 0 ? !mayBeBuilt : matches.some((path) => isUnseenFile(path, mayBeBuilt));
    });

  return (check) => {
    const { files = [], diskGlobs = [], date = false } = check.inputs;
    // `affected` follows what a dependency builds through that dependency's own inputs.
    const mayBeBuilt = hasDependencies(check) || check.always === true;
    const negations = diskGlobs.filter((pattern) => pattern.startsWith('!'));
    return (
      date ||
      readsVariables(check) ||
      files.some((path) => isUnseenFile(path, mayBeBuilt)) ||
      diskGlobs.some((pattern) => !pattern.startsWith('!') && isUnseenPattern(pattern, negations, mayBeBuilt))
    );
  };
}

export function readsVariables({ inputs: { env = [] } }: Check): boolean {
  return withoutSandboxVariables(env).length > 0;
}
