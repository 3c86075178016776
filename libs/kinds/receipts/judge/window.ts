import type { CheckKind } from '../claims/claim.ts';
import { runOf, type Run } from '../commands/runs.ts';
import { gitVerb } from '../commands/script.ts';
import { taskBody } from '../commands/tasks.ts';
import { isOneOf } from '../one-of.ts';
import { codeEditedBy, undoneSteps } from './code-edits.ts';
import type { Evidence } from './evidence.ts';

/** The runs of a check that can speak for the code as it is now. */
export interface Window {
  /** The latest first. */
  runs: Run[];
  /** The last change to the code, and the last run before it in the same turn. */
  edited?: string;
  outdated?: Run;
  isUnsure: boolean;
}

export function windowOf(kind: CheckKind, evidence: Evidence): Window {
  const { present, rules } = evidence;
  const context = { runners: rules.runners, taskBody: present && taskBody.bind(undefined, present.folder) };
  const undone = undoneSteps(evidence.turn.steps);
  const window: Window = { runs: [], isUnsure: false };
  let lastTurn = Infinity;

  for (const [step, ago] of evidence.stepsBackwards()) {
    if (undone.has(step)) window.isUnsure = true;
    else if (
      step.kind === 'unseen' ||
      evidence
        .calls(step)
        .some((call) => isOneOf(gitVerb(call), 'stash|checkout|restore|reset|revert') && !call.words.includes('-b'))
    ) {
      // What was done before the last edit cannot vouch for it.
      window.isUnsure ||= !window.edited;
      break;
    } else {
      const run = step.kind === 'command' ? runOf(step, evidence.calls(step), kind, context) : undefined;
      if (run && window.edited) return { ...window, outdated: run, isUnsure: window.isUnsure };
      if (run) window.runs.push(run);
      else window.edited ??= codeEditedBy(step, kind, evidence);
      if (window.edited && window.runs.length > 0) break;
      if (run || window.edited) lastTurn = Math.min(lastTurn, ago);
    }
    // Stopping here leaves the turn before unread.
    if (ago >= lastTurn && evidence.isFirstOfTurn(step, ago)) break;
  }
  return window;
}
