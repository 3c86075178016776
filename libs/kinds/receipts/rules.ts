import type { Runner } from './commands/runners.ts';
import { Lexicons, type Phrases } from './language/lexicon.ts';

/** Phrases and runners that a repository adds. It is data, and holds no patterns: nothing in it can run or hang. */
export interface Pack {
  phrases?: Phrases;
  runners?: readonly Runner[];
}

export interface Rules {
  lexicons: Lexicons;
  /** The packs' runners. Where two match a command, the first wins. */
  runners: readonly Runner[];
}

export function rulesWith(packs: readonly Pack[] = []): Rules {
  return {
    lexicons: new Lexicons(packs.map((pack) => pack.phrases ?? {})),
    runners: packs.flatMap((pack) => pack.runners ?? []),
  };
}
