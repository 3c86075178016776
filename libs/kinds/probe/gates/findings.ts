import type { Finding } from '../../../core/finding.ts';
import type { CommandFacts } from './command.ts';
import { explainMiss } from './explain-miss.ts';
import type { ProbeStatus } from './fault-summary.ts';
import type { Gate } from './settings.ts';
import type { CardTrials, Trial } from './trials.ts';
import { MISSED_RULE } from './verdict.ts';

const UNDECIDED_ADVICE: Partial<Record<ProbeStatus, string>> = {
  'false-alarm':
    'The output below is from the harmless file. If a linter refused it, probe the linter and the tests as two gates.',
  inconclusive: 'A failure counts only if the gate is steady, ends in time, and prints the file that it refuses.',
};
const LAST_LINES = 20;
const LONGEST_OUTPUT = 4000;

/** Nothing for a fault that was caught or does not apply. */
export function findingOf(
  gate: Gate,
  { card, isConfigured }: CardTrials,
  trial: Trial,
  { command, caughtNothing }: { command: CommandFacts; caughtNothing: boolean },
): Finding | undefined {
  const { status, site, attempt, reason, output } = trial;
  if (status === 'caught' || status === 'not-applicable') return undefined;
  const [edit, another] = attempt.fault.edits.filter(
    ({ path }) => !path.endsWith('__init__.py') || path === attempt.neighbour,
  );
  const where = edit && !another ? edit.path : site.label;
  const place = { content: `${gate.name} ${card.id} ${site.label}` };
  const fault = `${card.id} (${where})`;
  if (status !== 'missed') {
    const message = `The ${gate.name} gate is undecided on ${fault}. ${reason}`;
    return {
      rule: `gate-${status}`,
      level: 'warn',
      unexamined: true,
      message,
      ...place,
      advice: UNDECIDED_ADVICE[status],
      actual: tail(output),
    };
  }
  const { cause, remedy } = explainMiss(card, trial, command);
  // Some misses are only advice, but a gate that caught nothing at all has not passed.
  const level = caughtNothing ? 'error' : site.isMinor ? 'warn' : card.level;
  return {
    // A baseline cannot hold a warning that only --all brings up. Under the ratcheted rule it would be a new error.
    rule: isConfigured || level === 'error' ? MISSED_RULE : 'gate-hardening',
    level,
    message: `The ${gate.name} gate missed ${fault}. ${cause}`,
    advice: remedy,
    ...place,
  };
}

/** The end of a gate's output, without the tokens that were planted. */
export function tail(output = ''): string | undefined {
  const withoutTokens = output.slice(-LONGEST_OUTPUT).replace(/\b(?:ghp_|AKIA)\w+/g, '<token>');
  return withoutTokens.trimEnd().split('\n').slice(-LAST_LINES).join('\n') || undefined;
}
