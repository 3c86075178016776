import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { CommitWorkspace } from '../../../repo/git/commit-workspace.ts';
import { repository } from '../../../test-support/folder.ts';
import { reviewWithoutRunning } from '../index.ts';

// The rules for specs, examples and baselines need the other kinds, and are tested in apps/e2e/review.
const NO_OTHER_KINDS = {
  guard: async () => [],
  specsIn: async () => [],
  checkedDocuments: async () => [],
  examplesIn: async () => [],
};

/** Applies `{ path: text }`, where `null` removes the file and `[old, new]` replaces a part of it. */
export function edit(repo, edits) {
  for (const [path, content] of Object.entries(edits)) {
    if (content === null) repo.remove(path);
    else if (!Array.isArray(content)) repo.write({ [path]: content });
    else if (repo.read(path).includes(content[0]))
      repo.write({ [path]: repo.read(path).replaceAll(content[0], () => content[1]) });
    else throw new Error(`${path} does not hold ${content[0]}`);
  }
  return repo;
}

export function staticFindings(files, edits) {
  const { root } = edit(repository(files), edits);
  return reviewWithoutRunning(new CommitWorkspace(root, 'HEAD'), new FolderWorkspace(root), NO_OTHER_KINDS);
}

/** Each finding as "level rule". */
export async function staticRules(files, edits) {
  return (await staticFindings(files, edits)).map(({ level, rule }) => `${level} ${rule}`);
}
