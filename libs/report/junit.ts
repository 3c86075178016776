import { groupBy } from '../core/collections.ts';
import { verdictOf } from '../core/exit-code.ts';
import type { JudgedFinding } from '../core/finding.ts';
import type { Result, Run } from '../core/result.ts';
import { NO_COLOURS } from './colours.ts';
import { closingOf, findingText } from './finding-text.ts';
import { kindOfCheck } from './kind-runs.ts';
import { listedFindings, placeOf, type ListedFinding } from './listed-findings.ts';
import { markup, textLines, type Markup } from './markup.ts';
import { headline } from './totals.ts';

interface Case {
  name: string;
  kind: string;
  outcome?: 'failure' | 'error' | 'skipped';
  message?: string;
  errors?: JudgedFinding[];
  warnings?: JudgedFinding[];
}

/** A suite for each kind and a case for each check. What was not checked is skipped, never passed. */
export function junitReport(run: Run): string {
  const cases: Case[] = [
    ...listedFindings(run.results)
      .filter(({ waiver }) => waiver)
      .map(waiverCase),
    ...run.results.map(caseOf),
    ...run.notRun.map(({ check, reason }) => skipped(check, `Not run: ${reason}.`)),
    ...(run.notAffected ?? []).map((check) => skipped(check, 'The change does not affect it.')),
  ];
  // Viewers show a file with no failure as green, even when it holds no pass.
  if (verdictOf(run) === 'nothing-checked')
    cases.push({ name: 'verdict', kind: 'verigraph', outcome: 'error', message: headline(run) });
  const suites = [...groupBy(cases, ({ kind }) => kind)].map(
    ([kind, ofKind]) => markup`  <testsuite name="${kind}" ${counts(ofKind)}>
    <properties><property name="verigraph.verdict" value="${verdictOf(run)}"/></properties>
${ofKind.map(caseElement)}  </testsuite>
`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="verigraph: ${headline(run)}" ${counts(cases)}>
${suites}</testsuites>
`.source;
}

function caseOf({ check, kind, status, findings, empty }: Result): Case {
  const errors = findings.filter(({ level }) => level === 'error');
  const warnings = findings.filter(({ level }) => level === 'warn');
  if (status === 'empty') return { ...skipped(check, empty), warnings };
  if (status === 'passed') return { name: check, kind, warnings };
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  const message = `${errors[0]?.message.split('\n', 1)[0] ?? status}${more}`;
  return { name: check, kind, outcome: status === 'failed' ? 'failure' : 'error', message, errors, warnings };
}

function waiverCase(finding: ListedFinding): Case {
  const name = `${finding.rule} at ${placeOf(finding)}`;
  return { name, kind: 'waivers', outcome: 'skipped', message: closingOf(finding), errors: [finding] };
}

function skipped(check: string, message: string | undefined): Case {
  return { name: check, kind: kindOfCheck(check), outcome: 'skipped', message };
}

function caseElement({ name, kind, outcome, message, errors = [], warnings = [] }: Case): Markup {
  const verdict = outcome && markup`<${outcome} message="${message}">${listing(errors)}</${outcome}>`;
  const output = warnings.length > 0 && markup`<system-out>${listing(warnings)}</system-out>`;
  return markup`    <testcase classname="${kind}" name="${name}">${verdict}${output}</testcase>\n`;
}

function listing(findings: readonly JudgedFinding[]): Markup {
  return textLines(findings.flatMap((finding) => findingText(finding, NO_COLOURS).split('\n')));
}

function counts(cases: readonly Case[]): Markup {
  const count = (wanted: Case['outcome']): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return markup`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
}
