import { Output } from '../commands/output.ts';
import { gitVerb, statusOf } from '../commands/script.ts';
import { isOneOf } from '../one-of.ts';
import type { Step } from '../turn.ts';
import type { Evidence } from './evidence.ts';

interface Attempt {
  command: string;
  /** What shows that it failed. */
  failure?: string;
}

/** The last try to commit or to push, and what the agent did after it. */
interface Trail {
  attempt?: Attempt;
  isThisTurn: boolean;
  edited: string[];
  committedSince: boolean;
  isUnsure: boolean;
  /** The agent has read the history since, and may have found the work there. */
  sawHistory: boolean;
}

const VERBS = { commit: /^(?:commit|merge|cherry-pick|revert|rebase|am)$/, push: /^push$/ };

const FAILED = {
  commit:
    /^(?:nothing to commit|no changes added to commit|nothing added to commit|husky - .*(?:failed|exited)|Author identity unknown|Aborting commit)/m,
  push: /^(?:! \[(?:remote )?rejected\]|error: failed to push|error: src refspec|fatal: (?:The current branch|Could not read from|unable to access|Authentication failed|No configured push))/m,
};

const SUCCEEDED = {
  commit: /^\[.+ [\da-f]{7,}\] /m,
  push: /^(?:\+ )?[\da-f]{7,}\.\.|^\* \[new |^Everything up-to-date/m,
};

export function trailOf(action: 'commit' | 'push', evidence: Evidence): Trail {
  const trail: Trail = { isThisTurn: false, edited: [], committedSince: false, isUnsure: false, sawHistory: false };
  for (const [step, ago] of evidence.stepsBackwards()) {
    const attempt = attemptIn(step, action, evidence);
    if (attempt) return { ...trail, attempt, isThisTurn: ago === 0 };
    const mayDoIt = evidence
      .calls(step)
      .some(
        (call) =>
          (call.opaque &&
            /commit|push|release|publish|ship|deploy|sync|land|submit|^(?:gh|gt|jj|glab) |\.sh\b/.test(
              call.words.join(' '),
            )) ||
          /^(?:npm|pnpm|yarn) version/.test(call.words.join(' ')),
      );
    if (step.kind === 'unseen' || mayDoIt) return { ...trail, isUnsure: true };
    const commit = action === 'push' ? attemptIn(step, 'commit', evidence) : undefined;
    if (ago === 0) trail.edited.push(...evidence.changedBy(step));
    trail.sawHistory ||= evidence.calls(step).some((call) => isOneOf(gitVerb(call), 'log|show'));
    trail.committedSince ||= commit !== undefined && !commit.failure;
    // New work in this turn needs a new commit or push, whatever came before.
    if (ago === 0 && evidence.isFirstOfTurn(step, 0) && (trail.edited.length > 0 || trail.committedSince)) break;
  }
  return trail;
}

function attemptIn(step: Step, action: 'commit' | 'push', evidence: Evidence): Attempt | undefined {
  const calls = evidence.calls(step);
  const at = calls.findLastIndex(
    (call) => VERBS[action].test(gitVerb(call) ?? '') && !call.words.includes('--dry-run'),
  );
  if (step.kind !== 'command' || at === -1) return undefined;
  const { command, exit } = step;
  const output = new Output(step.output);
  const status = statusOf(calls, at, exit);
  if (status === 'passed' || SUCCEEDED[action].test(output.text)) return { command };
  const line = output.text.split('\n').find((text) => FAILED[action].test(text));
  // Staging seldom fails, so a chain that ends in a commit and prints none has not made one.
  const hasFailed =
    status === 'failed' ||
    (Boolean(exit) && calls.every((call, index) => index === at || isOneOf(gitVerb(call) ?? call.words[0], 'add|cd')));
  return { command, failure: line ?? (hasFailed ? `exit code ${exit}: ${output.lastLine()}` : undefined) };
}
