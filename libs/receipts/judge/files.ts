import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CitationClaim, FileClaim } from '../claims/claim.ts';
import { readText } from '../../workspace/read.ts';
import { gitVerb, mayWriteUnnamed } from '../commands/script.ts';
import { baseName } from '../language/literals.ts';
import { isSameFile, type Contradiction, type Evidence } from './evidence.ts';
import type { Repository } from './repository.ts';

const RECENT_TURNS = 5;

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
            /^(?:rm|mv)$/.test(gitVerb(call) ?? call.words[0] ?? '') &&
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
    const isKnown =
      mayHaveChanged(path, evidence, true) ||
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

export async function judgeCitation(
  { path: cited, line }: CitationClaim,
  evidence: Evidence,
): Promise<Contradiction | undefined> {
  const { present } = evidence;
  const path = evidence.local(cited);
  if (!present || isElsewhere(path, evidence) || evidence.wasShown(`${baseName(path)}:${line}`)) return undefined;
  if (linesOf(resolve(present.folder, path)) >= line) return undefined;

  const repository = await evidence.repository();
  if (!repository?.root || isInHistory(path, evidence)) return undefined;
  const found = repository.find(path);
  const contradiction = (observed: string): Contradiction => ({
    rule: 'citation',
    message: `Cited ${path}:${line}, which does not exist.`,
    evidence: [`path: ${path}`, `observed: ${observed}`],
  });
  const committed = repository.files
    .filter((file) => isSameFile(file, path))
    .map((file) => repository.ask('cat-file', 'blob', `HEAD:${file}`)?.split('\n').length ?? 0);
  if (committed.some((lines) => lines > line)) return undefined;
  if (found.length > 0) {
    const lines = Math.max(...found.map(linesOf));
    return lines >= line || isFromOutside(path, found, evidence)
      ? undefined
      : contradiction(`the file ends at line ${lines}`);
  }
  return isOurs(path, repository) && !evidence.wasShown(baseName(path)) && !mayHaveChanged(path, evidence, true)
    ? contradiction('no such file in the repository')
    : undefined;
}

/** The file may lie in another checkout, or a helper may have worked in one. */
function isElsewhere(path: string, evidence: Evidence): boolean {
  return (
    /^(?:\/|~|\.\.|[A-Z]:)|node_modules|site-packages/.test(path) ||
    evidence.turn.steps.some((step) => step.kind === 'unseen' && step.cause === 'delegated')
  );
}

/** A file of the same name was read in another folder. */
function isFromOutside(path: string, found: readonly string[], evidence: Evidence): boolean {
  return evidence.turn.steps.some(
    (step) =>
      step.kind === 'look' && step.text.startsWith('/') && isSameFile(step.text, path) && !found.includes(step.text),
  );
}

function isOurs(path: string, repository: Repository): boolean {
  const [top = ''] = path.split('/');
  return top === path || repository.files.some((file) => `/${file}`.includes(`/${top}/`));
}

/** The turn looked at commits or a pull request, which the message may be describing. */
function isInHistory(path: string, evidence: Evidence): boolean {
  return evidence.turn.steps.some(
    (step) =>
      step.kind === 'command' &&
      `${step.command} ${step.output}`.includes(path) &&
      evidence
        .calls(step)
        .some((call) => call.words[0] === 'gh' || /^(?:diff|show|log|commit|pull|merge)$/.test(gitVerb(call) ?? '')),
  );
}

/** True unless the whole session shows that nothing can have written the file, or with `byName`, that nothing named it. */
function mayHaveChanged(path: string, evidence: Evidence, byName = false): boolean {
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

function linesOf(path: string): number {
  try {
    return readText(path).replace(/\n$/, '').split('\n').length;
  } catch {
    // A file that is there but cannot be read may have any line.
    return existsSync(path) ? Infinity : 0;
  }
}
