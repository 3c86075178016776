// Only a claim that the log does not settle needs this file, so the hook loads it on demand.
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { shellQuote } from '../../../repo/shell/quote.ts';
import { commandsRunBy } from '../../../repo/tasks/follow.ts';
import type { Call } from './calls.ts';
import { recognise, type Recognised } from './recognise.ts';
import type { Runner } from './runners.ts';

/** Gives the commands that a task or a script finally runs, or nothing where the repository does not say. */
export type TaskReader = (call: Call) => Recognised[] | undefined;

export function taskReader(root: string, runners: readonly Runner[]): TaskReader {
  const workspace = new FolderWorkspace(root, process.env);
  return ({ typed, folder }) => {
    const start = folder === root ? '.' : folder?.replace(`${root}/`, '');
    if (start === undefined) return undefined;
    try {
      const commands = commandsRunBy(workspace, typed.map(shellQuote).join(' '), { folder: start });
      return commands.some(({ place }) => place) ? commands.map((command) => recognise(command, runners)) : undefined;
    } catch {
      // A repository that cannot be listed leaves the task's name as the only evidence.
      return undefined;
    }
  };
}
