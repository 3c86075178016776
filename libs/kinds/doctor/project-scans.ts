// In a monorepo each project's code is scanned by a check of its own, which Nx caches. The stages read those results,
// and scan for themselves only what no result covers.

import type { Check } from '../../core/check.ts';
import { groupBy, memoised } from '../../core/collections.ts';
import type { Workspace } from '../../core/workspace.ts';
import { EXTENSIONS } from '../../repo/code/languages.ts';
import { folderOf, nearest } from '../../repo/files/folders.ts';
import { projectsOf } from '../../repo/projects/projects.ts';
import { ROLE_INPUTS } from '../../repo/tests/file-roles.ts';
import { GIT_ATTRIBUTES } from '../../repo/tests/linguist-marks.ts';
import { codeFiles, type CodeFile } from './code/code-files.ts';
import { NEVER_READ } from './file-sets.ts';

export interface ScanOptions {
  /** The folder of the project to scan. It is empty for the code that lies outside every project. */
  scan: string;
}

const CODE = `**/*.{${Object.values(EXTENSIONS).flat().join(',')}}`;
/** Such a folder cannot be named in a glob that both Nx and we read, so the scan around it covers it. */
const GLOB_SYNTAX = /[*?()[\]{}!|,\\]/;

const known = new WeakMap<Workspace, Map<string, CodeFile[]>>();

/** None for a repository that is one project: its stages scan the code themselves. */
export function scanChecks(workspace: Workspace): Check<ScanOptions>[] {
  const folders = [...codeByProject(workspace).keys()].sort();
  if (folders.length < 2) return [];
  const names = new Map(projectsOf(workspace).map(({ folder, name }) => [folder === '.' ? '' : folder, name]));
  return folders.map((folder) => {
    const prefix = folder && `${folder}/`;
    const project = names.get(folder);
    const inner = folders.filter((other) => other !== folder && other.startsWith(prefix));
    return {
      id: folder ? `doctor:scan-${project}` : 'doctor:scan',
      kind: 'doctor',
      runsNothing: true,
      description: `Doctor: scan the code ${folder ? `of ${project}` : 'outside the other projects'}`,
      options: { scan: folder },
      inputs: {
        files: [GIT_ATTRIBUTES],
        globs: [CODE, ...ROLE_INPUTS.filter((glob) => glob !== GIT_ATTRIBUTES)].map((glob) => prefix + glob),
        exclude: [...NEVER_READ, ...inner.map((other) => `${other}/**/*`)],
      },
      ...(project && { project }),
    };
  });
}

/** The code that can be parsed, by the folder of the innermost project that holds it. */
export function codeByProject(workspace: Workspace): Map<string, CodeFile[]> {
  return memoised(known, workspace, () => {
    const folders = new Set(projectsOf(workspace).flatMap(({ folder }) => (GLOB_SYNTAX.test(folder) ? [] : folder)));
    const code = codeFiles(workspace, workspace.files).filter(({ language }) => language);
    return groupBy(
      code,
      ({ path }) => nearest(folderOf(path), (folder) => (folders.has(folder) ? folder : undefined)) ?? '',
    );
  });
}
