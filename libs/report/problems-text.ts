import { groupBy } from '../core/collections.ts';
import type { JudgedFinding } from '../core/finding.ts';
import type { Result } from '../core/result.ts';
import type { Colours } from './colours.ts';
import { findingText, mark, printable } from './finding-text.ts';
import { ownershipOf } from './ownership.ts';

const MOST_ALIKE_ERRORS = 25;
const MOST_WARNINGS_OF_A_RULE = 10;
const MOST_WARNINGS_OF_A_RULE_BESIDE_ERRORS = 3;

/**
 * Paragraphs for the waivers, for the errors of each project, for each rule that warns, and for what could not be
 * judged. Known findings are left out.
 */
export function problems(results: readonly Result[], colours: Colours): string[] {
  const findings = results.flatMap(({ check, findings: own }) =>
    own.map((finding) => (finding.file ? finding : { ...finding, file: check })),
  );
  const errors = groupBy(
    findings.filter(({ level }) => level === 'error'),
    ownershipOf,
  );
  const unjudged = groupBy(
    findings.filter(({ level, unexamined, ratchet }) => level === 'info' && unexamined && !ratchet),
    ({ rule }) => rule,
  );
  const warnings = groupBy(
    findings.filter(({ level }) => level === 'warn'),
    ({ rule }) => rule,
  );
  // Warnings come last, so many of them would push the errors off the screen.
  const most = errors.size > 0 ? MOST_WARNINGS_OF_A_RULE_BESIDE_ERRORS : MOST_WARNINGS_OF_A_RULE;
  return [
    ...findings.filter(({ waiver }) => waiver).map((finding) => findingText(finding, colours)),
    ...[...errors]
      .sort(([a], [b]) => a.localeCompare(b, 'en'))
      .flatMap(([ownership, own]) => errorParagraphs(ownership, own, colours)),
    ...[...warnings.values()].map((ofRule) => paragraph(ofRule, isRepetition(ofRule) ? 1 : most, colours)),
    ...[...unjudged.values()].map((ofRule) => paragraph(ofRule, most, colours)),
  ];
}

/** Errors that share a rule and a remedy make one paragraph. */
function errorParagraphs(ownership: string, errors: readonly JudgedFinding[], colours: Colours): string[] {
  const alike = groupBy(errors, (it) => (hasEvidence(it) ? it : `${it.rule}\n${it.advice ?? it.message}`));
  const title = ownership && `${colours.bold(`In ${printable(ownership)}:`)}\n`;
  return [...alike.values()].map(
    (same, index) => (index === 0 ? title : '') + paragraph(same, MOST_ALIKE_ERRORS, colours),
  );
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
