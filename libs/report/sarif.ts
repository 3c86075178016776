import { digest } from '../core/digest.ts';
import { COULD_NOT_RUN } from '../core/error.ts';
import { verdictOf } from '../core/exit-code.ts';
import { packageVersion } from '../core/package-files.ts';
import type { Run } from '../core/result.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import { findingDetail } from './finding-text.ts';
import { listedFindings, type ListedFinding } from './listed-findings.ts';
import { jsonText } from './rows.ts';
import { headline } from './totals.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warn: 'warning', info: 'note', ok: 'none' } as const;

/** SARIF 2.1.0: the errors, the warnings and the known findings. */
export function sarifReport(run: Run): string {
  const findings = listedFindings(run.results).filter(({ standing }) => standing !== 'fixed' && standing !== 'info');
  const ruleIds = [...new Set(findings.map(({ rule }) => rule))].sort();
  const rules = ruleIds.map((id) => ({ id, shortDescription: messageOf(id) }));
  const occurrences = new Map<string, number>();
  const results = findings
    // In file order, so that twins keep their numbers whichever of them is new.
    .toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map((finding) => {
      const identity = finding.file ? finding.fingerprint : digest(finding.check + finding.fingerprint);
      const occurrence = (occurrences.get(identity) ?? 0) + 1;
      occurrences.set(identity, occurrence);
      return { ...resultOf(finding), partialFingerprints: { 'verigraph/v1': `${identity}:${occurrence}` } };
    });
  return jsonText({
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'verigraph', version: packageVersion(), rules } },
        invocations: [invocationOf(run, findings)],
        results,
        properties: { verdict: verdictOf(run), summary: headline(run) },
      },
    ],
  });
}

function resultOf(finding: ListedFinding): object {
  const { rule, level, file, line, ratchet, check, kind } = finding;
  // Code scanning refuses a result with no location, so one about the whole repository points at the configuration.
  const artifactLocation = { uri: uriOf(file || CONFIG_FILE), uriBaseId: '%SRCROOT%' };
  return {
    ruleId: rule,
    level: LEVELS[level],
    message: messageOf(findingDetail(finding) || rule),
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: (file && line) || 1 } } }],
    // SARIF wants suppressions on every result or on none.
    suppressions: ratchet === 'known' ? [{ kind: 'external', justification: 'It is in the baseline.' }] : [],
    properties: { check, kind, ratchet },
  };
}

/** A consumer must not read the absence of results from a partial run as their being fixed. */
function invocationOf(run: Run, findings: readonly ListedFinding[]): object {
  const notify = (level: string, text: string): object => ({ level, message: messageOf(text) });
  const problems = [
    ...findings
      .filter(({ rule }) => rule === COULD_NOT_RUN)
      .map(({ check }) => notify('error', `${check} could not run.`)),
    ...run.notRun.map(({ check, reason }) => notify('warning', `${check} was not run: ${reason}.`)),
    ...(verdictOf(run) === 'nothing-checked' ? [notify('error', headline(run))] : []),
  ];
  return { executionSuccessful: problems.length === 0, toolExecutionNotifications: problems };
}

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
function messageOf(text: string): { text: string } {
  const unlinked = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return { text: unlinked.replace(/[{}]/g, '$&$&') };
}

function uriOf(file: string): string {
  return file
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}
