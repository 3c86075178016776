import type { Check } from '../../libs/core/check.ts';
import { memoised } from '../../libs/core/collections.ts';
import { VERSION_FILES_GLOB } from '../../libs/engine/machine-inputs.ts';
import { matcher } from '../../libs/repo/files/matcher.ts';
import { leavesRoot } from '../../libs/repo/files/paths.ts';
import { git, splitOnNul } from '../../libs/repo/git/git.ts';
import { withoutSandboxVariables } from '../../libs/runtime/sandbox/mode.ts';
import { hasDependencies, type InputContext } from './nx-inputs.ts';
import type { NxPlan } from './plan.ts';

export const ALWAYS_TAG = 'verigraph:always';
/** Like our own sandbox variables, this says how commands are run. It is no input that a user declared. */
const GATE_SANDBOX_VARIABLE = 'OPENLOGOS_SANDBOX_WRITE_PROTECTION';

/**
 * The returned function names an input of a check for which `nx affected` never selects it: a variable, the date, or
 * a path that is ignored. A check inherits those of the checks that it comes after.
 */
export function unselectableInputs(plan: NxPlan, context: InputContext): (check: Check) => string | undefined {
  const { workspace, linkTargetsOf } = context;
  const listed = new Set(workspace.files);
  const hidden = new Set(hiddenFromAffected(context));
  const answers = new Map<string, string | undefined>();

  // `nx affected` follows a built file through the inputs of its build.
  const isUnseen = (path: string, mayBeBuilt: boolean): boolean =>
    listed.has(path) ? hidden.has(path) : !mayBeBuilt && workspace.isFile(path);

  const unseenMatch = (pattern: string, negations: string[], mayBeBuilt: boolean): string | undefined =>
    memoised(answers, JSON.stringify([pattern, negations, mayBeBuilt]), () => {
      const matches = workspace.matchOnDisk([pattern, ...negations]);
      if (matches.length === 0) return mayBeBuilt ? undefined : pattern;
      return matches.find((path) => isUnseen(path, mayBeBuilt) && !isBehindLink(path));
    });

  // Most patterns start with a folder that holds no hidden file, and those need not be compiled.
  const hiddenMatch = (patterns: string[], excluded?: string[]): string | undefined =>
    memoised(answers, JSON.stringify([patterns, excluded]), () => {
      const starts = patterns.map((pattern) => pattern.replace(/[\\*?[{(!+@].*/, ''));
      const candidates = [...hidden].filter((path) => starts.some((start) => path.startsWith(start)));
      return candidates.length > 0 ? candidates.find(matcher(patterns, excluded)) : undefined;
    });

  const isBehindLink = (path: string): boolean => linkTargetsOf({ files: [path] }).length > 0;

  function unseenPath(check: Check): string | undefined {
    const { files = [], globs = [], exclude, diskGlobs = [], tools } = check.inputs;
    const mayBeBuilt = hasDependencies(check) || check.always === true;
    const negations = diskGlobs.filter((pattern) => pattern.startsWith('!'));
    const linked = linkTargetsOf(check.inputs);
    const onDisk = [...diskGlobs.filter((pattern) => !pattern.startsWith('!')), ...linked];
    return (
      files.find((path) => isUnseen(path, mayBeBuilt) && !isBehindLink(path)) ??
      linked.find(leavesRoot) ??
      hiddenMatch(globs, exclude) ??
      hiddenMatch(tools ? [VERSION_FILES_GLOB] : []) ??
      onDisk.map((pattern) => unseenMatch(pattern, negations, mayBeBuilt)).find(Boolean)
    );
  }

  function unselectable(check: Check): string | undefined {
    return memoised(answers, check.id, () => {
      const [variable] = variablesReadBy(plan, check);
      if (variable) return `the variable ${variable}`;
      if (check.inputs.date) return 'the date';
      const path = unseenPath(check);
      return path ? `the ignored path ${path}` : plan.checksBefore(check).map(unselectable).find(Boolean);
    });
  }
  return unselectable;
}

/** The user's variables that a check reads, itself or through the checks that it comes after. */
export function variablesReadBy(plan: NxPlan, check: Check): string[] {
  const inherited = plan.checksBefore(check).flatMap((before) => variablesReadBy(plan, before));
  const own = withoutSandboxVariables(check.inputs.env ?? []).filter((name) => name !== GATE_SANDBOX_VARIABLE);
  return [...own, ...inherited];
}

/** Nx drops a changed file that the root's .gitignore or .nxignore matches, even when git tracks it. */
function hiddenFromAffected({ workspace }: InputContext): string[] {
  const rules = ['.gitignore', '.nxignore'].filter((name) => workspace.isFile(name));
  if (rules.length === 0) return [];
  const flags = rules.map((name) => `--exclude-from=${workspace.absolute(name)}`);
  return splitOnNul(git(workspace.root, ['ls-files', '-z', '--cached', '--ignored', ...flags]).stdout);
}
