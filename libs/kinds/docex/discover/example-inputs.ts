import { posix } from 'node:path';
import type { Inputs } from '../../../core/check.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import { SANDBOX_VARIABLES } from '../../../runtime/sandbox/mode.ts';
import { readDocument, type Document, type Example } from '../document/read-document.ts';
import { installationIn } from '../folder/installed-packages.ts';
import { isCompiled } from '../languages.ts';
import type { DocumentSettings } from '../settings.ts';
import type { CompilerSettings } from './compiler-settings.ts';
import { importsIn } from './imports.ts';
import type { UsedPackage } from './used-packages.ts';

/** What discovery learns from a document's code. It is part of the check, and so of its hash. */
export interface Inferred {
  /** False when the document is only type-checked. */
  runsExamples: boolean;
  packages: UsedPackage[];
  /** From the tsconfig.json nearest to the document. */
  compiler?: CompilerSettings;
}

const SHELL_BUILTINS = new Set(
  `. : [ alias break cd command continue declare echo eval exec exit export false getopts kill local printf pwd read
  readonly return set shift source test trap true type ulimit umask unset wait`.split(/\s+/),
);
/** A call such as `execSync('git status')` or `subprocess.run(["git", …])`, with its first word. */
const STARTED_PROGRAM =
  /(?:\b(?:exec|spawn|execFile|execa)(?:Sync)?|\bsubprocess\.\w+|\bos\.(?:system|popen)|\bPopen|\$)(?:\(\s*\[?\s*["'`]|`)([\w.+-]+)/g;

/** Everything that a document's examples read. Nothing when it runs no code, or when it cannot be read. */
export async function inputsOfExamples(
  workspace: Workspace,
  text: string,
  settings: DocumentSettings,
): Promise<{ inputs: Inputs; inferred: Inferred } | undefined> {
  const document = await readDocument(text, settings).catch((error: unknown) => {
    // A mistake in one document must fail that document alone, which its run sees to.
    if (!(error instanceof VerigraphError)) throw error;
  });
  const isTypeChecked = document?.staticChecks.some(({ label }) => label === 'typechecks') ?? false;
  if (!document || (document.examples.length === 0 && !isTypeChecked)) return undefined;
  const { examples, needs } = document;
  const programs = [...new Set(examples.flatMap(programsOf))];
  const imports = importsOf(document);
  const isTypeScript = isTypeChecked || examples.some(({ language }) => isCompiled(language));
  const compiler =
    isTypeScript || imports.length > 0
      ? (await import('./compiler-settings.ts')).compilerSettingsFor(workspace, posix.dirname(settings.file))
      : undefined;
  const packages =
    imports.length > 0 || programs.length > 0
      ? (await import('./used-packages.ts')).usedPackages(workspace, { imports, programs, compiler, needs })
      : [];
  const linked = needs.dependsOn.length > 0 ? [...(installationIn(workspace, '.')?.linked.values() ?? [])] : [];
  const compilers = [compiler, ...packages.map((used) => used.compiler)];
  const files = [
    settings.file,
    ...linked.map((folder) => posix.join(folder, 'package.json')),
    ...compilers.flatMap((each) => each?.files ?? []),
  ];
  return {
    inferred: { runsExamples: examples.length > 0, packages, ...(compiler && { compiler }) },
    inputs: {
      files: [...new Set(files)],
      ...(packages.length > 0 && {
        globs: packages.flatMap(({ globs }) => globs),
        exclude: packages.flatMap(({ exclude }) => exclude),
        dependsOnIfPresent: packages.flatMap(({ build }) => build?.target ?? []),
      }),
      diskGlobs: [...needs.inputs, ...packages.flatMap(({ build }) => (build?.isDeclared ? [] : (build?.paths ?? [])))],
      env: [...needs.env, ...SANDBOX_VARIABLES],
      tools: [
        ...new Set(['node', ...examples.flatMap(({ language }) => language.command[0] ?? []), ...programs, 'bwrap']),
      ].filter((program) => /^[\w][\w.+-]*$/.test(program)),
      dependsOn: needs.dependsOn,
    },
  };
}

/** A fence sees the imports of earlier fences, even of those that do not run, so theirs count too. */
function importsOf({ examples, fences, files, staticChecks }: Document): string[] {
  const usesNode = staticChecks.length > 0 || examples.some(({ language }) => language.family === 'node');
  const used = [...examples, ...files, ...staticChecks];
  const lastLine = Math.max(...used.map(({ fence }) => fence.line));
  const earlier = usesNode ? fences.filter(({ fence }) => fence.line < lastLine) : [];
  return [...new Set([...used, ...earlier].flatMap(({ fence }) => importsIn(fence.code)))];
}

/** The programs that an example starts by name. */
function programsOf({ language, fence, transcript }: Example): string[] {
  if (language.family !== 'shell') return [...fence.code.matchAll(STARTED_PROGRAM)].flatMap(([, name]) => name ?? []);
  const { commands, functions } = readShell(transcript?.map(({ command }) => command).join('\n') ?? fence.code);
  return commands
    .flatMap(({ typed, words, wrappers }) => [typed[0], ...wrappers.map((wrapper) => wrapper.split(' ')[0]), words[0]])
    .filter((name) => name !== undefined)
    .filter((name) => !SHELL_BUILTINS.has(name) && !functions.includes(name));
}
