import { mkdirSync, realpathSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, resolve } from 'node:path';
import { VerigraphError, errorCodeOf } from '../../../core/error.ts';
import { packageFile } from '../../../core/package-files.ts';
import { endProcesses } from '../../../runtime/process/ownership.ts';
import { inOrder } from '../../../runtime/pool/in-order.ts';
import { RunFolder } from '../../../runtime/scratch/run-folder.ts';
import { cleanUp } from '../../../runtime/scratch/clean-up.ts';
import type { SandboxMode } from '../../../runtime/sandbox/mode.ts';
import { findRoot } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { cardRunContext, type CardRunContext } from './card-shell.ts';
import type { Equipment } from './card-inputs.ts';
import { subjectChecker, toyName } from './checker.ts';
import type { ReadCard } from './read-card.ts';
import { selectCards, type Selection } from './select-cards.ts';
import { trySpecimen, type SpecimenTask } from './specimen.ts';
import { tally, type Attempt, type CardRun } from './tally.ts';

interface CardRunSettings extends Selection {
  cards?: string;
  toys?: string;
  subject?: string;
  work?: string;
  repeat?: number;
  jobs?: number;
  signal?: AbortSignal;
}

export async function runCards(workspace: Workspace, mode: SandboxMode, settings: CardRunSettings): Promise<CardRun> {
  const { repeat = 1 } = settings;
  const cards = selectCards(settings.cards ?? packageFile('probes'), settings);
  const runContext = cardRunContext(workspace, mode, settings.signal);
  const subject = settings.subject === undefined ? undefined : equipSubject(settings.subject, runContext);
  const aimed = cards.map((read) => (settings.subject === undefined ? read : aimedAt(read, settings.subject)));
  const folders = { root: runContext.root, toys: toysFolder(settings.toys, aimed) };
  const tasks = Array.from({ length: repeat }, (_, round) =>
    aimed.flatMap((read) => read.card.verify.map((_, index) => ({ read, index, folders, subject, round: round + 1 }))),
  ).flat();
  return tally(await attemptAll(runContext, tasks, settings), repeat, runContext.sandbox !== undefined);
}

async function attemptAll(
  runContext: CardRunContext,
  tasks: (SpecimenTask & { round: number })[],
  { work, jobs = availableParallelism() }: CardRunSettings,
): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  const runFolder = openRunFolder(work);
  try {
    const numbered = tasks.map((task, position) => ({ id: String(position), task, position }));
    await inOrder(numbered, Math.max(jobs, 1), async ({ task, position }) => {
      const started = performance.now();
      const scratchFolder = runFolder.allot();
      const stop = (): void => void endProcesses(scratchFolder.owner);
      runContext.signal?.addEventListener('abort', stop);
      try {
        const result = await trySpecimen(runContext, task, scratchFolder);
        attempts[position] = { ...task, result, durationMs: Math.round(performance.now() - started) };
      } finally {
        runContext.signal?.removeEventListener('abort', stop);
        await cleanUp(scratchFolder);
      }
    });
  } finally {
    await runFolder.close();
  }
  return attempts;
}

/** Nothing is cached here, so the subject may read this whole repository, and the one or the folder that it lives in. */
function equipSubject(subject: string, { root }: CardRunContext): Equipment {
  const cwd = process.cwd();
  const { command, files } = subjectChecker(subject, cwd);
  return { command, visible: [root, cwd, ...files.map((file) => findRoot(dirname(file)))] };
}

/** The card with the subject as its only specimen, which is due to be sound. */
function aimedAt(read: ReadCard, subject: string): ReadCard {
  if (read.format === 'probe-kit') {
    return {
      ...read,
      card: { ...read.card, verify: [{ target: subject, ref: subject, cmd: subject, verdict: '报警' }] },
    };
  }
  const source = {
    ...read.source,
    lineOf: ([key = '']: readonly PropertyKey[]) => read.source.lineOf([key === 'verify' ? 'expect' : key]),
  };
  return { ...read, source, card: { ...read.card, verify: [{ target: subject, cmd: subject, verdict: 'sound' }] } };
}

function toysFolder(toys: string | undefined, cards: ReadCard[]): string | undefined {
  if (toys !== undefined) {
    if (statSync(toys, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(toys);
    throw new VerigraphError('The folder of toys does not exist.', { file: toys });
  }
  const needy = cards.find(({ card }) => card.verify.some(({ ref = '' }) => toyName(ref) !== undefined));
  if (!needy) return undefined;
  throw new VerigraphError('The card names toys, but no folder of toys was given.', {
    file: needy.source.file,
    advice: 'Add --toys, or aim the cards at a checker of your own with --subject.',
  });
}

function openRunFolder(work: string | undefined): RunFolder {
  try {
    if (work !== undefined) mkdirSync(work, { recursive: true });
    return new RunFolder(work && resolve(work));
  } catch (error) {
    throw new VerigraphError(`No scratch folder can be made here (${errorCodeOf(error)}).`, { file: work });
  }
}
