import { execaSync } from 'execa';
import { existsSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { findProgram } from '../../../runtime/process/find-program.ts';
import { isUntrusted } from '../../../runtime/sandbox/mode.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { perWorkspace } from './per-workspace.ts';

/** The active virtual environment, or else the repository's `.venv`. */
export const virtualEnvironmentOf = perWorkspace((workspace: Workspace): string | undefined => {
  const onPath = (workspace.env.PATH ?? '').split(delimiter).filter((folder) => isWithin(workspace.root, folder));
  return [workspace.env.VIRTUAL_ENV, ...onPath.map(dirname), '.venv']
    .flatMap((path) => (path ? [workspace.absolute(path)] : []))
    .find((path) => existsSync(join(path, 'pyvenv.cfg')));
});

/** The folder of the Python that a version manager's shim stands for. A shim needs the real home folder to choose. */
export function pythonBehindShim({ env, root }: Workspace): string | undefined {
  const shim = findProgram('python3', env.PATH);
  if (!shim || basename(dirname(shim)) !== 'shims' || isWithin(root, shim)) return undefined;
  // This runs outside the sandbox, so an untrusted repository has no say in the version.
  const cwd = isUntrusted(env) ? '/' : root;
  const answer = execaSync(shim, ['-I', '-S', '-c', 'import sys; print(sys.executable)'], {
    cwd,
    env,
    extendEnv: false,
    reject: false,
    timeout: 30_000,
  });
  return answer.exitCode === 0 ? dirname(answer.stdout.trim()) : undefined;
}

/** Python imports `sitecustomize` when it starts. This one points editable installs at the declared copies. */
export function writeEditableRedirect(folder: string, root: string, work: string, environment = ''): void {
  const source = `import os, site, sys

def redirect(root, work, environment):
    def moved(path):
        real = os.path.realpath(path) + os.sep
        installed = real.startswith(tuple(os.path.realpath(prefix) + os.sep for prefix in (sys.prefix, environment or sys.prefix)))
        return os.path.normpath(os.path.join(work, real[len(root):])) if real.startswith(root) and not installed else path

    sys.path[:] = [moved(path) if os.path.isabs(path) else path for path in sys.path]
    # Python skips a .pth entry whose folder the sandbox hides.
    for folder in filter(os.path.isdir, getattr(site, "getsitepackages", list)()):
        for name in sorted(name for name in os.listdir(folder) if name.endswith(".pth")):
            with open(os.path.join(folder, name), errors="replace") as lines:
                for path in filter(os.path.isabs, map(str.strip, lines)):
                    if moved(path) != path and moved(path) not in sys.path:
                        sys.path.append(moved(path))
    for name, finder in list(sys.modules.items()):
        if name.startswith("__editable__"):
            mapping = getattr(finder, "MAPPING", {})
            mapping.update({package: moved(path) for package, path in mapping.items()})
            for paths in getattr(finder, "NAMESPACES", {}).values():
                paths[:] = map(moved, paths)

redirect(${JSON.stringify(join(root, '/'))}, ${JSON.stringify(work)}, ${JSON.stringify(environment)})
`;
  writeFileSync(join(folder, 'sitecustomize.py'), source);
}
