import { groupBy } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { CheckContext } from '../../../core/kind.ts';
import type { Outcome } from '../../../core/result.ts';
import { fallbackWarning } from '../../../runtime/sandbox/choice.ts';
import { chooseCards, readGateCards, readParts, type GateCard } from './cards.ts';
import { readCommand, type CommandFacts } from './command.ts';
import { excuseMisses } from './excuse-misses.ts';
import type { GateDetails } from './fault-summary.ts';
import { GateRunner } from './gate-runner.ts';
import type { PlantingContext } from './planting-context.ts';
import { controlFailure, gateOutcome } from './outcome.ts';
import { NOTHING, type Attempt, type GitState } from './planting.ts';
import type { Gate } from './settings.ts';
import { sitesOf } from './sites.ts';
import { codeInScope, listCodeFiles } from './code-files.ts';
import { Trials, type CardTrials, type RunGate, type Trial } from './trials.ts';
import { passed } from './verdict.ts';

const REPAIRS_FILES = /^--(?:fix|write|apply)/;
const READS_THE_INDEX = ['--cached', '--staged', 'lint-staged', '--changed', '--onlyChanged'];

/** Runs the gate in a copy with nothing planted, and then with each fault. */
export async function probeGate(gate: Gate, context: CheckContext): Promise<Outcome<GateDetails>> {
  const { workspace } = context;
  if (!workspace.isFolder(gate.cwd))
    throw new VerigraphError(`The ${gate.name} gate's folder does not exist.`, {
      file: gate.cwd,
      advice: `Correct probe.gates.${gate.name}.cwd in verigraph.json.`,
    });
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
  const code = listCodeFiles(workspace, languages);
  const planting: PlantingContext = {
    files: codeInScope(code, gate),
    allTests: code.filter(({ hasTests }) => hasTests),
    cwd: gate.cwd,
    command,
    textContext: { parts: readParts(), tools: command.tools, marks: runner.marks.seen },
    controlOutput: control.output,
    learnt: { noticedBeside: new Set(), needsLintSuppressed: command.lints },
  };
  const unconditional = cards.filter((card) => !card['only-after']);
  const twins = firstAttempts(unconditional, planting).map(({ twin }) => twin);
  const trials = new Trials(run, control, planting.learnt, twins);
  // Faults share a run only where a checker that sees one must fail the gate. Otherwise one could cover for another.
  const sharing = command.isPlain ? unconditional.filter((card) => !card['when-seen']) : [];
  for (const alike of groupBy(sharing, (card) => card['fault-from'] ?? card.id).values()) {
    await trials.tryTogether(firstAttempts(alike, planting));
  }

  const results: CardTrials[] = [];
  for (const card of cards) {
    const { sites, needs } = sitesOf(card, planting);
    const earlier = results.find((result) => result.card.id === card['only-after']);
    const isPointless = earlier?.trials.every(({ status }) => status !== 'caught');
    const own = isPointless ? [] : await trials.atSites(sites);
    results.push({
      card,
      trials: [...own, ...(await repairedFaults(card, own, trials, planting))],
      absence: `It needs ${isPointless ? `a gate that catches ${card['only-after']}` : needs}.`,
      isConfigured: configured.includes(card),
    });
  }
  const outcome = gateOutcome(gate, command, excuseMisses(results, command, languages !== undefined), runner.runs);
  if (runner.fallback)
    outcome.findings.push(fallbackWarning(`The ${gate.name} gate`, runner.fallback, 'its "sandbox"'));
  return outcome;
}

function firstAttempts(cards: readonly GateCard[], planting: PlantingContext): Attempt[] {
  return cards.flatMap((card) => sitesOf(card, planting).sites.flatMap(({ attempts }) => attempts.slice(0, 1)));
}

/** A linter run with --fix fails on what it cannot repair. This finds out whether it passes what it can. */
async function repairedFaults(
  card: GateCard,
  earlier: Trial[],
  trials: Trials,
  planting: PlantingContext,
): Promise<Trial[]> {
  const rewrites = earlier.filter(({ seen }) => seen === 'rewrote');
  const mayRepair = rewrites.length > 0 || planting.command.words.some((word) => REPAIRS_FILES.test(word));
  if (!card.fixable || !mayRepair || rewrites.some(({ status }) => status === 'missed')) return [];
  const sites = sitesOf({ ...card, fault: card.fixable }, planting).sites.map((site) => ({
    ...site,
    label: `${site.label} fixable`,
    attempts: site.attempts.slice(0, 1),
  }));
  return (await trials.atSites(sites)).filter(({ status, seen }) => status === 'missed' && seen === 'rewrote');
}

/** Planted files are committed, as a change is in CI. For a gate that checks what is about to be committed, they are staged. */
function usualState({ words }: CommandFacts): GitState {
  const diffsWorkingTree =
    words.includes('diff') && words.includes('HEAD') && !words.some((word) => /HEAD[~^]|origin\//.test(word));
  return diffsWorkingTree || words.some((word) => READS_THE_INDEX.includes(word)) ? 'staged' : 'committed';
}
