import type { CheckKind } from '../claims/claim.ts';
import { gitVerb, type Call } from '../commands/calls.ts';
import { runOf, type Run } from '../commands/runs.ts';
import type { TaskReader } from '../commands/tasks.ts';
import { isOneOf } from '../one-of.ts';
import { codeEditedBy, undoneSteps } from './code-edits.ts';
import type { Evidence } from './evidence.ts';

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

export async function currentRuns(kind: CheckKind, evidence: Evidence): Promise<CurrentRuns> {
  let hasTasks = false;
  const byLog = collectRuns(kind, evidence, () => void (hasTasks = true));
  const isSettled = byLog.runs.some(({ result }) => result !== 'possible');
  if (isSettled || !hasTasks || !evidence.checkout) return byLog;
  const { taskReader } = await import('../commands/tasks.ts');
  return collectRuns(kind, evidence, taskReader(evidence.checkout.folder, evidence.rules.runners));
}

function collectRuns(kind: CheckKind, evidence: Evidence, readTask: TaskReader): CurrentRuns {
  const context = { runners: evidence.rules.runners, readTask };
  const undone = undoneSteps(evidence.turn.steps);
  const current: CurrentRuns = { runs: [], isUnsure: false };
  let lastTurn = Infinity;

  for (const [step, ago] of evidence.stepsBackwards()) {
    const calls = evidence.calls(step);
    const swap = calls.findLastIndex(swapsCode);
    if (undone.has(step)) current.isUnsure = true;
    else if (swap !== -1 || (step.kind === 'unseen' && step.report === undefined)) {
      // A run that follows git's change of the files, in the same command, speaks for them as they are now.
      const isRunAfter = calls.slice(swap + 1).some(({ runs }) => runs.includes(kind));
      const run = isRunAfter && !current.edited ? runOf(step, calls, kind, context) : undefined;
      if (run) current.runs.push(run);
      else current.isUnsure ||= !current.edited;
      break;
    } else {
      const run = runOf(step, calls, kind, context);
      if (run && current.edited) {
        if (run.result !== 'possible' && run.command) return { ...current, outdated: run };
      } else if (run) current.runs.push(run);
      if (!run || !run.command) current.edited ??= codeEditedBy(step, kind, evidence);
      if (current.edited && current.runs.length > 0) break;
      if (current.edited || (run && run.result !== 'possible')) lastTurn = Math.min(lastTurn, ago);
    }
    // Stopping at the start of a turn leaves the turn before it unread.
    if (ago >= lastTurn && evidence.isFirstOfTurn(step, ago)) break;
  }
  return current;
}

/** True for a git command that may put other code in the working tree. */
function swapsCode(call: Call): boolean {
  const keepsFiles = call.words.some((word) => isOneOf(word, '-b|-c|list|show|drop|--staged|--soft'));
  return isOneOf(gitVerb(call), 'stash|checkout|switch|restore|reset|revert') && !keepsFiles;
}
