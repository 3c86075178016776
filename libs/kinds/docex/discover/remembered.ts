import type { Workspace } from '../../../core/workspace.ts';

/** Discovery is part of every Nx command, so it parses a document again only where the workspace has no answer kept. */
export function remembered<Answer>(
  workspace: Workspace,
  key: readonly unknown[],
  compute: () => Promise<Answer>,
): Promise<Answer> {
  return workspace.remember?.(key, compute) ?? compute();
}
