import { VerigraphError } from '../../../core/error.ts';
import { findProgram } from '../../../runtime/process/find-program.ts';
import type { ScratchFolder } from '../../../runtime/scratch/clean-up.ts';
import type { CardRunContext } from './card-shell.ts';
import { checkerAccess, type CheckerAccess } from './card-inputs.ts';
import type { CheckerEntry } from './card-schema.ts';
import type { Folders } from './checker.ts';
import { experiment, type Behaviour } from './experiment.ts';
import type { ReadCard } from './read-card.ts';
import type { CheckerStatus } from './status.ts';
import { VoidExperiment } from './trial.ts';

const TAIL_CHARACTERS = 600;
const PROBE_KIT_REASON = "the card is in probe-kit's format, whose steps and outcomes are prose";

/** What became of one checker on one card. It holds no local path. */
export interface CheckerResult {
  status: CheckerStatus;
  /** Present unless it matched. */
  reason?: string;
  behaviour?: Behaviour;
  /** The line of the card to look at. */
  line?: number;
  exitCode?: number;
  crashed: boolean;
  injected: boolean;
  stdout: string;
  stderr: string;
}

export interface CheckerTask {
  read: ReadCard;
  /** Its place in the card's `verify`. */
  index: number;
  folders: Folders;
  /** Tried in place of the checker that the card names. */
  subject?: CheckerAccess;
}

export async function tryChecker(
  runContext: CardRunContext,
  task: CheckerTask,
  scratchFolder: ScratchFolder,
): Promise<CheckerResult> {
  const { read, index } = task;
  const untried = {
    line: read.source.lineOf(['verify', index]),
    crashed: false,
    injected: false,
    stdout: '',
    stderr: '',
  };
  const skipped = (reason: string): CheckerResult => ({ ...untried, status: 'skipped', reason });
  if (read.format === 'probe-kit') return skipped(PROBE_KIT_REASON);

  const { card } = read;
  const entry = card.verify[index] as CheckerEntry;
  const { verdict, observed } = entry;
  if (verdict === 'not-applicable') return skipped(`not applicable: ${observed}`);
  const missing = card.deps.filter((name) => !findProgram(name, runContext.searchPath));
  if (missing.length > 0) return skipped(`not installed: ${missing.join(', ')}`);

  try {
    const access = task.subject ?? checkerAccess(card, entry, task.folders);
    const { behaviour, trial, reason } = await experiment({ runContext, card, ...access, scratchFolder }, verdict);
    return {
      line: untried.line,
      ...(reason === undefined ? { status: 'match' } : { status: 'mismatch', reason }),
      behaviour,
      exitCode: trial.exitCode,
      crashed: trial.crash !== undefined,
      injected: true,
      stdout: tail(trial.stdout),
      stderr: tail(trial.stderr),
    };
  } catch (error) {
    if (error instanceof VerigraphError) return { ...untried, status: 'run_error', reason: error.message };
    if (!(error instanceof VoidExperiment)) throw error;
    const line = read.source.lineOf([error.step]);
    return { ...untried, status: 'void', reason: error.message, line, stderr: tail(error.log) };
  }
}

function tail(text: string): string {
  return text.slice(-TAIL_CHARACTERS).replace(/^[\uDC00-\uDFFF]/, '');
}
