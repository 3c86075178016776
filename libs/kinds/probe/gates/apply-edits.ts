import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCodeOf, messageOf } from '../../../core/error.ts';
import { encode, readDecoded } from '../../../repo/files/read.ts';
import type { RepositoryCopy } from '../../../runtime/copies/repository-copy.ts';
import type { Edit } from './planting.ts';

/** The fault is not in the copy, so a run of the gate would say nothing. */
export class NotPlanted extends Error {}

/** Makes the edits in `copy`, and proves each by reading it back. The function it returns lists those changed since. */
export function applyEdits(copy: RepositoryCopy, edits: readonly Edit[]): () => string[] {
  const expected = edits.map((edit) => {
    try {
      return { path: edit.path, bytes: apply(copy, edit) };
    } catch (error) {
      throw new NotPlanted(`${edit.path} could not be planted (${errorCodeOf(error) ?? messageOf(error)}).`);
    }
  });
  const changed = (): string[] =>
    expected.filter(({ path, bytes }) => !holds(join(copy.folder, path), bytes)).map(({ path }) => path);
  if (changed().length > 0) throw new NotPlanted('The planted files did not read back as they were written.');
  return changed;
}

/** With no bytes, whether the file is absent. */
function holds(path: string, bytes: Buffer | undefined): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return bytes ? stats?.isFile() === true && bytes.equals(readFileSync(path)) : stats === undefined;
}

function apply(copy: RepositoryCopy, edit: Edit): Buffer | undefined {
  const path = join(copy.folder, edit.path);
  if (edit.action === 'remove') return void copy.remove(edit.path);
  if (edit.action === 'create' && existsSync(path)) throw new Error('it exists already');
  const before = edit.action === 'append' ? readDecoded(path, { name: edit.path }) : undefined;
  const bytes = before ? encode({ ...before, text: before.text + edit.text }) : Buffer.from(edit.text);
  copy.write(edit.path, bytes);
  return bytes;
}
