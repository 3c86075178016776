import { VerigraphError } from '../core/error.ts';
import type { Kind } from '../core/kind.ts';
import { docex } from '../kinds/docex/index.ts';
import { doctor } from '../kinds/doctor/index.ts';
import { gate } from '../kinds/gate/index.ts';
import { probe } from '../kinds/probe/index.ts';
import { reviewKind, type OtherKinds } from '../kinds/review/index.ts';

const TREE_KINDS: readonly Kind[] = [doctor, docex, gate, probe];

/** Review judges a change and not a tree. It is handed the work of the other kinds, when it first needs it. */
export const otherKinds = async (): Promise<OtherKinds> =>
  (await import('./review-services.ts')).reviewServices(TREE_KINDS);

/** Every kind of check, in the order that reports use. */
export const KINDS: readonly Kind[] = [...TREE_KINDS, reviewKind(otherKinds)];

export function kindNamed(name: string): Kind {
  const kind = KINDS.find((candidate) => candidate.name === name);
  if (kind) return kind;
  throw new VerigraphError(`There is no kind of check called "${name}".`, {
    advice: `The kinds are: ${KINDS.map((known) => known.name).join(', ')}.`,
  });
}
