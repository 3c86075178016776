import type { Observation } from '../results/judge-claim.ts';

// A running example reports to docex among its own output, so that the order of the two is known. A record is the
// run's token, "@", one JSON object and a line end.

/** A shell's status for a command that does not exist. */
export const COMMAND_NOT_FOUND = 127;

/** A statement with a stated result begins, or has ended. */
export interface ClaimRecord extends Partial<Pick<Observation, 'values' | 'asText' | 'thrown'>> {
  claim: number;
  begins?: boolean;
}

/** What doctest says of one `>>>` statement. Lines count from 0 inside the fence. */
export interface SessionRecord {
  prompt: number;
  /** The first line of the output that the page shows. */
  start: number;
  indent: number;
  want: string;
  got: string;
  isRight: boolean;
}

export interface Report {
  /** stdout and stderr in the order written: one text, or one for each command that a transcript reached. */
  outputs: string[];
  /** The status of each of a transcript's commands but the last. */
  statuses: number[];
  observations: [claim: number, Observation][];
  session: SessionRecord[];
}

/** The arguments with which `printf` ends one command of a transcript. */
export function exitRecord(token: string, status: string): string {
  return `'${token}@{"exit":%d}\\n' ${status}`;
}

/** Separates a block's own output from the records in it. */
export function readReport(captured: string, token: string): Report {
  const [first = '', ...parts] = captured.split(`${token}@`);
  const report: Report = { outputs: [], statuses: [], observations: [], session: [] };
  const beginnings = new Map<number, number>();
  const ended: [ClaimRecord, start: number, end: number][] = [];
  let [text, commandStart] = [first, 0];
  for (const part of parts) {
    const lineEnd = part.indexOf('\n');
    const record = parsed(part.slice(0, lineEnd));
    if (record && 'exit' in record) {
      report.outputs.push(text.slice(commandStart));
      report.statuses.push(record.exit);
      commandStart = text.length;
    } else if (record && 'want' in record) report.session.push(record);
    else if (record?.begins) beginnings.set(record.claim, text.length);
    else if (record) ended.push([record, beginnings.get(record.claim) ?? text.length, text.length]);
    text += lineEnd === -1 ? '' : part.slice(lineEnd + 1);
  }
  report.outputs.push(text.slice(commandStart));
  report.observations = ended.map(([{ claim, values = [], asText, thrown }, start, end]) => [
    claim,
    { values, asText, thrown, printed: text.slice(start, end), printedLater: text.slice(start) },
  ]);
  return report;
}

/** A record is cut short when its process is killed while it writes. */
function parsed(line: string): ClaimRecord | SessionRecord | { exit: number } | undefined {
  try {
    return JSON.parse(line) as ClaimRecord;
  } catch {
    return undefined;
  }
}
