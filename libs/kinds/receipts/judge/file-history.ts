import { gitVerb, mayWriteUnnamed } from '../commands/calls.ts';
import { baseName } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { isSameFile, type Evidence } from './evidence.ts';

const RECENT_TURNS = 5;

/** True when the file may lie in another checkout, or a subagent may have worked in one. */
export function isElsewhere(path: string, evidence: Evidence): boolean {
  return (
    /^(?:\/|~|\.\.|[A-Z]:)|node_modules|site-packages/.test(path) ||
    evidence.turn.steps.some((step) => step.kind === 'unseen' && step.cause === 'delegated')
  );
}

/** True when the turn looked at commits or a pull request that name the file, which the message may be describing. */
export function isInHistory(path: string, evidence: Evidence): boolean {
  return evidence.turn.steps.some(
    (step) =>
      step.kind === 'command' &&
      `${step.command} ${step.output}`.includes(path) &&
      evidence
        .calls(step)
        .some((call) => call.words[0] === 'gh' || isOneOf(gitVerb(call), 'diff|show|log|commit|pull|merge')),
  );
}

/** True unless the session shows that nothing wrote the file, which git now sees as unchanged. */
export function mayHaveChanged(path: string, evidence: Evidence): boolean {
  // A file that a tool changed without naming it would show in git, unless it has been committed since.
  let mayBeCommitted = !evidence.checkout;
  for (const [step, ago] of evidence.stepsBackwards()) {
    if (step.kind === 'unseen' || evidence.changedBy(step).some((changed) => isSameFile(changed, path))) return true;
    const calls = evidence.calls(step);
    mayBeCommitted ||=
      ago > 0 || calls.some((call) => call.opaque || !isOneOf(gitVerb(call) ?? 'add', 'add|status|diff|log|show'));
    if (mayBeCommitted && calls.some(mayWriteUnnamed)) return true;
  }
  return false;
}

/** True when a recent step wrote a file of this name, perhaps in another folder, or ran a tool that named one. */
export function wasWrittenSomewhere(path: string, evidence: Evidence): boolean {
  for (const [step, ago] of evidence.stepsBackwards()) {
    if (ago > RECENT_TURNS) break;
    if (evidence.changedBy(step).some((changed) => isSameFile(changed, path))) return true;
    const namesIt =
      step.kind === 'command' && step.exit === 0 && `${step.command} ${step.output}`.includes(baseName(path));
    if (namesIt && evidence.calls(step).some(mayWriteUnnamed)) return true;
  }
  return false;
}
