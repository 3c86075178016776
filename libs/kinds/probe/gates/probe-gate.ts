import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import type { Outcome } from '../../../core/result.ts';
import { fallbackWarning } from '../../../runtime/sandbox/choice.ts';
import { chooseCards, readGateCards, readParts } from './cards.ts';
import { readCommand, type CommandFacts } from './command.ts';
import { excuseMisses } from './expectation.ts';
import type { GateDetails } from './fault-summary.ts';
import { GateRunner } from './gate-runner.ts';
import type { Ground } from './ground.ts';
import { controlFailure, gateOutcome } from './outcome.ts';
import { NOTHING, type GitState } from './planting.ts';
import type { Gate } from './settings.ts';
import { sitesOf } from './sites.ts';
import { codeInScope, surveyCode } from './survey.ts';
import { Trials, type Experiment, type RunGate } from './trials.ts';
import { passed } from './verdict.ts';

const MOST_SITES_ALONE = 12;
const READS_THE_INDEX = ['--cached', '--staged', 'lint-staged', '--changed', '--onlyChanged'];

/** Runs the gate in a copy with nothing planted, and then with each fault. */
export async function probeGate(gate: Gate, context: CheckContext): Promise<Outcome<GateDetails>> {
  const { workspace } = context;
  if (!workspace.isFolder(gate.cwd))
    throw new VerigraphError(`The ${gate.name} gate's folder does not exist.`, { file: gate.cwd });
  const allCards = readGateCards();
  const configured = chooseCards(allCards, gate.kind, gate.faults);
  const cards = gate.faultsNow ? chooseCards(allCards, gate.kind, gate.faultsNow) : configured;
  const command = readCommand(workspace, gate);

  const runner = new GateRunner(gate, context);
  await runner.prepare();
  const run: RunGate = (planting) => runner.run(planting, usualState(command));
  const control = await run(NOTHING);
  if (!passed(control)) return controlFailure(gate, cards, control);

  const { languages } = command;
  // A formatter may name a file and pass, which another's failure would then cover up.
  const canShareRuns = command.isPlain && gate.kind !== 'format';
  const trials = new Trials(run, control, canShareRuns ? 0 : MOST_SITES_ALONE);
  const code = surveyCode(workspace).filter(({ language }) => languages?.includes(language) ?? true);
  const ground: Ground = {
    files: codeInScope(code, gate),
    allTests: code.filter(({ isTest }) => isTest),
    cwd: gate.cwd,
    command,
    wording: { parts: readParts(), tools: command.tools, marks: runner.marks.seen },
    controlOutput: control.output,
    reached: trials.reached,
  };
  const experiments: Experiment[] = [];
  for (const card of cards) {
    const { sites, needs } = sitesOf(card, ground);
    const earlier = experiments.find((experiment) => experiment.card.id === card['only-after']);
    const isMoot = earlier?.trials.every(({ status }) => status !== 'caught');
    experiments.push({
      card,
      trials: isMoot ? [] : await trials.atSites(sites),
      absence: `It needs ${isMoot ? `a gate that catches ${card['only-after']}` : needs}.`,
      isConfigured: configured.includes(card),
    });
  }
  const outcome = gateOutcome(gate, command, excuseMisses(experiments, command, languages !== undefined), runner.runs);
  if (runner.fallback)
    outcome.findings.push(fallbackWarning(`The ${gate.name} gate`, runner.fallback, 'its "sandbox"'));
  return outcome;
}

/** A gate sees a planted file as it sees a change in CI, unless it is written for the moment before a commit. */
function usualState({ words }: CommandFacts): GitState {
  const diffsWorkingTree =
    words.includes('diff') && words.includes('HEAD') && !words.some((word) => /HEAD[~^]|origin\//.test(word));
  return diffsWorkingTree || words.some((word) => READS_THE_INDEX.includes(word)) ? 'staged' : 'committed';
}
