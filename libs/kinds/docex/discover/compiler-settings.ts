import { posix } from 'node:path';
import { entriesAt, isMapping, stringsAt, valueAt, type Fields } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
import { TsconfigResolver } from '../../../repo/settings/tsconfig-resolver.ts';
import { perWorkspace } from '../folder/per-workspace.ts';

/** A tsconfig.json, merged with those that it extends. */
export interface CompilerSettings {
  /** The repository's files that it was read from. */
  files: string[];
  /** Its `compilerOptions`, less those that hold paths. */
  options: Fields;
  /** Its `paths`, from the repository's root. */
  paths: Record<string, string[]>;
}

const NAMES = ['tsconfig.json', 'tsconfig.base.json', 'jsconfig.json'];
const HOLDS_A_PATH = /^(?:paths|baseUrl|typeRoots|plugins)$|(?:Dirs?|File|Root)$/;

/** The settings of the nearest tsconfig.json at or above a folder. */
export const compilerSettingsFor = perWorkspace(
  (workspace: Workspace, folder: string): CompilerSettings | undefined => {
    if (leavesRoot(folder)) return undefined;
    const file = NAMES.map((name) => posix.join(folder, name)).find((path) => workspace.isFile(path));
    if (!file) return folder === '.' ? undefined : compilerSettingsFor(workspace, posix.dirname(folder));
    const files = withBases(workspace, file);
    const layers = files.map((each) => ({
      file: each,
      options: valueAt(readJsonIfValid(workspace, each), 'compilerOptions'),
    }));
    const merged = Object.assign(
      {},
      ...layers
        .map(({ options }) => options)
        .filter(isMapping)
        .reverse(),
    ) as Fields;
    // A path starts from the file that declares it, unless it names the folder of the file that extends it.
    const resolved = (path: string, from: string): string =>
      path.startsWith('${configDir}') ? posix.join(folder, path.slice('${configDir}'.length)) : posix.join(from, path);
    const folderWith = (key: string): string =>
      posix.dirname(layers.find(({ options }) => valueAt(options, key))?.file ?? file);
    const [baseUrl] = stringsAt(merged, 'baseUrl');
    const base = baseUrl === undefined ? folderWith('paths') : resolved(baseUrl, folderWith('baseUrl'));
    const paths = entriesAt(merged, 'paths').map(([alias, targets]): [string, string[]] => [
      alias,
      stringsAt(targets)
        .map((target) => resolved(target, base))
        .filter((target) => !leavesRoot(target)),
    ]);
    const options = Object.fromEntries(Object.entries(merged).filter(([name]) => !HOLDS_A_PATH.test(name)));
    return {
      files: files.filter((each) => !each.includes('node_modules/')),
      options,
      paths: Object.fromEntries(paths),
    };
  },
);

const resolverOf = perWorkspace(
  (workspace: Workspace) => new TsconfigResolver(workspace, workspace.match(['**/package.json'])),
);

/** The file and those that it extends, the strongest first. A base that is not installed or generated yet is left out. */
function withBases(workspace: Workspace, file: string, seen = new Set<string>()): string[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const bases = resolverOf(workspace)
    .basesOf(file)
    .flatMap(({ path }) => path ?? []);
  return [file, ...bases.reverse().flatMap((base) => withBases(workspace, base, seen))];
}
