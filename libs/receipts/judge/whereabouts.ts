import { gitVerb, mayWriteUnnamed } from '../commands/script.ts';
import { baseName } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { isSameFile, type Evidence } from './evidence.ts';

const RECENT_TURNS = 5;

/** The file may lie in another checkout, or a helper may have worked in one. */
export function isElsewhere(path: string, evidence: Evidence): boolean {
  return (
    /^(?:\/|~|\.\.|[A-Z]:)|node_modules|site-packages/.test(path) ||
    evidence.turn.steps.some((step) => step.kind === 'unseen' && step.cause === 'delegated')
  );
}

/** The turn looked at commits or a pull request, which the message may be describing. */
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

/** True unless the whole session shows that nothing can have written the file, or with `byName`, that nothing named it. */
export function mayHaveChanged(path: string, evidence: Evidence, byName = false): boolean {
  const name = baseName(path);
  for (const [step, ago] of evidence.stepsBackwards()) {
    if (byName && ago > RECENT_TURNS) return false;
    if (evidence.changedBy(step).some((changed) => isSameFile(changed, path))) return true;
    const calls = evidence.calls(step).filter(mayWriteUnnamed);
    if (byName) {
      if (
        step.kind === 'command' &&
        calls.length > 0 &&
        step.exit === 0 &&
        `${step.command} ${step.output}`.includes(name)
      )
        return true;
    } else if (step.kind === 'unseen' || calls.length > 0) return true;
  }
  return false;
}
