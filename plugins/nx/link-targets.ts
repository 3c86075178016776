import { readlinkSync } from 'node:fs';
import { posix } from 'node:path';
import type { Inputs } from '../../libs/core/check.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { matcher } from '../../libs/repo/files/matcher.ts';
import { relativePath } from '../../libs/repo/files/paths.ts';
import { pathMatcher, splitNegations } from '../../libs/repo/files/patterns.ts';
import { git, splitOnNul } from '../../libs/repo/git/git.ts';

/**
 * Git shows a change to a link's target under the target's name, so `nx affected` needs that among the inputs. The
 * returned function gives the files and folders that the tracked links among some inputs lead to.
 */
export function linkTargetsIn(workspace: Workspace): (inputs: Inputs) => string[] {
  const links = trackedLinks(workspace);
  if (links.length === 0) return () => [];

  return ({ files = [], globs = [], exclude, diskGlobs = [] }) => {
    const isMatched = matcher(globs, exclude);
    const isOnDisk = diskGlobs.length > 0 ? pathMatcher(diskGlobs) : (): boolean => false;
    const named = [...files, ...splitNegations(diskGlobs).include];
    const reached = new Set(links.filter(({ path }) => isMatched(path) || isOnDisk(path)).map(({ target }) => target));
    const follow = (input: string, isTarget: boolean): void => {
      for (const { path, target } of links) {
        if (`${input}/`.startsWith(`${path}/`)) reached.add(target + input.slice(path.length));
        else if (isTarget && path.startsWith(`${input}/`)) reached.add(target);
      }
    };
    for (const input of named) follow(input, false);
    // A target may be a link too, or a folder that holds links. The limit on length ends a loop of links.
    for (const target of reached) if (target.length < 1024) follow(target, true);
    return [...reached].sort();
  };
}

function trackedLinks(workspace: Workspace): { path: string; target: string }[] {
  return splitOnNul(git(workspace.root, ['ls-files', '--stage', '-z']).stdout)
    .filter((record) => record.startsWith('120000'))
    .flatMap((record) => {
      const path = record.slice(record.indexOf('\t') + 1);
      try {
        const text = readlinkSync(workspace.absolute(path));
        const target = posix.isAbsolute(text) ? text : posix.join(posix.dirname(path), text);
        return { path, target: relativePath(workspace.root, target) || '.' };
      } catch {
        // It was deleted, or it is checked out as a plain file.
        return [];
      }
    });
}
