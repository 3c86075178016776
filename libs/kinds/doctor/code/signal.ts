import type { Metric } from '../metrics.ts';

export type Unsteadiness = 'fixed-wait' | 'real-clock' | 'unseeded-random' | 'network-call';

/** Facts that excuse or satisfy something elsewhere. */
type Evidence =
  'network-mock' | 'fake-clock' | 'time-zone' | 'inline-tests' | 'crate-private' | 'denies-warnings' | 'generated';

/** Something that a scan saw in the syntax of one file. */
export interface Signal {
  kind: Metric | Unsteadiness | Evidence | 'test-retry';
  line: number;
  /** The code at fault, reduced to what survives reformatting and fixes nearby. */
  text: string;
  /** verify-doctor counted this form too. */
  narrow?: boolean;
  skip?: Skip;
}

export interface Skip {
  conditional: boolean;
  /** The reason or title given to the skip, which may hold its note. */
  reason: string;
  /** For a skip inside a test: where the test starts, since the note may stand above that. */
  testLine?: number;
  /** The text from `FLAKY` on, in the note that belongs to this skip. */
  note?: string;
}

const LOOPBACK = /^(?:localhost|[^/]*\.localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|testserver)$/i;
const LONGEST_HEAD = 60;

/** True only when the known start of a URL names a whole host, and that host is not this machine. */
export function isRemoteUrl(start: string, isWhole: boolean): boolean {
  const [, host, after] = /^https?:\/\/(?:[^/@]*@)?(\[[\da-f:]+\]|[\w.-]+)(.?)/i.exec(start.slice(0, 300)) ?? [];
  return host !== undefined && (after ? ':/?#'.includes(after) : isWhole) && !LOOPBACK.test(host);
}

/** The words that start a line of code. They tell two suppressions apart, and outlast most edits to the line. */
export function headOf(line: string): string {
  const words = /[\p{L}_$][\p{L}\p{N}_$. ]*/u.exec(line.trimStart().slice(0, LONGEST_HEAD))?.[0] ?? '';
  return words.replace(/ as\b.*/, '').trim();
}

/** A suppression with the start of the code that it governs. */
export function governing(directive: string, code: string): string {
  const head = headOf(code);
  return head ? `${directive} at ${head}` : directive;
}
