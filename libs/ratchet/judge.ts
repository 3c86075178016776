import { groupBy } from '../core/collections.ts';
import { digest } from '../core/digest.ts';
import { fingerprintOf, identityOf, type Finding, type JudgedFinding } from '../core/finding.ts';
import type { BaselineEntry } from '../core/result.ts';
import { NOTHING_MOVED, pair, type PairingContext } from './pairing.ts';

/** The part of the baseline that applies to one check. */
export interface Baseline {
  /** The ratcheted rules. */
  rules: ReadonlySet<string>;
  entries: readonly BaselineEntry[];
  /** Entries of checks that no longer exist. They can excuse findings, but this check does not report them as fixed. */
  orphaned: readonly BaselineEntry[];
}

export const NO_BASELINE: Baseline = { rules: new Set(), entries: [], orphaned: [] };

export interface Judgement {
  findings: JudgedFinding[];
  fixed: BaselineEntry[];
}

const SYNTAX_DIGEST_LENGTH = 12;

export function entryFor(finding: Finding): BaselineEntry {
  const { rule, file = '', declaration, syntax } = finding;
  const entry = { rule, file, content: identityOf(finding) || '(empty)' };
  if (syntax === undefined) return entry;
  return { ...entry, ...(declaration && { declaration }), syntax: digest(syntax).slice(0, SYNTAX_DIGEST_LENGTH) };
}

/** The findings that a baseline with these rules could excuse, by the entry that would do so. */
export function debtsOf(findings: readonly Finding[], rules: ReadonlySet<string>): Map<BaselineEntry, Finding> {
  const debts = findings.filter((finding) => rules.has(finding.rule) && !finding.alwaysNew);
  return new Map(debts.map((finding) => [entryFor(finding), finding]));
}

/** Tells whether an entry lies in a part that the check could not examine, where nothing counts as fixed. */
export function unexaminedIn(findings: readonly Finding[]): (entry: BaselineEntry) => boolean {
  const files = new Set(findings.filter((finding) => finding.unexamined).map((finding) => finding.file));
  return (entry) => files.has(undefined) || files.has(entry.file);
}

export function judge(
  findings: readonly Finding[],
  { rules, entries, orphaned }: Baseline,
  context: PairingContext = NOTHING_MOVED,
): Judgement {
  const debts = debtsOf(findings, rules);
  const own = pair([...debts.keys()], entries, context);
  const rest = [...debts.keys()].filter((debt) => !own.excused.has(debt));
  const excused = [...own.excused.keys(), ...pair(rest, orphaned, context).excused.keys()];
  const known = new Set(excused.map((debt) => debts.get(debt)));
  const judged = findings.map((finding): JudgedFinding => {
    const plain = { ...finding, fingerprint: fingerprintOf(finding) };
    if (!rules.has(finding.rule)) return plain;
    return known.has(finding)
      ? { ...plain, level: 'info', ratchet: 'known' }
      : { ...plain, level: 'error', ratchet: 'new' };
  });
  const isUnexamined = unexaminedIn(findings);
  return { findings: withTwinsNamed(judged), fixed: own.unused.filter((entry) => !isUnexamined(entry)) };
}

/** Nothing tells which of several identical findings was added, so a new one also names the lines of its known twins. */
function withTwinsNamed(findings: JudgedFinding[]): JudgedFinding[] {
  const twinKey = (finding: JudgedFinding): string => `${finding.fingerprint} ${identityOf(finding)}`;
  if (!findings.some(({ ratchet }) => ratchet === 'new')) return findings;
  const known = groupBy(
    findings.filter(({ ratchet, line }) => ratchet === 'known' && line !== undefined),
    twinKey,
  );
  return findings.map((finding) => {
    const twins = finding.ratchet === 'new' ? known.get(twinKey(finding)) : undefined;
    if (!twins) return finding;
    const lines = twins.slice(0, 10).map(({ line }) => line);
    const note = `The same is at line ${lines.join(', ')}, and any of these may be the new one.`;
    return { ...finding, advice: [finding.advice, note].filter(Boolean).join(' ') };
  });
}
