import { parseTsconfig } from 'get-tsconfig';
import { posix } from 'node:path';
import { isMapping, stringsAt, valueAt, type Fields } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import { readJsonIfValid } from '../../../repo/packages/read-manifest.ts';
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
    const merged = mergedOptions(workspace, file, files);
    // Without a baseUrl, `paths` start from the file that declares them.
    const declaring =
      files.find((each) => valueAt(readJsonIfValid(workspace, each), 'compilerOptions', 'paths')) ?? file;
    const [baseUrl] = stringsAt(merged, 'baseUrl');
    const base = baseUrl === undefined ? posix.dirname(declaring) : posix.join(folder, baseUrl);
    const paths = Object.keys(Object(merged.paths) as object).map((alias): [string, string[]] => [
      alias,
      stringsAt(merged, 'paths', alias)
        .map((target) => posix.join(base, target))
        .filter((target) => !leavesRoot(target)),
    ]);
    const options = Object.fromEntries(Object.entries(merged).filter(([name]) => !HOLDS_A_PATH.test(name)));
    return { files, options, paths: Object.fromEntries(paths) };
  },
);

/** The file and the repository's files that it extends, the strongest first. */
function withBases(workspace: Workspace, file: string): string[] {
  const files = new Set([file]);
  for (const each of files) {
    for (const name of stringsAt(readJsonIfValid(workspace, each), 'extends').reverse()) {
      const path = posix.join(posix.dirname(each), name.endsWith('.json') ? name : `${name}.json`);
      if (name.startsWith('.') && !leavesRoot(path)) files.add(path);
    }
  }
  return [...files];
}

function mergedOptions(workspace: Workspace, file: string, files: readonly string[]): Fields {
  try {
    return { ...parseTsconfig(workspace.absolute(file)).compilerOptions };
  } catch {
    // It extends a file that is not installed or not generated yet. The files that are there still apply.
    const layers = files.map((each) => valueAt(readJsonIfValid(workspace, each), 'compilerOptions'));
    return Object.assign({}, ...layers.filter(isMapping).reverse()) as Fields;
  }
}
