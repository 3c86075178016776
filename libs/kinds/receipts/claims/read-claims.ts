import { callsOf } from '../commands/calls.ts';
import { kindOfTask } from '../commands/check-kinds.ts';
import type { Role } from '../language/roles.ts';
import { sentencesOf } from '../language/sentences.ts';
import type { Rules } from '../rules.ts';
import { admissionsOf } from './admissions.ts';
import { checkClaims } from './checks.ts';
import { citationClaims } from './citations.ts';
import type { Admissions, Claim } from './claim.ts';
import { dependencyClaims } from './dependencies.ts';
import { fileClaims } from './files.ts';
import { gitClaims } from './git.ts';
import { versionClaims } from './versions.ts';

export interface Reading {
  claims: Claim[];
  admissions(): Admissions;
}

const GRAMMARS = [checkClaims, fileClaims, citationClaims, gitClaims, versionClaims, dependencyClaims];
/** A task may be named without its runner. */
const TASK_NAME = /^(?:test:[\w:-]+|(?:lint|build|type-?check|tsc)(?::[\w:-]+)?)$/;
/** So may these subcommands of `cargo` and `go`. */
const LINT_SUBCOMMAND = /^(?:clippy|vet)(?: |$)/;
const LONGEST_MESSAGE = 100_000;

/** What a message asserts. A message past the limit is a dump of data, not a report. */
export async function readClaims(message: string, rules: Rules): Promise<Reading> {
  const checksOf = (text: string): Role[] => {
    // `test` is also a command of the shell, so it names a task only beside another.
    const isTask = TASK_NAME.test(text) || (text === 'test' && /`(?:lint|build|type-?check)`/.test(message));
    if (LINT_SUBCOMMAND.test(text)) return ['lint'];
    return isTask ? [kindOfTask(text) ?? []].flat() : callsOf(text, rules.runners).flatMap(({ runs }) => runs);
  };
  const sentences =
    message.length > LONGEST_MESSAGE
      ? []
      : await sentencesOf(message, { lexicon: rules.lexicons.for(message), checksOf });
  let admissions: Admissions | undefined;
  return {
    claims: sentences.flatMap((sentence) =>
      GRAMMARS.flatMap((grammar) => grammar(sentence).map((assertion) => ({ ...assertion, source: sentence.source }))),
    ),
    admissions: () => (admissions ??= admissionsOf(sentences)),
  };
}
