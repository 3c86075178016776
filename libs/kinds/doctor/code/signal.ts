import type { Finding } from '../../../core/finding.ts';
import type { Skip } from '../../../repo/tests/test-mark.ts';
import type { Metric } from '../metrics.ts';

export type Nondeterminism = 'fixed-wait' | 'real-clock' | 'unseeded-random' | 'network-call';

/** A fact that is no fault, and that a check needs: it may excuse a fault, or meet a requirement. */
type Evidence = 'network-mock' | 'fake-clock' | 'time-zone' | 'inline-tests' | 'crate-private' | 'denies-warnings';

/** What a baseline knows a finding by. */
export type Identity = Pick<Finding, 'declaration' | 'syntax'>;

/** Something that a scan saw in the syntax of one file. */
export interface Signal extends Identity {
  kind: Metric | Nondeterminism | Evidence | 'test-retry';
  line: number;
  /** A short description of the code at fault. Baselines store it, so it must not change between releases. */
  text: string;
  /** verify-doctor counted this form too. */
  narrow?: boolean;
  /** `note` is the text from `FLAKY` on, in the note that belongs to this skip. */
  skip?: Skip & { note?: string };
}

const LOOPBACK = /^(?:localhost|[^/]*\.localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|testserver)$/i;
const LONGEST_HEAD = 60;

export function evidence(kind: Evidence): Signal {
  return { kind, line: 1, text: '' };
}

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

/** A suppression with the start of the code that it applies to. */
export function withCodeHead(directive: string, code: string): string {
  const head = headOf(code);
  return head ? `${directive} at ${head}` : directive;
}
