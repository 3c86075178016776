import { isMapping } from '../../core/mapping.ts';
import { maskSecrets } from '../../core/secrets.ts';
import type { Environment } from '../../core/workspace.ts';
import { errorText, type CaseRecord, type InvalidLine } from './model.ts';

/** Reads lines such as `{"id":"UT-S01-01","status":"pass"}`. */
export function* parseJsonl(text: string, file: string, env: Environment): Generator<CaseRecord | InvalidLine> {
  const holdsSecret = maskSecrets(text, env) !== text;
  for (let start = 0, end, line = 1; start < text.length; start = end + 1, line += 1) {
    end = text.indexOf('\n', start);
    if (end === -1) end = text.length;
    // Trimming also drops the byte-order mark that joining two files leaves in the middle.
    const content = text.slice(start, end).trim();
    if (content === '') continue;
    const record = recordOf(content, line, env);
    if (holdsSecret && 'id' in record) record.id &&= maskSecrets(record.id, env);
    if (holdsSecret && 'scope' in record) record.scope &&= maskSecrets(record.scope, env);
    yield 'reason' in record ? { file, ...record } : record;
  }
}

function recordOf(text: string, line: number, env: Environment): CaseRecord | Omit<InvalidLine, 'file'> {
  let fields: unknown;
  try {
    fields = JSON.parse(text);
  } catch {
    return { line, reason: 'invalid_json' };
  }
  if (!isMapping(fields)) return { line, reason: 'invalid_record' };
  const id = textOf(fields.id)?.trim() ?? '';
  const status = textOf(fields.status)?.trim() ?? kindOf(fields.status);
  if (id && (status === 'pass' || status === 'fail' || status === 'skip')) {
    const error = textOf(isMapping(fields.error) ? fields.error.message : fields.error);
    const scope = textOf(fields.feature ?? fields.suite ?? fields.file);
    return { id, status, line, error: error && errorText(error, env), timestamp: textOf(fields.timestamp), scope };
  }
  const reason = !id ? 'missing_id' : !status ? 'missing_status' : 'invalid_status';
  return { line, reason, ...(id && { id }), ...(status && { status: maskSecrets(status, env) }) };
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Names a status that is not text. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? 'an object' : String(value);
}
