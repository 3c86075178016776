import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../../../core/package-files.ts';
import type { CompilerSettings } from '../discover/compiler-settings.ts';
import type { Inferred } from '../discover/example-inputs.ts';
import type { Document, Example } from '../document/read-document.ts';
import type { ExampleFolder } from '../folder/prepare-folder.ts';
import { RUNNER_SETTINGS, type CompileSettings, type RunnerSettings } from '../runners/runner-settings.ts';
import { pythonPlan, pythonScripts } from '../scripts/python.ts';
import type { ExampleScript } from '../scripts/script.ts';
import { shellScript } from '../scripts/shell.ts';
import type { Step } from './supervisor-script.ts';

export interface ExampleStep extends Step {
  script: ExampleScript;
}

/** Our files in `dist`, with the names that they get in the control folder. */
const RUNNER_FILES = {
  node: { 'docex-node-runner.cjs': 'node-runner.cjs', 'docex-node-hooks.mjs': 'node-hooks.mjs' },
  python: { 'docex-python-runner.py': 'python-runner.py' },
};

/** Writes each example's script, and the runners that they need, into the control folder. */
export async function prepareSteps(
  document: Document,
  examples: readonly Example[],
  folder: ExampleFolder,
  inferred: Inferred | undefined,
  token: string,
): Promise<ExampleStep[]> {
  const { control, scratch } = folder;
  const nodeScripts = examples.some(({ language }) => language.family === 'node')
    ? await (await import('../scripts/javascript.ts')).javaScriptScripts(document, inferred?.compiler?.options)
    : [];
  const scripts = new Map([...nodeScripts, ...pythonScripts(document)].map((script) => [script.example, script]));
  const steps = examples.map((example, id): ExampleStep => {
    const { language, fence, isSetup } = example;
    const fifo = join(control, String(id));
    const script =
      language.family === 'shell'
        ? shellScript(
            example,
            { fifo, statusFile: join(scratch, `pipe-${id}`), token },
            document.needs.session ?? false,
          )
        : (scripts.get(example) ?? { example, source: fence.code, extension: language.extension });
    // The file is named for the fence's line, which then shows in stack traces.
    const file = join(control, `docex-${isSetup ? `setup-${id}` : fence.line}.${script.extension}`);
    writeFileSync(file, script.source);
    const { family } = language;
    const needsRunner = script.needsRunner || script.isShared || (family === 'node' && folder.compiler !== undefined);
    const runner = needsRunner ? join(control, family === 'node' ? 'node-runner.cjs' : 'python-runner.py') : undefined;
    const channel = script.isShared ? join(control, family) : undefined;
    return { id, script, language, file, fifo, runner, channel, owner: `${folder.owner}/${id}` };
  });
  writeRunners(
    steps.filter(({ runner }) => runner),
    folder,
    inferred,
    token,
  );
  return steps;
}

function writeRunners(
  steps: readonly ExampleStep[],
  folder: ExampleFolder,
  inferred: Inferred | undefined,
  token: string,
): void {
  if (steps.length === 0) return;
  const blocks = steps.map(({ id, file, fifo, channel, language, script }) => {
    const isLast = steps.findLast((other) => other.channel === channel)?.id === id;
    return [id, { file, fifo, isLast, ...(language.family === 'python' && { plan: pythonPlan(script) }) }] as const;
  });
  const settings: RunnerSettings = {
    token,
    blocks: Object.fromEntries(blocks),
    compile: compileSettings(folder, inferred),
  };
  writeFileSync(join(folder.control, RUNNER_SETTINGS), JSON.stringify(settings));
  for (const family of new Set(steps.map(({ language }) => (language.family === 'node' ? 'node' : 'python')))) {
    for (const [built, name] of Object.entries(RUNNER_FILES[family])) {
      copyFileSync(packageFile('dist', built), join(folder.control, name));
    }
  }
}

function compileSettings(
  { compiler, placeOf }: ExampleFolder,
  inferred: Inferred | undefined,
): CompileSettings | undefined {
  if (!compiler) return undefined;
  const settingsFor = (folder: string, own?: CompilerSettings): CompileSettings['folders'][number] => {
    const paths = Object.entries({ ...inferred?.compiler?.paths, ...own?.paths });
    return {
      folder,
      options: own?.options ?? {},
      paths: Object.fromEntries(paths.map(([alias, targets]) => [alias, targets.map(placeOf)])),
    };
  };
  const packages = (inferred?.packages ?? []).toSorted((a, b) => a.folder.length - b.folder.length);
  const own = packages.flatMap((used) =>
    used.compiler ? settingsFor(join(placeOf(used.folder), '/'), used.compiler) : [],
  );
  return { esbuild: compiler, folders: [settingsFor('/', inferred?.compiler), ...own] };
}
