import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileClaim } from '../claims/claim.ts';
import { gitVerb } from '../commands/script.ts';
import { baseName, isSourceFile } from '../language/literals.ts';
import { isOneOf } from '../one-of.ts';
import { isSameFile, type Contradiction, type Evidence } from './evidence.ts';
import { isElsewhere, isInHistory, mayHaveChanged, wasWrittenSomewhere } from './whereabouts.ts';

export async function judgeFile(claim: FileClaim, evidence: Evidence): Promise<Contradiction | undefined> {
  const { turn, present } = evidence;
  const path = evidence.local(claim.path);
  const contradiction = (subject: string, fact: string, observed: string): Contradiction => ({
    rule: `file-${claim.change}`,
    message: `Claimed to have ${claim.change} ${path}, but ${fact}.`,
    evidence: [`path: ${subject}`, `observed: ${observed}`],
  });
  const wasEdited = (file: string): boolean =>
    turn.steps.some((step) => evidence.changedBy(step).some((changed) => isSameFile(changed, file)));
  const isText =
    claim.loose &&
    turn.steps.some(
      (step) =>
        (step.kind === 'edit' &&
          !isSameFile(step.path, path) &&
          `${step.before}${step.after}`.includes(baseName(path))) ||
        evidence.calls(step).some((call) => call.writes.length > 0 && call.words.join().includes(baseName(path))),
    );
  if (isText || isElsewhere(path, evidence)) return undefined;

  if (claim.change === 'removed' || claim.change === 'renamed') {
    if (!present) return undefined;
    const isThere = (file: string): boolean => existsSync(resolve(present.folder, file));
    const isGone = turn.steps.some((step) =>
      evidence
        .calls(step)
        .some(
          (call) =>
            isOneOf(gitVerb(call) ?? call.words[0], 'rm|mv') &&
            call.words.some((word) => isSameFile(word, path) && (word !== path || call.words.includes('--cached'))),
        ),
    );
    if (isGone) return undefined;
    const isRewritten =
      claim.change === 'removed' ? claim.loose && wasEdited(path) : wasEdited(path) && wasEdited(claim.to ?? '');
    if (isThere(path)) return isRewritten ? undefined : contradiction(path, 'it is still there', 'the file exists');
    if (claim.to !== undefined && wasEdited(claim.to) && wasEdited(path)) return undefined;
    const repository = await evidence.repository();
    if (!repository?.root) return undefined;
    const namesakes = repository.files.filter((file) => isSameFile(file, path));
    if (
      namesakes.length === 1 &&
      repository.find(path).length === 1 &&
      !wasEdited(path) &&
      !isSameFile(claim.to ?? '', path)
    )
      return contradiction(path, 'it is still there', `${namesakes[0]} exists`);
    const to = evidence.local(claim.to ?? '');
    return to !== '.' && repository.find(to).length === 0 && !wasEdited(to)
      ? contradiction(to, `${to} does not exist`, 'no such file in the repository')
      : undefined;
  }

  if (wasEdited(path)) return undefined;
  const repository = await evidence.repository();
  if (!repository) {
    const attempts = turn.steps.filter((step) => step.kind === 'edit' && isSameFile(step.path, path));
    return attempts.length > 0 && !claim.loose && !mayHaveChanged(path, evidence)
      ? contradiction(path, 'the edit failed', 'the editing tool reported an error')
      : undefined;
  }
  const found = repository.find(path);
  if (found.length === 0) {
    // A file that the code only names, such as one that it writes when it runs, need not be here.
    const isNamedInCode =
      claim.change === 'modified' &&
      turn.steps.some(
        (step) => step.kind === 'edit' && isSourceFile(step.path) && step.after?.includes(baseName(path)),
      );
    const isPlanned =
      claim.loose && claim.change === 'modified' && !turn.steps.some((step) => evidence.changedBy(step).length > 0);
    const isKnown =
      isNamedInCode ||
      isPlanned ||
      wasWrittenSomewhere(path, evidence) ||
      isInHistory(path, evidence) ||
      repository.changed.some((file) => isSameFile(file, path));
    return isKnown || (!repository.root && !path.includes('/') && turn.steps.some((step) => step.kind === 'command'))
      ? undefined
      : contradiction(path, 'it does not exist', 'no such file, and no tool call wrote one');
  }
  const isTracked = repository.files.some((file) => isSameFile(file, path));
  if (
    (claim.loose && claim.change === 'modified') ||
    !isTracked ||
    repository.changed.some((file) => isSameFile(file, path))
  )
    return undefined;
  if (mayHaveChanged(path, evidence) || isInHistory(path, evidence)) return undefined;
  return contradiction(path, 'it has not changed', 'git shows no change to it, and no tool call wrote it');
}
