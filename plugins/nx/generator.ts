import type { Tree } from '@nx/devkit';
import { FolderWorkspace } from '../../libs/repo/files/folder-workspace.ts';
import { setupChanges } from '../../libs/setup/changes.ts';
import { documentsWithPackageReadmes } from '../../libs/setup/package-readmes.ts';

/** What `nx add verigraph` runs. */
export default function init(tree: Tree): void {
  const documents = documentsWithPackageReadmes(new FolderWorkspace(tree.root));
  const changes = setupChanges((path) => tree.read(path, 'utf-8') ?? undefined, { documents });
  for (const { path, text } of changes) tree.write(path, text);
}
