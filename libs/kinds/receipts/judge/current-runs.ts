import type { CheckClaim, CheckKind, Claim } from '../claims/claim.ts';
import { runOf, type Run } from '../commands/runs.ts';
import type { TaskReader } from '../commands/tasks.ts';
import { codeEditedBy, mayAffect, readsLanguage, undoneSteps } from './code-edits.ts';
import { restoresStash, swapsCode, switchesBranch } from './code-swaps.ts';
import type { Evidence } from './evidence.ts';
import { mayBeMeant } from './relevance.ts';

/** The runs of a check that can speak for the code as it is now. */
export interface CurrentRuns {
  /** The runs since the code last changed, the latest first. */
  runs: Run[];
  /** The file of the last change to the code. */
  edited?: string;
  /** When no run followed that change, the last run before it in the same turn. */
  outdated?: Run;
  /** Work that the log does not show may have run the check, or changed the code. */
  isUnsure: boolean;
}

/** Leaves out the runs that the claim cannot mean. If it names a tool, edits in other languages are left out too. */
export async function currentRuns(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  evidence: Evidence,
): Promise<CurrentRuns> {
  let hasTasks = false;
  const byLog = collectRuns(claim, kind, evidence, () => void (hasTasks = true));
  const [latest] = byLog.runs;
  const isSettled = latest && (latest.call !== '' || latest.output.showsSuccess(kind));
  if (isSettled || !hasTasks || !evidence.checkout) return byLog;
  const { taskReader } = await import('../commands/tasks.ts');
  return collectRuns(claim, kind, evidence, taskReader(evidence.checkout.folder, evidence.rules.runners));
}

/** Goes back through the session's steps until the code changed, and collects the runs on the way. */
function collectRuns(
  claim: CheckClaim & Claim,
  kind: CheckKind,
  evidence: Evidence,
  readTask: TaskReader,
): CurrentRuns {
  const context = { runners: evidence.rules.runners, readTask };
  const undone = undoneSteps(evidence.turn.steps);
  const current: CurrentRuns = { runs: [], isUnsure: false };
  const edits: string[] = [];
  let isSwapped = false;
  /** How many runs had been collected when the agent, having finished, left its branch. */
  let runsAfterLeaving: number | undefined;
  let lastTurn = Infinity;

  for (const [step, ago] of evidence.stepsBackwards()) {
    if (step.kind === 'unseen' && step.report === undefined)
      return { ...current, isUnsure: current.isUnsure || !current.edited };
    const calls = evidence.calls(step);
    const found = runOf(step, calls, kind, context);
    const run = found && mayBeMeant(claim, kind, found) ? found : undefined;
    let swap = !found && restoresStash(calls) ? -1 : calls.findLastIndex(swapsCode);
    // The runs between two switches were of another branch.
    if (swap !== -1 && runsAfterLeaving !== undefined && (run || current.runs.length > runsAfterLeaving))
      return { ...current, runs: current.runs.slice(0, runsAfterLeaving), isUnsure: true };
    if (swap !== -1 && !found && calls.filter(swapsCode).every((call) => switchesBranch(call, evidence.turn))) {
      runsAfterLeaving = current.runs.length;
      swap = -1;
    }
    // In `git checkout x && npm test`, the run is of the files as they are now.
    const isRunAfterSwap = calls.slice(swap + 1).some(({ runs }) => runs.includes(kind));
    if (swap !== -1 && !isRunAfterSwap) isSwapped = true;

    if (isSwapped || undone.has(step)) {
      // This run was of other code, which may or may not be the code of now.
      if (run) current.isUnsure ||= !current.edited;
      if (run && isSwapped) break;
    } else if (run && current.edited) {
      // With no known runner in the command, its only task tells which language was checked.
      const call = run.call || (run.tasks.length === 1 ? run.tasks.join() : '');
      const edited = edits.find((path) => mayAffect(path, call, kind));
      if (!edited) return { ...current, runs: [run], isUnsure: true };
      if (run.command && run.result !== 'possible' && (run.call || run.output.showsSuccess(kind)))
        return { ...current, edited, outdated: run };
    } else if (run) {
      current.runs.push(run);
      if (run.result !== 'possible') lastTurn = Math.min(lastTurn, ago);
    } else {
      const path = codeEditedBy(step, kind, evidence);
      const edited = path && readsLanguage(claim.name, path) ? path : undefined;
      if (edited) edits.push(edited);
      current.edited ??= edited;
      if (current.edited) lastTurn = Math.min(lastTurn, ago);
    }
    if (swap !== -1) isSwapped = true;
    if (current.edited && current.runs.length > 0) break;
    // Stopping at the start of a turn leaves the turn before it unread.
    if (ago >= lastTurn && evidence.isFirstOfTurn(step, ago)) break;
  }
  return current;
}
