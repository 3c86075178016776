import { VerigraphError } from '../core/error.ts';
import type { Kind } from '../core/kind.ts';
import type { BaselineEntry } from '../core/result.ts';
import type { Workspace } from '../core/workspace.ts';
import { pairInPlace, type PairingContext } from './pairing.ts';

export type RatchetedKind = Pick<Kind, 'ratchetedRules' | 'isCounted' | 'declarationsIn'>;

/** Looks up what became of the entries that are no longer in place. It parses nothing while all debt is in place. */
export async function pairingContext(
  workspace: Workspace,
  kinds: readonly RatchetedKind[],
  debts: readonly BaselineEntry[],
  entries: readonly BaselineEntry[],
): Promise<PairingContext> {
  const declarations = new Map<string, ReadonlySet<string> | undefined>();
  const isFileGone = (file: string): boolean => file !== '' && !workspace.isFile(file);
  const context: PairingContext = {
    isCounted: (entry) => kinds.some((kind) => kind.isCounted?.(entry)),
    isFileGone,
    isDeclarationGone: ({ file, declaration }) =>
      isFileGone(file) || (declaration !== undefined && declarations.get(file)?.has(declaration) === false),
  };
  const { excused, unused } = pairInPlace(debts, entries, context);
  if (excused.size === debts.length) return context;
  for (const { rule, file, declaration } of unused) {
    if (declaration === undefined || declarations.has(file) || isFileGone(file)) continue;
    const kind = kinds.find(({ ratchetedRules }) => ratchetedRules.includes(rule));
    declarations.set(file, await kind?.declarationsIn?.(workspace, file).catch(unknownIfUnreadable));
  }
  return context;
}

/** The check itself reports a file that cannot be read. Its entries then excuse nothing elsewhere. */
function unknownIfUnreadable(error: unknown): undefined {
  if (error instanceof VerigraphError) return undefined;
  throw error;
}
