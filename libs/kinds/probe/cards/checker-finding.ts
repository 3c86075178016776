import { COULD_NOT_RUN } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Behaviour } from './experiment.ts';
import type { CheckerResult } from './try-checker.ts';
import { STATUS_LEVELS } from './status.ts';
import { outputOf } from './trial.ts';

const IF_UNSUITED = 'If the card does not suit this checker, change its "vars" (--set) or leave it out.';

const ADVICE: Record<Behaviour, string> = {
  sound: 'If the checker has been mended, change the verdict of this specimen to "sound".',
  flawed: 'The checker has the flaw that this card describes. Mend the checker.',
  other: `Compare its output with the card's "expect". ${IF_UNSUITED}`,
  crashed:
    'A crash is not an alarm. If the sandbox hides a file that it needs, list that in the card\'s "inputs", or try --sandbox off.',
  'false-alarm': `A checker that fails on clean input proves nothing by failing on a fault. ${IF_UNSUITED}`,
  blind: `The checker does not look for this fault at all. ${IF_UNSUITED}`,
};

interface Origin {
  file: string;
  cardId: string;
  target: string;
  verdict: string;
}

/** Nothing for a checker that behaved as the card says. */
export function checkerFinding({ file, cardId, target, verdict }: Origin, result: CheckerResult): Finding[] {
  const { status, reason, behaviour, line } = result;
  if (status === 'match') return [];
  const actual = outputOf(result);
  const common = { level: STATUS_LEVELS[status], file, line, ...(actual.trim() !== '' && { actual }) };
  const content = `${cardId}: ${target}: ${behaviour ?? status}`;
  const wording = {
    skipped: { rule: 'card-skipped', message: `Skipped "${target}": ${reason}.` },
    run_error: { rule: COULD_NOT_RUN, message: `"${target}" could not be tried. ${reason}` },
    void: {
      rule: 'card-void',
      unexamined: true as const,
      message: `The experiment on "${target}" is void. ${reason}`,
      advice: 'Mend the card: until its fault is proved to be there, it says nothing about any checker.',
    },
    mismatch: {
      rule: 'card-mismatch',
      message: `"${target}" should be ${verdict}. ${reason}`,
      advice: behaviour && ADVICE[behaviour],
    },
  };
  return [{ ...common, ...wording[status], content }];
}
