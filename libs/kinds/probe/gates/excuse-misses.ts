import type { CommandFacts } from './command.ts';
import type { CardTrials, Trial } from './trials.ts';

const TEXT_SEARCHES = ['grep', 'egrep', 'rg'];

/** Turns a miss into `not-applicable` where the gate could not have been expected to see the fault. */
export function excuseMisses(results: CardTrials[], command: CommandFacts, isKnownTool: boolean): CardTrials[] {
  const noticed = results.flatMap(({ trials }) => trials.filter(({ seen, site }) => seen && site.language));
  const programs = [...command.programs.keys()].filter((program) => program !== 'git' && program !== 'find');
  const onlySearches = programs.length > 0 && programs.every((program) => TEXT_SEARCHES.includes(program));

  function excuseFor({ card, trials }: CardTrials, { site }: Trial): string | undefined {
    if (card['unseen-is'] === 'not-applicable') return card.cause;
    if (isKnownTool || !site.language) return undefined;
    // What a team's own script checks can be told only from the faults that it noticed.
    if (noticed.length > 0 && noticed.every((trial) => trial.site.language !== site.language))
      return 'The gate checks another language.';
    const neverParses = card.id === 'syntax-error' && !trials.some(({ seen }) => seen);
    return neverParses && (onlySearches || noticed.length > 0)
      ? 'The gate searches text, and does not parse it.'
      : undefined;
  }

  return results.map((result) => ({
    ...result,
    trials: result.trials.map((trial) => {
      const reason = trial.status === 'missed' && !trial.seen ? excuseFor(result, trial) : undefined;
      return reason ? { ...trial, status: 'not-applicable', reason } : trial;
    }),
  }));
}
