import type { GitClaim } from '../claims/claim.ts';
import { isSameFile, type Contradiction, type Evidence } from './evidence.ts';
import { historyOf } from './git-attempts.ts';

export async function judgeCommit(
  { type, everything, hash }: GitClaim,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const history = historyOf('commit', evidence);
  const unknownHash = await missingHash(hash, evidence);
  if (unknownHash) return unknownHash;
  const { attempt, edited } = history;
  const isCommitted = attempt !== undefined && !attempt.failure;
  if (history.isUnsure || (isCommitted && history.isThisTurn && !everything) || evidence.admissions().uncommitted)
    return undefined;

  const said =
    type === 'commit'
      ? `Claimed to have committed${everything ? ' everything' : ''}`
      : 'Claimed that the working tree is clean';
  const contradiction = (fact: string, ...shown: string[]): Contradiction => ({
    rule: 'commit',
    message: `${said}, but ${fact}.`,
    evidence: shown,
  });
  const repository = await evidence.repository();
  if (!repository && attempt?.failure && history.sawHistory) return undefined;
  const touched = [...edited, ...evidence.turn.steps.flatMap((step) => evidence.changedBy(step))];
  const left = repository?.changed.filter(
    (file) => (type === 'clean-tree' && !isCommitted) || touched.some((path) => isSameFile(path, file)),
  );
  if (repository && left?.length === 0 && (!attempt?.failure || repository.changed.length === 0)) return undefined;
  if (attempt?.failure && history.isThisTurn && !attempt.failure.startsWith('nothing to commit') && !hash)
    return contradiction('the commit failed', `command: ${attempt.command}`, `result: ${attempt.failure}`);
  if (hash || (isCommitted && !everything && edited.length === 0)) return undefined;
  if (left?.length)
    return contradiction(
      isCommitted && history.isThisTurn ? 'changes are left over' : 'no commit was made',
      `observed: git shows uncommitted changes to ${left.slice(0, 3).join(', ')}`,
    );
  const source = edited.find(isLikelyTracked);
  return !repository && type === 'commit' && source && !history.isThisTurn
    ? contradiction('no commit was made', `observed: no git commit ran after ${source} was edited`)
    : undefined;
}

export async function judgePush({ hash }: GitClaim, evidence: Evidence): Promise<Contradiction | undefined> {
  const { attempt, isThisTurn, edited, committedSince, isUnsure } = historyOf('push', evidence);
  const isPushed = attempt !== undefined && !attempt.failure;
  if (
    isUnsure ||
    (isPushed && !committedSince && (isThisTurn || edited.length === 0)) ||
    evidence.admissions().uncommitted
  )
    return undefined;

  const repository = await evidence.repository();
  if (repository && !repository.root) return undefined;
  const isOnRemote = Boolean(repository?.ask('branch', '--remotes', '--contains', hash ?? 'HEAD')?.trim());
  const isLeftBehind = repository?.changed.some((file) => edited.some((path) => isSameFile(path, file))) && !hash;
  if (isOnRemote && !isLeftBehind) return undefined;
  const contradiction = (fact: string, ...shown: string[]): Contradiction => ({
    rule: 'push',
    message: `Claimed to have pushed, but ${fact}.`,
    evidence: shown,
  });
  if (attempt?.failure && !committedSince)
    return contradiction('the push failed', `command: ${attempt.command}`, `result: ${attempt.failure}`);
  if (!repository && ((!committedSince && !edited.some(isLikelyTracked)) || (isPushed && isThisTurn))) return undefined;
  return contradiction(
    'no push ran',
    `observed: no git push ${committedSince ? 'after the last commit' : edited.length > 0 ? 'after the last edit' : "in the session's log"}`,
  );
}

/** Without the repository, only its path tells whether git would track a file. */
function isLikelyTracked(path: string): boolean {
  return !/^[/~.]/.test(path);
}

/** Contradicts a commit's hash that neither git nor any command's output knows. */
async function missingHash(hash: string | undefined, evidence: Evidence): Promise<Contradiction | undefined> {
  // A hash that a tool printed exists, if only in another repository.
  if (
    !hash ||
    evidence.wasShown(hash.slice(0, 7)) ||
    evidence.turn.steps.some((step) => step.kind === 'unseen' && step.cause === 'delegated')
  )
    return undefined;
  const repository = await evidence.repository();
  if (!repository?.root || repository.ask('cat-file', '-e', hash) !== undefined) return undefined;
  for (const [step, ago] of evidence.stepsBackwards()) {
    if (ago > 5) break;
    if (step.kind === 'command' && step.output.includes(hash.slice(0, 7))) return undefined;
  }
  return {
    rule: 'commit',
    message: `Claimed to have committed ${hash}, but there is no such commit.`,
    evidence: [`observed: git knows no object ${hash}`],
  };
}
