import { git } from './git.ts';

/** The path from the top of the git repository to the project, with a final slash. Empty at the top, and outside git. */
export function subfolderOf(root: string): string {
  return git(root, ['rev-parse', '--show-prefix']).stdout.toString().replace(/\n$/, '');
}
