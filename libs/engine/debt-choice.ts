import { existsSync } from 'node:fs';
import { VerigraphError } from '../core/error.ts';
import type { Workspace } from '../core/workspace.ts';
import { KINDS } from './registry.ts';

interface Choice {
  rules?: readonly string[];
  paths?: readonly string[];
}

/** A rule or a path that can match no debt would otherwise "succeed" in accepting nothing. */
export function refuseMistypedChoice(workspace: Workspace, { rules = [], paths = [] }: Choice): void {
  const ratcheted = KINDS.flatMap((kind) => kind.ratchetedRules);
  const rule = rules.find((name) => !ratcheted.includes(name));
  if (rule !== undefined)
    throw new VerigraphError(`A baseline cannot hold the rule "${rule}".`, {
      advice: `It can hold ${ratcheted.join(', ')}.`,
    });
  const file = paths.find((path) => !existsSync(workspace.absolute(path)));
  if (file !== undefined) throw new VerigraphError('There is no such file or folder.', { file });
}
