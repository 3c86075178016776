import { posix, relative, resolve, sep } from 'node:path';
import type { Workspace } from '../core/workspace.ts';
import { git } from '../repo/git/git.ts';
import { subfolderOf } from '../repo/git/subfolder.ts';
import { shellQuote } from '../repo/shell/quote.ts';
import { TARBALL_FOLDER, localPathOf, ownTarballs } from './own-tarball.ts';
import { repositoryFacts, type RepositoryFacts } from './repository-facts.ts';

/** What would make the workflow fail on GitHub, although every command works on this machine. */
export function workflowNotes(workspace: Workspace): string[] {
  const facts = repositoryFacts(workspace);
  return [...installNotes(workspace, facts), ...testNotes(facts)];
}

function installNotes(workspace: Workspace, { verigraph, dependency }: RepositoryFacts): string[] {
  if (verigraph === 'absent')
    return [
      `The workflow has no verigraph to install yet. Commit its tarball in ${TARBALL_FOLDER}/, or set the repository variable VERIGRAPH_PACKAGE to a tarball or git URL. GitHub gives no variables to a fork's pull request.`,
    ];
  if (verigraph === 'tarball') {
    const tarballs = ownTarballs(workspace);
    return tarballs.length > 1
      ? [`${TARBALL_FOLDER}/ holds more than one tarball of verigraph. Keep only the one that CI should install.`]
      : tarballs.flatMap((path) => ignoredNotes(workspace, path));
  }
  const written = dependency && localPathOf(dependency);
  if (!written) return [];
  const path = relative(workspace.root, resolve(workspace.root, written)).replaceAll(sep, '/');
  if (posix.join(subfolderOf(workspace.root), path).split('/')[0] !== '..') return ignoredNotes(workspace, path);
  return [
    `CI cannot install verigraph from ${written}, which is outside the repository. Copy the tarball into ${TARBALL_FOLDER}/, install it from there, and commit it.`,
  ];
}

function ignoredNotes({ root }: Workspace, path: string): string[] {
  // Git does not call a file ignored once it is tracked.
  return git(root, ['check-ignore', '--quiet', '--', path]).ok
    ? [`CI installs verigraph from ${path}, which git ignores. Run \`git add --force ${shellQuote(path)}\`.`]
    : [];
}

// The first pull request seldom touches a test, so it passes, and the lack shows only in a later one.
function testNotes({ otherEcosystems }: RepositoryFacts): string[] {
  if (otherEcosystems.length === 0) return [];
  return [
    `\`review\` runs your tests in CI. Add what they need (${otherEcosystems.join(', ')}) to the workflow's Install step.`,
  ];
}
