import type { Environment } from '../../core/workspace.ts';

// Git sets these for its hooks, to describe the command that is in progress. They are wrong for a git command that
// starts in another folder, and they would lead a command in a copy of the repository back to the real one.
const HOOK_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|\w+_PATHSPECS)$/;

/** The environment as it would be outside a git hook, so that git finds the repository from the current folder. */
export function withoutHookVariables(env: Environment): Environment {
  if (!Object.keys(env).some((name) => HOOK_VARIABLE.test(name))) return env;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !HOOK_VARIABLE.test(name)));
}
