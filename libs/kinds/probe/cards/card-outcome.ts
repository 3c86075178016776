import { join, resolve } from 'node:path';
import { COULD_NOT_RUN } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { CheckContext } from '../../../core/kind.ts';
import type { Outcome } from '../../../core/result.ts';
import { fallbackWarning } from '../../../runtime/sandbox/choice.ts';
import { detailOf, type CardDetails } from './card-run.ts';
import { cardRunContext } from './card-shell.ts';
import type { CardOptions } from './card-options.ts';
import { readCard, type ReadCard } from './read-card.ts';
import { checkerFinding } from './checker-finding.ts';
import { tryChecker } from './try-checker.ts';
import { STATUS_LEVELS } from './status.ts';

/** Tries each of the card's checkers, in a scratch folder of its own. */
export async function cardOutcome(options: CardOptions, context: CheckContext): Promise<Outcome<CardDetails>> {
  const { workspace, owner, signal } = context;
  const read = asRequested(readCard(workspace.absolute(options.folder), options.file, options.folder), options);
  const { file } = read.source;
  // A card in probe-kit's format runs nothing, so it needs no sandbox.
  const runContext = cardRunContext(workspace, read.format === 'verigraph' ? options.sandbox : 'off', signal);
  const folders = { root: runContext.root, toys: resolve(runContext.root, options.toys) };

  const findings: Finding[] = [];
  const details: CardDetails['details'] = [];
  for (const [index, { target, verdict }] of read.card.verify.entries()) {
    const started = performance.now();
    const task = { read, index, folders, subject: options.request?.subject };
    const result = await tryChecker(runContext, task, { folder: join(context.scratch(), String(index)), owner });
    findings.push(...checkerFinding({ file, cardId: read.card.id, target, verdict }, result));
    details.push(detailOf(task, result, Math.round(performance.now() - started)));
  }

  const tried = details.filter(({ result }) => result === 'match' || result === 'mismatch').length;
  if (runContext.fallback && tried > 0) {
    findings.push({ ...fallbackWarning('The card', runContext.fallback, 'probe.cardSandbox'), file });
  }
  const skips = details.flatMap(({ skip_reason }) => skip_reason ?? []);
  const reported = skips.length === details.length ? [undecidedFinding(read, skips)] : findings;
  // A mismatch may be known debt, so its row takes the level that the ratchet gives the finding.
  const rows = details.map(({ card, target, verdict, result }) => ({
    ...(result !== 'mismatch' && { level: STATUS_LEVELS[result] }),
    cells: [card, target, verdict, result],
  }));
  return {
    findings: reported,
    examined: { cards: Math.min(tried, 1), specimens: tried },
    couldNotRun: reported.some(({ rule }) => rule === COULD_NOT_RUN),
    tables: [{ title: 'Probe cards', columns: ['Card', 'Specimen', 'Should be', 'Result'], rows }],
    // These hold times, which would make a stored result differ from run to run.
    ...(options.request && {
      details: { details, isUnconfined: skips.length < details.length && !runContext.sandbox },
    }),
  };
}

/** The card with the requested variables, and with the subject, if there is one, as its only checker. */
function asRequested(read: ReadCard, { request: { subject, set } = {} }: CardOptions): ReadCard {
  const entry = subject && { target: subject.text, cmd: subject.text };
  if (read.format === 'probe-kit') {
    return entry ? { ...read, card: { ...read.card, verify: [{ ...entry, ref: entry.cmd, verdict: '报警' }] } } : read;
  }
  const card = { ...read.card, vars: { ...read.card.vars, ...set } };
  if (!entry) return { ...read, card };
  const lineOf = ([key = '']: readonly PropertyKey[]): number =>
    read.source.lineOf([key === 'verify' ? 'expect' : key]);
  return { ...read, source: { ...read.source, lineOf }, card: { ...card, verify: [{ ...entry, verdict: 'sound' }] } };
}

function undecidedFinding({ source, format }: ReadCard, reasons: string[]): Finding {
  return {
    rule: COULD_NOT_RUN,
    level: 'error',
    message: `The card decided nothing, as every specimen was skipped: ${[...new Set(reasons)].join('; ')}.`,
    advice:
      format === 'probe-kit'
        ? 'Convert the card as docs/migrating.md describes, or move it out of the folder of cards.'
        : 'Install the programs in its "deps" and give it a checker to try, or move it out of the folder of cards.',
    file: source.file,
  };
}
