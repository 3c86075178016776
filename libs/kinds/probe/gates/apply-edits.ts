import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCodeOf, messageOf } from '../../../core/error.ts';
import { encode, readDecoded } from '../../../repo/files/read.ts';
import type { Edit } from './planting.ts';

/** The fault is not in the copy, so a run of the gate would say nothing. */
export class NotPlanted extends Error {}

/** Makes the edits in `copy`, and proves each by reading it back. Gives a test of whether they have changed since. */
export function applyEdits(copy: string, edits: readonly Edit[]): () => boolean {
  const expected = edits.map((edit) => {
    try {
      return { path: join(copy, edit.path), bytes: apply(join(copy, edit.path), edit) };
    } catch (error) {
      throw new NotPlanted(`${edit.path} could not be planted (${errorCodeOf(error) ?? messageOf(error)}).`);
    }
  });
  const hasChanged = (): boolean =>
    expected.some(({ path, bytes }) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return bytes ? !stats?.isFile() || !bytes.equals(readFileSync(path)) : stats !== undefined;
    });
  if (hasChanged()) throw new NotPlanted('The planted files did not read back as they were written.');
  return hasChanged;
}

function apply(path: string, edit: Edit): Buffer | undefined {
  let existing = path;
  while (!existsSync(existing)) existing = dirname(existing);
  if (realpathSync(existing) !== existing) throw new Error('a link is in the way');
  if (edit.action === 'remove') return void rmSync(path);
  const before = edit.action === 'append' ? readDecoded(path, { name: edit.path }) : undefined;
  const bytes = before ? encode({ ...before, text: before.text + edit.text }) : Buffer.from(edit.text);
  mkdirSync(dirname(path), { recursive: true });
  // Removed first, so that a read-only file is no obstacle.
  if (edit.action !== 'create') rmSync(path);
  writeFileSync(path, bytes, { flag: 'wx' });
  return bytes;
}
