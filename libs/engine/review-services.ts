import { join } from 'node:path';
import { mkdtempSync } from 'node:fs';
import type { CheckContext, Kind } from '../core/kind.ts';
import { valueAt } from '../core/mapping.ts';
import type { Workspace } from '../core/workspace.ts';
import { checkedDocuments, checksFor, docex, examplesIn } from '../kinds/docex/index.ts';
import { gate, specsOf } from '../kinds/gate/index.ts';
import type { ExampleRun, OtherKinds } from '../kinds/review/index.ts';
import { FolderWorkspace } from '../repo/files/folder-workspace.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import { readJsonIfValid } from '../repo/packages/read-manifest.ts';
import { compareWithBase } from './guard-baseline.ts';
import { resolveWithoutNx } from './builds/without-nx.ts';
import { dependenciesOf } from './dependencies.ts';

/** The work of the other kinds that review needs. */
export function reviewServices(kinds: readonly Kind[]): OtherKinds {
  return {
    guard: async (base, head, changed) => (await compareWithBase(base, head, kinds, { changed })).findings,
    specsIn: (workspace) => specsOf(workspace, validSettings(workspace, gate)),
    checkedDocuments: (workspace) => checkedDocuments(workspace, validSettings(workspace, docex) ?? {}),
    examplesIn: (workspace, file) => examplesIn(workspace, validSettings(workspace, docex) ?? {}, file),
    runExamples,
  };
}

/** Invalid settings count as absent here, so that the change which repairs them can pass. `verify` reports them. */
function validSettings<Settings>(
  workspace: Workspace,
  kind: Pick<Kind<Settings>, 'name' | 'settings'>,
): Settings | undefined {
  return kind.settings.safeParse(valueAt(readJsonIfValid(workspace, CONFIG_FILE), kind.name)).data;
}

async function runExamples(folder: string, file: string, context: CheckContext): Promise<ExampleRun> {
  const workspace = new FolderWorkspace(folder, { env: context.workspace.env });
  const [check] = await checksFor(workspace, validSettings(workspace, docex) ?? {}, [file]);
  if (!check) return { failures: [], usesBuild: false };
  // The copy holds the working tree's builds, so it is there that they must be current.
  const dependencies = dependenciesOf(check, (name) => resolveWithoutNx(context.workspace, name, false));
  for (const { outdated } of dependencies) if (outdated) throw outdated;
  // docex shares what it prepares within a run, and the copy's files differ from one call to the next.
  const runFolder = mkdtempSync(join(context.scratch(), 'examples-'));
  const scratch = mkdtempSync(join(runFolder, 'document-'));
  const { findings } = await docex.run(check, {
    ...context,
    workspace,
    runFolder,
    scratch: () => scratch,
    dependencies,
  });
  return { failures: findings.filter(({ level }) => level === 'error'), usesBuild: dependencies.length > 0 };
}
