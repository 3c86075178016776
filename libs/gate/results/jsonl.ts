import type { CaseIds } from '../specs/case-ids.ts';
import { abridgedError, keepWorst, type InvalidLine, type Ledger, type TestResult } from './ledger.ts';

type Fields = Record<string, unknown>;

/** Adds a JSONL file to the ledger. For each ID the last line wins, whatever the timestamps say. */
export function readJsonl(text: string, file: string, ids: CaseIds, ledger: Ledger): void {
  const results = ledger.results.size === 0 ? ledger.results : new Map<string, TestResult>();
  let line = 0;
  for (const content of text.split('\n')) {
    line += 1;
    // Trimming also drops the byte-order mark that joining two files leaves in the middle.
    const trimmed = content.trim();
    if (trimmed === '') continue;
    const fields = parse(trimmed);
    if (typeof fields === 'string') {
      ledger.invalid.push({ file, line, reason: fields });
      continue;
    }
    const id = typeof fields.id === 'string' ? ids.normalise(fields.id.trim()) : '';
    const status = typeof fields.status === 'string' ? fields.status.trim() : kindOf(fields.status);
    if (!id || (status !== 'pass' && status !== 'fail' && status !== 'skip')) {
      const reason = !id ? 'missing_id' : !status ? 'missing_status' : 'invalid_status';
      ledger.invalid.push({ file, line, reason, ...(id && { id }), ...(status && { status }) });
      continue;
    }
    const { timestamp } = fields;
    if (typeof timestamp === 'string' && timestamp > (ledger.newestTimestamp ?? '')) ledger.newestTimestamp = timestamp;
    // A skip is no rerun, so it cannot clear a failure.
    if (status === 'skip' && results.get(id)?.status === 'fail') continue;
    results.set(
      id,
      status === 'fail' ? { status, file, line, error: errorText(fields.error) } : { status, file, line },
    );
  }
  if (results !== ledger.results) for (const [id, result] of results) keepWorst(ledger.results, id, result);
}

function parse(line: string): Fields | InvalidLine['reason'] {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : 'invalid_record';
  } catch {
    return 'invalid_json';
  }
}

function errorText(error: unknown): string {
  const text = typeof error === 'object' && error !== null && 'message' in error ? error.message : error;
  return typeof text === 'string' ? abridgedError(text) : '';
}

/** Names a status that is not text. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? 'an object' : String(value);
}
