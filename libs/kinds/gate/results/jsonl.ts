import { isMapping, type Fields } from '../../../core/mapping.ts';
import type { CaseIds } from '../specs/case-ids.ts';
import { abridgedError, type InvalidLine, type Ledger, type TestStatus } from './ledger.ts';

// A whole line as reporters write most of them, and valid JSON. Matching it is quicker than parsing it.
const USUAL_PASS =
  /\{"id": ?"([\w.-]+)", ?"status": ?"pass"(?:, ?"(?:duration_ms|timestamp|scenario)": ?(?:"[\w:.+-]*"|(?:0|[1-9]\d*)(?:\.\d+)?)){0,3}\}(?![^\n])/y;

/** Adds a JSONL file to the ledger. For each ID the last line wins, whatever the timestamps say. */
export function readJsonl(text: string, file: string, ids: CaseIds, ledger: Ledger): void {
  for (let start = 0, end, line = 1; start < text.length; start = end + 1, line += 1) {
    USUAL_PASS.lastIndex = start;
    const passed = USUAL_PASS.exec(text)?.[1];
    if (passed) {
      end = USUAL_PASS.lastIndex;
      ledger.record({ id: ids.normalise(passed), status: 'pass', file, line });
      continue;
    }
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    // Trimming also drops the byte-order mark that joining two files leaves in the middle.
    const content = text.slice(start, end).trim();
    if (content === '') continue;
    const record = recordOf(content);
    if ('reason' in record) {
      ledger.invalid.push({ file, line, ...record });
      continue;
    }
    ledger.record({ ...record, id: ids.normalise(record.id), file, line });
  }
  ledger.lastTimestamp = lastTimestampOf(text) ?? ledger.lastTimestamp;
}

function recordOf(
  line: string,
): { id: string; status: TestStatus; error: string } | Omit<InvalidLine, 'file' | 'line'> {
  const fields = parse(line);
  if (typeof fields === 'string') return { reason: fields };
  const id = typeof fields.id === 'string' ? fields.id.trim() : '';
  const status = typeof fields.status === 'string' ? fields.status.trim() : kindOf(fields.status);
  if (id && (status === 'pass' || status === 'fail' || status === 'skip')) {
    return { id, status, error: errorText(fields.error) };
  }
  const reason = !id ? 'missing_id' : !status ? 'missing_status' : 'invalid_status';
  return { reason, ...(id && { id }), ...(status && { status }) };
}

function lastTimestampOf(text: string): string | undefined {
  const records = text.trimEnd();
  const fields = parse(records.slice(records.lastIndexOf('\n') + 1));
  return typeof fields !== 'string' && typeof fields.timestamp === 'string' ? fields.timestamp : undefined;
}

function parse(line: string): Fields | InvalidLine['reason'] {
  try {
    const value: unknown = JSON.parse(line);
    return isMapping(value) ? value : 'invalid_record';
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
