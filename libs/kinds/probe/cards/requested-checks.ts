import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Check } from '../../../core/check.ts';
import { VerigraphError } from '../../../core/error.ts';
import { packageFile } from '../../../core/package-files.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { realPath } from '../../../repo/files/disk.ts';
import { findRoot, leavesRoot, relativePath } from '../../../repo/files/paths.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import type { SandboxMode } from '../../../runtime/sandbox/mode.ts';
import { cardCheck } from './card-check.ts';
import { subjectChecker, toyName } from './checker.ts';
import type { CardOptions, Subject } from './card-options.ts';
import type { ReadCard } from './read-card.ts';
import { selectCards, type Selection } from './select-cards.ts';

/** What `probe run` was asked for. Paths are relative to the current folder. */
export interface CardRequest extends Selection {
  /** The folder of cards. Default: the cards that ship with verigraph. */
  cards?: string;
  /** The folder that `toys/` in a card stands for. */
  toys?: string;
  /** A file or a shell command, tried in place of the cards' own checkers. It is expected to be sound. */
  subject?: string;
}

/** One check for each chosen card. Throws for a mistake that would fail them all, so that it is reported once. */
export function requestedChecks(
  workspace: Workspace,
  sandbox: SandboxMode,
  request: CardRequest,
): Check<CardOptions>[] {
  const given = request.cards ?? packageFile('probes');
  const cards = selectCards(given, request);
  if (cards.some(({ read }) => read.format === 'verigraph')) chooseSandbox(sandbox, workspace.env, 'probe.cardSandbox');
  const subject = request.subject === undefined ? undefined : subjectOf(request.subject, workspace);
  const toys = toysFolder(request.toys, subject ? [] : cards.map(({ read }) => read));
  const fromRoot = relativePath(workspace.root, resolve(given)) || '.';
  const folder = leavesRoot(fromRoot) ? resolve(given) : fromRoot;
  return cards.map(({ file }) =>
    cardCheck(workspace, { folder, file, toys, sandbox, request: { subject, set: request.set } }),
  );
}

/** No result of a subject is cached, so it may read this whole repository, and the one or the folder that it lives in. */
function subjectOf(text: string, { root }: Workspace): Subject {
  const cwd = process.cwd();
  const { command, files } = subjectChecker(text, cwd);
  return { text, command, visible: [realPath(root) ?? root, cwd, ...files.map((file) => findRoot(dirname(file)))] };
}

function toysFolder(toys: string | undefined, cards: ReadCard[]): string {
  if (toys !== undefined) {
    if (statSync(toys, { throwIfNoEntry: false })?.isDirectory()) return realPath(toys) ?? resolve(toys);
    throw new VerigraphError('The folder of toys does not exist.', { file: toys });
  }
  const needy = cards.find(({ card }) => card.verify.some(({ ref = '' }) => toyName(ref) !== undefined));
  if (!needy) return 'toys';
  throw new VerigraphError('The card names toys, but no folder of toys was given.', {
    file: needy.source.file,
    advice: 'Add --toys, or aim the cards at a checker of your own with --subject.',
  });
}
