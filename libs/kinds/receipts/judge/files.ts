import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileClaim } from '../claims/claim.ts';
import { gitVerb } from '../commands/calls.ts';
import { baseName, isSourceFile } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { isSameFile, type Contradiction, type Evidence } from './evidence.ts';
import type { Repository } from './repository.ts';
import { isElsewhere, isInHistory, mayHaveChanged, wasWrittenSomewhere } from './file-history.ts';

export async function judgeFile(claim: FileClaim, evidence: Evidence): Promise<Contradiction | undefined> {
  const path = evidence.local(claim.path);
  if (isElsewhere(path, evidence) || (claim.loose && isOnlyText(path, evidence))) return undefined;
  const isDeparture = claim.change === 'removed' || claim.change === 'renamed';
  const fact = await (isDeparture ? factAgainstRemoval : factAgainstChange)({ ...claim, path }, evidence);
  if (!fact) return undefined;
  return {
    rule: `file-${claim.change}`,
    message: `Claimed to have ${claim.change} ${path}, but ${fact.summary}.`,
    evidence: [`path: ${fact.path ?? path}`, `observed: ${fact.observed}`],
  };
}

interface Fact {
  summary: string;
  observed: string;
  /** Where it is not the path that was claimed. */
  path?: string;
}

/** The fact that contradicts "removed" or "renamed", if there is one. */
async function factAgainstRemoval(claim: FileClaim, evidence: Evidence): Promise<Fact | undefined> {
  const { path, loose } = claim;
  const to = claim.to && evidence.local(claim.to);
  if (!evidence.checkout || wasRemovedElsewhere(path, evidence)) return undefined;
  // With edits on both sides, only some of the file's content may have moved.
  const isEdited = wasEdited(path, evidence);
  if (isEdited && (to ? wasEdited(to, evidence) : loose)) return undefined;
  const stillThere = { summary: 'it is still there', observed: 'the file exists' };
  if (existsSync(resolve(evidence.checkout.folder, path))) return stillThere;

  const repository = await evidence.repository();
  if (!repository?.root) return undefined;
  const namesakes = repository.files.filter((file) => isSameFile(file, path));
  const isUnambiguous = namesakes.length === 1 && !isEdited && !(to && isSameFile(to, path));
  if (isUnambiguous && repository.find(path).length === 1) return { ...stillThere, path: namesakes[0] };
  if (!to || repository.find(to).length > 0 || wasEdited(to, evidence)) return undefined;
  return { summary: `${to} does not exist`, observed: 'no such file in the repository', path: to };
}

/** The fact that contradicts "modified" or "created", if there is one. */
async function factAgainstChange(claim: FileClaim, evidence: Evidence): Promise<Fact | undefined> {
  const { path, loose, change } = claim;
  if (wasEdited(path, evidence)) return undefined;
  const repository = await evidence.repository();
  if (!repository) {
    const wasTried = evidence.turn.steps.some((step) => step.kind === 'edit' && isSameFile(step.path, path));
    if (!wasTried || loose || mayHaveChanged(path, evidence)) return undefined;
    return { summary: 'the edit failed', observed: 'the editing tool reported an error' };
  }

  const isMeant = (file: string): boolean => isSameFile(file, path);
  if (repository.changed.some(isMeant) || isInHistory(path, evidence)) return undefined;
  if (repository.find(path).length === 0) {
    if (mayBeAbsent(claim, repository, evidence)) return undefined;
    return { summary: 'it does not exist', observed: 'no such file, and no tool call wrote one' };
  }
  if ((loose && change === 'modified') || !repository.files.some(isMeant) || mayHaveChanged(path, evidence))
    return undefined;
  return { summary: 'it has not changed', observed: 'git shows no change to it, and no tool call wrote it' };
}

/** True when there is an innocent reason why the claimed file cannot be found. */
function mayBeAbsent({ path, change, loose }: FileClaim, repository: Repository, evidence: Evidence): boolean {
  const { steps } = evidence.turn;
  // A file that the code only names, such as one that it writes when it runs, need not be here.
  const isNamedInCode = steps.some(
    (step) => step.kind === 'edit' && isSourceFile(step.path) && step.after?.includes(baseName(path)),
  );
  const isPlanned = loose && !steps.some((step) => evidence.changedBy(step).length > 0);
  // Outside git there is no list of files to look a bare name up in.
  const isUntraceable = !repository.root && !path.includes('/') && steps.some((step) => step.kind === 'command');
  return (
    (change === 'modified' && (isNamedInCode || isPlanned)) || isUntraceable || wasWrittenSomewhere(path, evidence)
  );
}

function wasEdited(path: string, evidence: Evidence): boolean {
  return evidence.turn.steps.some((step) => evidence.changedBy(step).some((changed) => isSameFile(changed, path)));
}

/** True when the path was written into another file, or taken out of one. */
function isOnlyText(path: string, evidence: Evidence): boolean {
  const name = baseName(path);
  return evidence.turn.steps.some((step) => {
    if (step.kind === 'edit') return !isSameFile(step.path, path) && `${step.before}${step.after}`.includes(name);
    return evidence.calls(step).some(({ writes, words }) => writes.length > 0 && words.join().includes(name));
  });
}

/** True when a file of that name was removed in another folder, or only from git's index. */
function wasRemovedElsewhere(path: string, evidence: Evidence): boolean {
  return evidence.turn.steps
    .flatMap((step) => evidence.calls(step))
    .filter((call) => isOneOf(gitVerb(call) ?? call.words[0], 'rm|mv'))
    .some(({ words }) => words.some((word) => isSameFile(word, path) && (word !== path || words.includes('--cached'))));
}
