import { posix } from 'node:path';
import type { Workspace } from '../core/workspace.ts';
import { projectsOf } from '../repo/projects/projects.ts';

const README = /^readme\.mdx?$/i;

/**
 * The `docex.files` of a new configuration in a monorepo: the usual documents, and each package's README. It is empty
 * where the default covers them all. Every entry matches a file, because one that matches nothing is an error.
 */
export function documentsWithPackageReadmes(workspace: Workspace): string[] {
  const folders = new Set(projectsOf(workspace).map(({ folder }) => folder));
  const readmes = workspace.files.filter((path) => README.test(posix.basename(path)));
  const ofPackages = readmes.filter((path) => path.includes('/') && folders.has(posix.dirname(path)));
  if (ofPackages.length === 0) return [];
  const entries = ofPackages.map((path) => {
    // A pattern also covers the packages that are added later.
    const parent = posix.dirname(posix.dirname(path));
    const pattern = `${parent}/*/${posix.basename(path)}`;
    const matches = workspace.match([pattern]);
    return parent !== '.' && matches.includes(path) && matches.every((it) => ofPackages.includes(it)) ? pattern : path;
  });
  const docs = ['docs/**/*.{md,mdx}'].filter((pattern) => workspace.match([pattern]).length > 0);
  return [...new Set([...readmes.filter((path) => !path.includes('/')), ...docs, ...entries])];
}
