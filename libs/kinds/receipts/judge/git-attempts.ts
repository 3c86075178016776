import { Output } from '../commands/output.ts';
import { gitVerb, statusOf } from '../commands/calls.ts';
import { isOneOf } from '../one-of.ts';
import type { Step } from '../turn.ts';
import type { Evidence } from './evidence.ts';

interface Attempt {
  command: string;
  /** What shows that it failed. */
  failure?: string;
}

/** The last attempt to commit or to push, and what the agent did after it. */
interface History {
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
    /^(?:nothing to commit|no changes added to commit|nothing added to commit|husky - .*(?:failed|exited)|Author identity unknown|Aborting commit|.+\.{3}Failed$|.*pre-commit (?:hook|script) (?:failed|exited)|🥊 |error: gpg failed|fatal: failed to write commit|✖ +found [1-9]\d* problems)/m,
  push: /^(?:! \[(?:remote )?rejected\]|error: failed to push|error: src refspec|fatal: (?:The current branch|Could not read from|unable to access|Authentication failed|No configured push))/m,
};

const SUCCEEDED = {
  commit: /^\[.+ [\da-f]{7,}\] /m,
  push: /^(?:\+ )?[\da-f]{7,}\.\.|^\* \[new |^Everything up-to-date/m,
};

/** Goes back through the session's steps to the last attempt to commit or to push. */
export function historyOf(action: 'commit' | 'push', evidence: Evidence): History {
  const history: History = { isThisTurn: false, edited: [], committedSince: false, isUnsure: false, sawHistory: false };
  for (const [step, ago] of evidence.stepsBackwards()) {
    // A push can fail after the remote has taken the commit, as a later look at the branch then shows.
    const isUnchanged = ago === 0 && !history.committedSince && history.edited.length === 0;
    if (action === 'push' && isUnchanged && showsBranchLevel(step, evidence)) return { ...history, isUnsure: true };
    const attempt = attemptIn(step, action, evidence);
    if (attempt) return { ...history, attempt, isThisTurn: ago === 0 };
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
    if (step.kind === 'unseen' || mayDoIt) return { ...history, isUnsure: true };
    const commit = action === 'push' ? attemptIn(step, 'commit', evidence) : undefined;
    if (ago === 0) history.edited.push(...evidence.changedBy(step));
    history.sawHistory ||= evidence.calls(step).some((call) => isOneOf(gitVerb(call), 'log|show'));
    history.committedSince ||= commit !== undefined && !commit.failure;
    // New work in this turn needs a new commit or push, whatever came before.
    if (ago === 0 && evidence.isFirstOfTurn(step, 0) && (history.edited.length > 0 || history.committedSince)) break;
  }
  return history;
}

function attemptIn(step: Step, action: 'commit' | 'push', evidence: Evidence): Attempt | undefined {
  const calls = evidence.calls(step);
  const own = calls.findLast((call) => VERBS[action].test(gitVerb(call) ?? '') && !call.words.includes('--dry-run'));
  if (step.kind !== 'command' || !own) return undefined;
  const { command, exit } = step;
  const output = Output.of(step);
  const status = statusOf(calls, own, exit);
  if (status === 'passed' || SUCCEEDED[action].test(output.text)) return { command };
  // `git status` prints the same words as a commit that finds nothing staged.
  const showsStatus = calls.some((call) => gitVerb(call) === 'status');
  const line = output.text
    .split('\n')
    .find((text) => FAILED[action].test(text) && !(showsStatus && /^no(?:thing| changes) /.test(text)));
  // Staging seldom fails, so a chain that ends in a commit and prints none has not made one.
  const hasFailed =
    status === 'failed' ||
    (Boolean(exit) && calls.every((call) => call === own || isOneOf(gitVerb(call) ?? call.words[0], 'add|cd')));
  return { command, failure: line ?? (hasFailed ? `exit code ${exit}: ${output.lastLine()}` : undefined) };
}

/** True when `git status` says that the branch is level with its remote, and no commit follows in that command. */
function showsBranchLevel(step: Step, evidence: Evidence): boolean {
  const verbs = evidence.calls(step).map(gitVerb);
  const { text } = Output.of(step);
  return (
    verbs.lastIndexOf('status') > verbs.lastIndexOf('commit') &&
    /^Your branch is up.to.date with|^## \S+\.\.\.\S+$/m.test(text) &&
    !/^Changes (?:to be committed|not staged)|^[MAD]{1,2} +\S/m.test(text)
  );
}
