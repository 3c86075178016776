import { constants, copyFileSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { VerigraphError, briefCauseOf } from '../../../core/error.ts';
import type { Dependency } from '../../../core/kind.ts';
import { leavesRoot, relativePath } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';

/** The declared inputs that are on disk now. A pattern that finds nothing is a mistake, not an empty input. */
export function inputFilesOf(workspace: Workspace, patterns: readonly string[]): string[] {
  const exclusions = patterns.filter((pattern) => pattern.startsWith('!'));
  return patterns
    .filter((pattern) => !exclusions.includes(pattern))
    .flatMap((pattern) => {
      const files = workspace.matchOnDisk([pattern, ...exclusions]);
      if (files.length > 0) return files;
      throw new VerigraphError(`The declared input "${pattern}" matches no file.`, {
        advice: "Inputs are paths from the repository's root. If a build makes it, build first or use dependsOn.",
      });
    });
}

export function outputFilesOf(workspace: Workspace, { target, outputs }: Dependency): string[] {
  if (!outputs) {
    throw new VerigraphError(`The target "${target}" in dependsOn was not found.`, {
      advice: 'Check its name. A target that an Nx plugin infers is seen only when Nx runs the check.',
    });
  }
  const files = workspace.matchOnDisk(outputs);
  if (files.length > 0 || outputs.length === 0) return files;
  throw new VerigraphError(`The target "${target}" has not made its outputs (${outputs.join(', ')}).`, {
    advice: `Run it first: nx run ${target}`,
  });
}

/** Copies files, with their modes and through symlinks, to the same paths under `destination`. */
export function copyFiles(workspace: Workspace, paths: readonly string[], destination: string): void {
  if (paths.length === 0) return;
  const root = realpathSync.native(workspace.root);
  const made = new Set<string>();
  for (const path of paths) {
    try {
      const source = realpathSync.native(workspace.absolute(path));
      if (leavesRoot(path) || leavesRoot(relativePath(root, source))) {
        throw new VerigraphError(`The input "${path}" leads out of the repository.`, {
          advice: 'An example can be given only what the repository holds.',
        });
      }
      if (!made.has(dirname(path))) mkdirSync(dirname(join(destination, path)), { recursive: true });
      made.add(dirname(path));
      copyFileSync(source, join(destination, path), constants.COPYFILE_FICLONE);
    } catch (error) {
      if (error instanceof VerigraphError) throw error;
      throw new VerigraphError(`The input "${path}" cannot be copied (${briefCauseOf(error)}).`);
    }
  }
}
