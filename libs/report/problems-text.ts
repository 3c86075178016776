import { groupBy } from '../core/collections.ts';
import type { JudgedFinding } from '../core/finding.ts';
import type { Result } from '../core/result.ts';
import type { Colours } from './colours.ts';
import { findingText, mark } from './finding-text.ts';

const MOST_ALIKE_ERRORS = 25;
const MOST_WARNINGS_OF_A_RULE = 10;
const MOST_WARNINGS_OF_A_RULE_BESIDE_ERRORS = 3;

/** A paragraph for each error, or each set of alike ones, then for each rule that warns. Known findings are left out. */
export function problems(results: readonly Result[], colours: Colours): string[] {
  const findings = results.flatMap(({ check, findings: own }) =>
    own.map((finding) => (finding.file ? finding : { ...finding, file: check })),
  );
  const errors = groupBy(
    findings.filter(({ level }) => level === 'error'),
    (finding) => (hasEvidence(finding) ? finding : `${finding.rule}\n${finding.advice ?? finding.message}`),
  );
  const warnings = groupBy(
    findings.filter(({ level }) => level === 'warn'),
    ({ rule }) => rule,
  );
  // Warnings come last, so many of them would push the errors off the screen.
  const most = errors.size > 0 ? MOST_WARNINGS_OF_A_RULE_BESIDE_ERRORS : MOST_WARNINGS_OF_A_RULE;
  return [
    ...[...errors.values()].map((alike) => paragraph(alike, MOST_ALIKE_ERRORS, colours)),
    ...[...warnings.values()].map((ofRule) => paragraph(ofRule, isRepetition(ofRule) ? 1 : most, colours)),
  ];
}

/** The first findings of one rule, and a count of the rest. Neighbours that share a remedy give it once. */
function paragraph(findings: readonly JudgedFinding[], most: number, colours: Colours): string {
  const shown = findings.slice(0, most);
  const lines = shown.map((finding, index) =>
    findingText(finding.advice === shown[index + 1]?.advice ? { ...finding, advice: undefined } : finding, colours),
  );
  const next = findings[most];
  const rest = next
    ? [`${mark(next.level, colours)} ${findings.length - most} more of [${next.rule}]: the JSON output lists all.`]
    : [];
  return [...lines, ...rest].join('\n');
}

function hasEvidence({ expected, actual }: JudgedFinding): boolean {
  return expected !== undefined || Boolean(actual);
}

function isRepetition(findings: readonly JudgedFinding[]): boolean {
  return findings.every(({ line, message }) => !line && message === findings[0]?.message);
}
