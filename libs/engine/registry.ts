import { VerigraphError } from '../core/error.ts';
import type { Kind } from '../core/kind.ts';
import { docex } from '../kinds/docex/index.ts';
import { doctor } from '../kinds/doctor/index.ts';
import { gate } from '../kinds/gate/index.ts';
import { probe } from '../kinds/probe/index.ts';

/** Every kind of check, in the order that reports use. */
export const KINDS: readonly Kind[] = [doctor, docex, gate, probe];

export function kindNamed(name: string): Kind {
  const kind = KINDS.find((candidate) => candidate.name === name);
  if (kind) return kind;
  throw new VerigraphError(`There is no kind of check called "${name}".`, {
    advice: `The kinds are: ${KINDS.map((known) => known.name).join(', ')}.`,
  });
}
