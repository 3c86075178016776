import { maskSecrets } from '../../core/secrets.ts';
import { startOf } from '../../core/start-of.ts';
import type { Environment } from '../../core/workspace.ts';

export type TestStatus = 'pass' | 'fail' | 'skip';

/** One test, as its runner reported it. */
export interface TestResult {
  name: string;
  /** A class, a module, a file or a Gherkin feature, depending on the runner. */
  classname: string;
  /** The suites around it, outermost first. */
  suites: string[];
  /** The values of its own properties and of its suites' ID properties, and a scenario's tags. */
  properties: string[];
  /** Its source file, where the runner says so. */
  file?: string;
  status: TestStatus;
  error?: string;
  /** This is no test, but a failure of a suite or of the whole run. */
  isSuite?: boolean;
  /** It failed, and a later test of the same name passed. That is a retry only if the runner then exited 0. */
  mayBeRetried?: boolean;
  /** It is either a jest todo or a very quick pass, which the report writes alike. It counts as skipped. */
  mayHavePassed?: boolean;
}

/** One line of a JSONL file, which names a specified case by its ID. */
export interface CaseRecord {
  id: string;
  status: TestStatus;
  line: number;
  error?: string;
  timestamp?: string;
  /** Its `feature`, `suite` or `file` field, which tells apart the specs that use one ID. */
  scope?: string;
}

export interface InvalidLine {
  file: string;
  line: number;
  reason: 'invalid_json' | 'invalid_record' | 'missing_id' | 'missing_status' | 'invalid_status';
  id?: string;
  status?: string;
}

/** What one file of results says. */
export interface ResultFile {
  file: string;
  tests: TestResult[];
  /** The lines of a JSONL file. They are parsed as they are asked for, so they can be walked only once. */
  lines: Iterable<CaseRecord | InvalidLine>;
  /** Set when the file holds test results in a format that is not read. */
  unread?: { format: string; showsFailure: boolean };
}

const LONGEST_ERROR = 2000;
/** Further than any secret reaches past the cut. */
const MASKED_LENGTH = 64 * 1024;

/** A failure's text as it may be stored: without secrets, and short. */
export function errorText(text: string, env: Environment): string {
  const masked = maskSecrets(startOf(text, MASKED_LENGTH), env);
  return masked.length > LONGEST_ERROR ? `${startOf(masked, LONGEST_ERROR)}…` : masked;
}
