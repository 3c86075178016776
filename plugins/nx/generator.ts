import type { Tree } from '@nx/devkit';
import { setupChanges } from '../../libs/setup/changes.ts';

/** What `nx add verigraph` runs. */
export default function init(tree: Tree): void {
  const changes = setupChanges((path) => tree.read(path, 'utf-8') ?? undefined);
  for (const { path, text } of changes) tree.write(path, text);
}
