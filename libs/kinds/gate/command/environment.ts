import { delimiter, posix } from 'node:path';
import { withoutCacheCredentials } from '../../../core/secrets.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import { isUntrusted, type SandboxMode } from '../../../runtime/sandbox/mode.ts';
import type { ProjectPlan } from '../plan.ts';

/** What tools need to find themselves. */
const HARMLESS =
  /^(?:PATH|HOME|USER|LANG|LC_ALL|TMPDIR|CI|VIRTUAL_ENV|GOROOT|GOPATH|VERIGRAPH_UNTRUSTED|\w+_(?:HOME|ROOT))$/;

/**
 * A test command inherits the caller's variables, as it would in a shell, except for the cache's tokens. An untrusted
 * one gets no secrets at all.
 */
export function commandEnvironment(workspace: Workspace, project: ProjectPlan, mode: SandboxMode): Environment {
  const env = withoutCacheCredentials(workspace.env, project.env);
  const inherited = Object.entries(env).filter(([name]) => !isUntrusted(env) || HARMLESS.test(name));
  const programs = [...new Set([project.folder, '.'])].map((folder) => posix.join(folder, 'node_modules/.bin'));
  return {
    // With this set, `node --test` takes itself for another run's child and writes no report.
    ...Object.fromEntries(inherited.filter(([name]) => name !== 'NODE_TEST_CONTEXT')),
    // As under npx and Nx, so that the verdict does not depend on how verigraph was started.
    ...(env.PATH && { PATH: [...programs.map((folder) => workspace.absolute(folder)), env.PATH].join(delimiter) }),
    // Nx's daemon watches the project itself, not the copy.
    ...(mode !== 'off' && { NX_DAEMON: 'false' }),
  };
}
