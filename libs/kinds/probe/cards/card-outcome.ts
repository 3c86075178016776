import { join, resolve } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { CheckContext } from '../../../core/kind.ts';
import type { Outcome, Table } from '../../../core/result.ts';
import { fallbackWarning } from '../../../runtime/sandbox/choice.ts';
import { cardRunContext } from './card-shell.ts';
import type { CardOptions } from './checks.ts';
import { readCard } from './read-card.ts';
import { STATUS_LEVELS, specimenFinding } from './specimen-finding.ts';
import { trySpecimen } from './specimen.ts';

export async function cardOutcome(options: CardOptions, context: CheckContext): Promise<Outcome> {
  const { workspace, owner } = context;
  const read = readCard(workspace.absolute(options.folder), options.file, options.folder);
  const { file } = read.source;
  const runContext = cardRunContext(workspace, options.sandbox);
  const folders = { root: runContext.root, toys: resolve(runContext.root, options.toys) };

  const findings: Finding[] = [];
  const rows: Table['rows'] = [];
  let tried = 0;
  for (const [index, { target, verdict }] of read.card.verify.entries()) {
    const scratchFolder = { folder: join(context.scratch(), String(index)), owner };
    const result = await trySpecimen(runContext, { read, index, folders }, scratchFolder);
    const { status } = result;
    const found = specimenFinding({ file, cardId: read.card.id, target, verdict }, result);
    if (status === 'run_error') throw new VerigraphError(found[0]?.message ?? status, { file, line: result.line });
    if (status === 'match' || status === 'mismatch') tried += 1;
    findings.push(...found);
    // A mismatch may be known debt, so the ratchet sets its level.
    rows.push({
      ...(status !== 'mismatch' && { level: STATUS_LEVELS[status] }),
      cells: [read.card.id, target, verdict, status],
    });
  }
  if (runContext.fallback !== undefined && tried > 0) {
    findings.push({ ...fallbackWarning('The card', runContext.fallback, 'probe.cardSandbox'), file });
  }
  return {
    findings,
    examined: { cards: Math.min(tried, 1), specimens: tried },
    ...(tried === 0 && { empty: 'Every specimen of the card was skipped.' }),
    tables: [{ title: 'Probe cards', columns: ['Card', 'Specimen', 'Should be', 'Result'], rows }],
  };
}
