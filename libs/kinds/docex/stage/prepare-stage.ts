import { mkdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import { isUntrusted, type SandboxMode } from '../../../runtime/sandbox/mode.ts';
import { privateView } from '../../../runtime/sandbox/private-view.ts';
import type { Unavailable, View } from '../../../runtime/sandbox/sandbox.ts';
import { realPath } from '../../../repo/files/disk.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import type { Example } from '../document/read-document.ts';
import { compilerPath } from '../execute/typescript.ts';
import type { Needs } from '../settings.ts';
import { copyFiles, inputFilesOf, outputFilesOf } from './declared-files.ts';
import { exampleEnvironment, hostPath, type Places } from './environment.ts';
import { installationIn, mirror, type Installation } from './installed-packages.ts';
import { virtualEnvironmentOf, writeEditableRedirect } from './python.ts';

/** Where a document's examples run. */
export interface Stage extends Places, Pick<CheckContext, 'owner' | 'runFolder' | 'signal'> {
  env: Environment;
  isolated: boolean;
  /** Why `auto` runs without a sandbox. */
  fallback?: Unavailable;
  installations: readonly Installation[];
  isolate(argv: readonly string[]): readonly string[];
}

export function prepareStage(
  examples: readonly Example[],
  needs: Needs,
  configured: SandboxMode,
  context: CheckContext,
): Stage {
  const { workspace, owner, runFolder, signal } = context;
  refuseUntrustedNeeds(workspace.env, needs);
  const { sandbox, fallback } = chooseSandbox(configured, workspace.env, 'docex.sandbox');
  const scratch = context.scratch();
  const [control = '', work = '', home = '', temporary = ''] = ['docex', 'work', 'home', 'tmp'].map((name) => {
    mkdirSync(join(scratch, name));
    return join(scratch, name);
  });
  const places = { scratch, control, work, home, temporary, virtualEnvironment: virtualEnvironmentOf(workspace) };

  const files = declaredFiles(context, needs);
  copyFiles(workspace, files, work);
  const packageFolders = files.filter((path) => path.endsWith('/package.json')).map(posix.dirname);
  const installations = ['.', ...packageFolders].flatMap((folder) => {
    const installation = installationIn(workspace, folder);
    // The root's packages go one folder up, where Node finds them and `ls` does not.
    if (installation) mirror(installation, join(folder === '.' ? scratch : join(work, folder), 'node_modules'), work);
    return installation ?? [];
  });

  const mayUsePython =
    places.virtualEnvironment !== undefined ||
    files.length > 0 ||
    examples.some(({ language, fence }) => language.family === 'python' || /py|pip/.test(fence.code));
  if (mayUsePython) writeEditableRedirect(control, realPath(workspace.root) ?? workspace.root, work);
  const programFolders = hostPath(workspace, mayUsePython);
  const interpreters = new Set(examples.flatMap(({ language }) => language.command[0] ?? []));
  const isTypeScript = examples.some(({ language }) => language.family === 'ts');
  const compiler = isTypeScript ? [compilerPath().replace(/(?<=\/node_modules)\/.*/s, '')] : [];
  const pythonHome = places.virtualEnvironment ? [places.virtualEnvironment] : [];
  const view = (): View => {
    const shared = privateView(workspace, {
      network: needs.network,
      programFolders: [...pythonHome.map((folder) => join(folder, 'bin')), ...programFolders],
      programs: [...interpreters],
      packages: [...pythonHome, ...installations.map(({ path }) => path), ...compiler],
    });
    // The scripts and FIFOs in `control` are also used from outside, so an example must not be able to swap them.
    return { ...shared, cwd: work, readOnly: [...shared.readOnly, control], writable: [{ source: scratch }] };
  };
  return {
    ...places,
    owner,
    runFolder,
    signal,
    env: exampleEnvironment(workspace, places, programFolders, needs.env),
    isolated: sandbox !== undefined,
    fallback,
    installations,
    isolate: (argv) => sandbox?.confine(view(), argv) ?? argv,
  };
}

function refuseUntrustedNeeds(env: Environment, needs: Needs): void {
  const request = needs.network ? 'the network' : needs.env.length > 0 && `variables (${needs.env.join(', ')})`;
  if (request && isUntrusted(env)) {
    throw new VerigraphError(`The document asks for ${request}, which VERIGRAPH_UNTRUSTED refuses.`, {
      advice: 'Check this document in a trusted run.',
    });
  }
}

function declaredFiles({ workspace, dependencies }: CheckContext, { inputs }: Needs): string[] {
  const outputs = dependencies.flatMap((dependency) => outputFilesOf(workspace, dependency));
  return [...new Set([...inputFilesOf(workspace, inputs), ...outputs, ...manifestsOf(workspace, outputs)])];
}

/** A workspace package's build cannot be imported by name without its package.json. */
function manifestsOf(workspace: Workspace, outputs: readonly string[]): string[] {
  if (outputs.length === 0) return [];
  return [...(installationIn(workspace, '.')?.linked.values() ?? [])]
    .filter((folder) => folder === '.' || outputs.some((path) => path.startsWith(`${folder}/`)))
    .map((folder) => posix.join(folder, 'package.json'))
    .filter((path) => workspace.isFile(path));
}
