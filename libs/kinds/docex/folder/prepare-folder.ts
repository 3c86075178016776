import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import { stringsAt } from '../../../core/mapping.ts';
import type { Environment, Workspace } from '../../../core/workspace.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { isWithin } from '../../../repo/files/paths.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import { isUntrusted } from '../../../runtime/sandbox/mode.ts';
import { privateView } from '../../../runtime/sandbox/private-view.ts';
import type { Unavailable, View } from '../../../runtime/sandbox/sandbox.ts';
import type { Options } from '../discover/checks.ts';
import type { UsedPackage } from '../discover/used-packages.ts';
import type { Document } from '../document/read-document.ts';
import { isCompiled } from '../languages.ts';
import type { Needs } from '../settings.ts';
import { copyFiles, inputFilesOf, outputFilesOf } from './declared-files.ts';
import { exampleEnvironment, hostPath, writeNodePreload, type Places } from './environment.ts';
import { installationIn, type Installation } from './installed-packages.ts';
import { linkPackages } from './link-packages.ts';
import { NamedPackages } from './named-packages.ts';
import { PackageCopies } from './package-copies.ts';
import { virtualEnvironmentOf, writeEditableRedirect } from './python.ts';
import { makeStandInEnvironment } from './stand-in-environment.ts';

/** Where a document's examples run, and what they find there. */
export interface ExampleFolder extends Places, Pick<CheckContext, 'owner' | 'signal'> {
  env: Environment;
  isolated: boolean;
  /** Why `auto` runs without a sandbox. */
  fallback?: Unavailable;
  installations: readonly Installation[];
  /** The entry file of esbuild. Absent when no example can meet TypeScript or JSX. */
  compiler?: string;
  /** Where the examples see a path of the repository. */
  placeOf(path: string): string;
  /** The command line that runs `argv` in the sandbox, if there is one. */
  confine(argv: readonly string[]): readonly string[];
}

const NEEDS_COMPILING = /(?<!\.d)\.(?:[cm]?ts|[jt]sx)\b/;

export async function prepareFolder(
  document: Document,
  options: Options,
  context: CheckContext,
): Promise<ExampleFolder> {
  const { workspace, owner, signal } = context;
  const { needs, examples } = document;
  refuseUntrustedNeeds(workspace.env, needs);
  const { sandbox, fallback } = chooseSandbox(options.sandbox, workspace.env, 'docex.sandbox');
  const scratch = context.scratch();
  const [control = '', work = '', home = '', temporary = ''] = ['docex', 'work', 'home', 'tmp'].map((name) => {
    mkdirSync(join(scratch, name));
    return join(scratch, name);
  });
  const places = { scratch, control, work, home, temporary };
  writeNodePreload(control);

  const used = options.inferred?.packages ?? [];
  const { files, placeOf } = copyRepositoryFiles(context, needs, used, places);
  const typeChecked = document.staticChecks.filter(({ label }) => label === 'typechecks');
  const code = [...examples, ...document.files, ...typeChecked].map(({ fence }) => fence.code).join('\n');
  const interpreters = [...new Set(examples.flatMap(({ language }) => language.command[0] ?? []))];
  const mentioned = [code, ...interpreters, ...impliedPackages(document, options)].join('\n');
  const named = new NamedPackages(workspace, mentioned, files);
  const links = {
    file: options.file,
    scratch,
    used,
    packageFolders: files.filter((path) => path.endsWith('/package.json')).map(posix.dirname),
    placeOf,
    named,
    copies: sandbox ? undefined : new PackageCopies(workspace, join(scratch, 'installed'), placeOf, named),
  };
  const installations = linkPackages(workspace, links);
  if (workspace.isFile('.pnp.cjs')) (await import('./plug-and-play.ts')).unpackYarnPackages(workspace, links);

  const realEnvironment = virtualEnvironmentOf(workspace);
  const virtualEnvironment =
    realEnvironment && !sandbox ? makeStandInEnvironment(realEnvironment, join(scratch, 'venv')) : realEnvironment;
  const mayUsePython = realEnvironment !== undefined || files.length > 0 || /py|pip/.test(mentioned);
  if (mayUsePython) writeEditableRedirect(control, realPath(workspace.root) ?? workspace.root, work, realEnvironment);
  const programFolders = hostPath(workspace, mayUsePython);
  const mayCompile =
    examples.some(({ language }) => isCompiled(language)) ||
    used.some(({ names }) => names.length === 0) ||
    [code, ...files, ...document.files.map(({ path }) => path)].some((text) => NEEDS_COMPILING.test(text));
  const compiler = mayCompile ? createRequire(import.meta.url).resolve('esbuild') : undefined;

  const view = (): View => {
    const pythonHome = virtualEnvironment ? [virtualEnvironment] : [];
    const compilerHome = compiler ? [compiler.replace(/(?<=\/node_modules)\/.*/s, '')] : [];
    const shared = privateView(workspace, {
      network: needs.network ?? false,
      programFolders: [...pythonHome.map((folder) => join(folder, 'bin')), ...programFolders],
      programs: interpreters,
      packages: [...pythonHome, ...installations.map(({ path }) => path), ...compilerHome],
    });
    // The scripts and FIFOs in `control` are also used from outside, so an example must not be able to swap them.
    return { ...shared, cwd: work, readOnly: [...shared.readOnly, control], writable: [{ source: scratch }] };
  };
  return {
    ...places,
    owner,
    signal,
    env: exampleEnvironment(workspace, places, virtualEnvironment, programFolders, needs.env),
    isolated: sandbox !== undefined,
    fallback,
    installations,
    compiler,
    placeOf,
    confine: (argv) => sandbox?.confine(view(), argv) ?? argv,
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

/** The declared files go into the examples' folder. Packages that were only inferred go beside it, out of their way. */
function copyRepositoryFiles(
  context: CheckContext,
  needs: Needs,
  used: readonly UsedPackage[],
  { scratch, work }: Places,
): { files: string[]; placeOf(path: string): string } {
  const { workspace, dependencies } = context;
  const outputs = dependencies
    .filter(({ target }) => needs.dependsOn.includes(target))
    .flatMap((dependency) => outputFilesOf(workspace, dependency));
  const declared = [
    ...new Set([...inputFilesOf(workspace, needs.inputs), ...outputs, ...manifestsOf(workspace, outputs)]),
  ];
  const inferred = [...new Set(used.flatMap((each) => filesOfPackage(context, each)))];
  // A package that is declared too must have one copy, since an example may edit it and then import it.
  const isShared = used.some(({ folder }) => declared.some((path) => isWithin(folder, path)));
  const beside = isShared ? work : join(scratch, 'repository');
  copyFiles(workspace, declared, work);
  copyFiles(workspace, isShared ? inferred.filter((path) => !declared.includes(path)) : inferred, beside);
  const isInferred = (path: string): boolean => used.some(({ folder }) => folder === '.' || isWithin(folder, path));
  return { files: [...declared, ...inferred], placeOf: (path) => join(isInferred(path) ? beside : work, path) };
}

function filesOfPackage(
  { workspace, dependencies }: CheckContext,
  { names, globs, exclude, build }: UsedPackage,
): string[] {
  const sources = workspace.match(globs, exclude).filter((path) => workspace.isFile(path));
  if (!build) return sources;
  const built = workspace.matchOnDisk(build.paths);
  const dependency = dependencies.find(({ target }) => target === build.target);
  const outputs = workspace.matchOnDisk(dependency?.outputs ?? []);
  if (built.length + outputs.length > 0) return [...sources, ...built, ...outputs];
  const command = workspace.isFile('nx.json') && build.target ? `: nx run ${build.target}` : '.';
  throw new VerigraphError(
    `The examples use the package "${names[0]}", which is not built (${build.paths.join(', ')}).`,
    {
      advice: `Build it first${command}`,
    },
  );
}

/** A workspace package's build cannot be imported by name without its package.json. */
function manifestsOf(workspace: Workspace, outputs: readonly string[]): string[] {
  if (outputs.length === 0) return [];
  return [...(installationIn(workspace, '.')?.linked.values() ?? [])]
    .filter((folder) => folder === '.' || outputs.some((path) => path.startsWith(`${folder}/`)))
    .map((folder) => posix.join(folder, 'package.json'))
    .filter((path) => workspace.isFile(path));
}

/** The installed packages that the examples use without naming them. */
function impliedPackages({ examples, staticChecks, fences }: Document, { inferred }: Options): string[] {
  const hasJsx = examples.some(({ language }) => language.extension.endsWith('sx'));
  return [
    ...(staticChecks.some(({ label }) => label === 'typechecks')
      ? ['typescript', ...stringsAt(inferred?.compiler?.options, 'types')]
      : []),
    ...(hasJsx ? [String(inferred?.compiler?.options.jsxImportSource ?? 'react')] : []),
    // A fence sees the imports of earlier fences, even of those that do not run.
    ...fences.flatMap(({ fence }) => fence.code.match(/\bfrom ["'].*/g) ?? []),
  ];
}
