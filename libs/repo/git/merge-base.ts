import { VerigraphError } from '../../core/error.ts';
import { git, splitOnNul } from './git.ts';
import { decode, normaliseLineEnds } from '../files/read.ts';

/** The commit where HEAD left `base`. */
export function mergeBase(root: string, base: string): string {
  const { ok, stdout } = git(root, ['merge-base', '--end-of-options', base, 'HEAD']);
  if (ok) return stdout.toString().trim();
  const shallow = git(root, ['rev-parse', '--is-shallow-repository']);
  if (!shallow.ok) throw new VerigraphError(`git cannot read this repository: ${shallow.stderr}`);
  const isShallow = shallow.stdout.toString().trim() === 'true';
  throw new VerigraphError(
    `No merge base of "${base}" and HEAD was found${isShallow ? ' in this shallow clone' : ''}.`,
    {
      advice: isShallow
        ? 'Fetch the history and the base branch: `git fetch --unshallow`, or `fetch-depth: 0` in GitHub Actions.'
        : 'Check the name, and fetch the branch: in CI it is often known only as origin/<branch>.',
    },
  );
}

/** The text of the files at or under `path` in a commit, by path. Only the `wanted` ones are read. */
export function filesAt(
  root: string,
  commit: string,
  path: string,
  wanted: (path: string) => boolean,
): Map<string, string> {
  const blobs = splitOnNul(ask(root, ['ls-tree', '-r', '-z', commit, '--', path]))
    .map((record) => ({ id: record.split(/[ \t]/, 3)[2], path: record.slice(record.indexOf('\t') + 1) }))
    .filter((blob) => wanted(blob.path));
  const contents = ask(root, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  const files = new Map<string, string>();
  let offset = 0;
  for (const blob of blobs) {
    // "<id> blob <size>\n<bytes>\n"
    const start = contents.indexOf('\n', offset) + 1;
    const size = Number(contents.toString('latin1', offset, start).split(' ')[2]);
    if (Number.isNaN(size))
      throw new VerigraphError(`git lacks this file as it was in ${commit}.`, { file: blob.path });
    files.set(blob.path, normaliseLineEnds(decode(contents.subarray(start, start + size), blob.path).text));
    offset = start + size + 1;
  }
  return files;
}

function ask(root: string, args: string[], input?: string): Buffer {
  const { ok, stdout, stderr } = git(root, args, input);
  if (ok) return stdout;
  throw new VerigraphError(`git ${args[0]} failed: ${stderr}`);
}
