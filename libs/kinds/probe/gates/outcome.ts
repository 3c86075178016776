import { COULD_NOT_RUN } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import { plural } from '../../../core/plural.ts';
import type { Outcome } from '../../../core/result.ts';
import type { GateCard } from './cards.ts';
import type { CommandFacts } from './command.ts';
import { levelOf, type FaultSummary, type GateDetails, type ProbeStatus } from './fault-summary.ts';
import { findingOf, tail } from './findings.ts';
import type { Gate } from './settings.ts';
import type { CardTrials, Trial } from './trials.ts';
import { howItEnded, type GateRun } from './verdict.ts';

const WORST_FIRST: ProbeStatus[] = ['missed', 'false-alarm', 'inconclusive', 'void', 'caught'];

export function gateOutcome(
  gate: Gate,
  command: CommandFacts,
  results: CardTrials[],
  runs: number,
): Outcome<GateDetails> {
  // A gate that fails when its tool is broken may still find no fault in code, so that card is not counted.
  const ofCode = results.filter(({ card }) => card.place !== 'each-program' || results.length === 1);
  const caughtNothing = !ofCode.some(({ trials }) => trials.some(({ status }) => status === 'caught'));
  const judged = results.map((result) => {
    const findings = result.trials.flatMap((trial) => findingOf(gate, result, trial, { command, caughtNothing }) ?? []);
    return { findings, summary: summaryOf(result, findings) };
  });
  const findings = judged.flatMap((item) => item.findings);
  const isDecided = ({ status }: Trial): boolean => status === 'caught' || status === 'missed';
  const essential = ofCode.some(({ card }) => card.level === 'error')
    ? ofCode.filter(({ card }) => card.level === 'error')
    : ofCode;
  if (!essential.some(({ trials }) => trials.some(isDecided))) {
    const reason = essential[0]?.trials.length
      ? 'no planted fault was caught or missed.'
      : `no fault applies. ${essential[0]?.absence}`;
    findings.push({
      rule: COULD_NOT_RUN,
      level: 'error',
      message: `The ${gate.name} gate is unproven: ${reason}`,
      advice: 'Check the kind, the command and "files". Faults exist for JavaScript, TypeScript, Python, Go and Rust.',
    });
  }
  const decided = results.flatMap(({ trials }) => trials.filter(isDecided));
  return outcomeOf(
    gate,
    findings,
    judged.map((item) => item.summary),
    { 'planted faults': decided.length, 'runs of a gate': runs },
  );
}

export function controlFailure(gate: Gate, cards: readonly GateCard[], control: GateRun): Outcome<GateDetails> {
  const message = `The ${gate.name} gate ${howItEnded(control)} in a copy with nothing planted, so a failure would prove nothing.`;
  const advice = control.timedOut
    ? 'Raise "timeoutSeconds", and check that the command does not watch or wait for input.'
    : `Make it pass first. If it passes outside the copy, ${gate.adHoc ? '' : 'list the variables it needs under "env", or '}try --sandbox off.`;
  const faults = cards.map(({ id, number, title }): FaultSummary => {
    return { fault: id, number, title, status: 'inconclusive', message, findings: [message] };
  });
  const finding: Finding = {
    rule: COULD_NOT_RUN,
    level: 'error',
    message,
    content: message,
    advice,
    actual: tail(control.output),
  };
  return outcomeOf(gate, [finding], faults, { 'planted faults': 0, 'runs of a gate': 1 });
}

function outcomeOf(
  gate: Gate,
  findings: Finding[],
  faults: FaultSummary[],
  examined: Outcome['examined'],
): Outcome<GateDetails> {
  const rows = faults.map((fault) => {
    const level = levelOf(fault, findings);
    const cells = [gate.name, `${fault.number}. ${fault.title}`, fault.status, fault.message];
    // An error's row gets no level, so that it takes the check's, which the baseline may lower.
    return level === 'error' ? { cells } : { level, cells };
  });
  const table = { title: 'Gates and planted faults', columns: ['Gate', 'Fault', 'Status', 'Detail'], rows };
  const couldNotRun = findings.some(({ rule }) => rule === COULD_NOT_RUN);
  return { findings, examined, couldNotRun, tables: [table], details: { faults } };
}

function summaryOf({ card, trials, absence }: CardTrials, findings: readonly Finding[]): FaultSummary {
  const status = WORST_FIRST.find((known) => trials.some((trial) => trial.status === known)) ?? 'not-applicable';
  const caught = trials.filter((trial) => trial.status === 'caught').map(({ site }) => site.label);
  const success =
    caught.length > 1
      ? `Caught in ${plural(caught.length, 'place')}: ${caught.join(', ')}.`
      : 'The gate failed for this fault.';
  const problems = findings.map(({ message }) => message).join('\n');
  return {
    fault: card.id,
    number: card.number,
    title: card.title,
    status,
    message: status === 'not-applicable' ? (trials[0]?.reason ?? absence) : problems || success,
    findings: findings.flatMap(({ content }) => content ?? []),
  };
}
