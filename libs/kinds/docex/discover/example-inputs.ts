import { posix } from 'node:path';
import type { Inputs } from '../../../core/check.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { SANDBOX_VARIABLES } from '../../../runtime/sandbox/mode.ts';
import { installationIn } from '../folder/installed-packages.ts';
import type { DocumentSettings } from '../settings.ts';
import type { CompilerSettings } from './compiler-settings.ts';
import { remembered } from './remembered.ts';
import type { UsedPackage } from './used-packages.ts';

/** What discovery learns from a document's code. It is part of the check, and so of its hash. */
export interface Inferred {
  /** False when the document is only type-checked. */
  runsExamples: boolean;
  packages: UsedPackage[];
  /** From the tsconfig.json nearest to the document. */
  compiler?: CompilerSettings;
}

/** Everything that a document's examples read. Nothing when it runs no code, or when it cannot be read. */
export async function inputsOfExamples(
  workspace: Workspace,
  text: string,
  settings: DocumentSettings,
): Promise<{ inputs: Inputs; inferred: Inferred } | undefined> {
  const usage = await remembered(workspace, ['usage', text, settings], async () =>
    (await import('./example-usage.ts')).usageOf(text, settings),
  );
  if (!usage) return undefined;
  const { runsExamples, isTypeScript, needs, imports, interpreters, programs } = usage;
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
    inferred: { runsExamples, packages, ...(compiler && { compiler }) },
    inputs: {
      files: [...new Set(files)],
      ...(packages.length > 0 && {
        globs: packages.flatMap(({ globs }) => globs),
        exclude: packages.flatMap(({ exclude }) => exclude),
        dependsOnIfPresent: packages.flatMap(({ build }) => build?.target ?? []),
      }),
      diskGlobs: [...needs.inputs, ...packages.flatMap(({ build }) => (build?.isDeclared ? [] : (build?.paths ?? [])))],
      env: [...needs.env, ...SANDBOX_VARIABLES],
      tools: [...new Set(['node', ...interpreters, ...programs, 'bwrap'])].filter((program) =>
        /^[\w][\w.+-]*$/.test(program),
      ),
      dependsOn: needs.dependsOn,
    },
  };
}
