import { groupBy } from '../core/collections.ts';
import { digest } from '../core/digest.ts';
import { COULD_NOT_RUN } from '../core/error.ts';
import { verdictOf } from '../core/exit-code.ts';
import { packageVersion } from '../core/package-files.ts';
import { plural } from '../core/plural.ts';
import type { Run } from '../core/result.ts';
import { startOf } from '../core/start-of.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import { subfolderOf } from '../repo/git/subfolder.ts';
import { findingDetail, printable } from './finding-text.ts';
import { listedFindings, type ListedFinding } from './listed-findings.ts';
import { jsonText } from './rows.ts';
import { headline } from './totals.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS = { error: 'error', warn: 'warning', info: 'note', ok: 'none' } as const;
/** Code scanning rejects a whole file that has more results than this, or that is too large. */
const MOST_RESULTS = 25_000;
const LONGEST_TEXT = 1_000;

/**
 * SARIF 2.1.0: the waivers, the errors and the warnings. Known debt is left out, because code scanning ignores SARIF's
 * suppressions and would show all of it as open alerts.
 */
export function sarifReport(run: Run): string {
  const listed = listedFindings(run.results);
  const findings = listed.filter(({ standing }) => !['fixed', 'known', 'info'].includes(standing));
  const shown = findings.slice(0, MOST_RESULTS);
  const fingerprints = fingerprintsOf(listed);
  const subfolder = subfolderOf(run.root);
  const byRule = groupBy(shown, ({ rule }) => rule);
  const rules = [...byRule.keys()].sort().map((id) => ruleOf(id, byRule.get(id) ?? []));
  return jsonText({
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'verigraph', version: packageVersion(), rules } },
        // Without a category of its own, one subfolder's upload would close the alerts of another.
        ...(subfolder && { automationDetails: { id: `verigraph/${subfolder}` } }),
        invocations: [invocationOf(run, findings)],
        results: shown.map((finding) => resultOf(finding, fingerprints.get(finding), subfolder)),
        properties: { verdict: verdictOf(run), summary: headline(run) },
      },
    ],
  });
}

/** Identical findings are numbered in file order, known ones included, so that each keeps its number. */
function fingerprintsOf(findings: readonly ListedFinding[]): Map<ListedFinding, string> {
  const inFileOrder = findings.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
  const twins = groupBy(inFileOrder, ({ file, check, fingerprint }) =>
    file ? fingerprint : digest(check + fingerprint),
  );
  return new Map([...twins].flatMap(([identity, same]) => same.map((it, index) => [it, `${identity}:${index + 1}`])));
}

function ruleOf(id: string, findings: readonly ListedFinding[]): object {
  const [{ kind = '', advice = undefined } = {}] = findings;
  const sharedAdvice = advice && findings.every((finding) => finding.advice === advice) ? advice : undefined;
  return {
    id,
    shortDescription: messageOf(id.replaceAll('-', ' ')),
    fullDescription: messageOf(`verigraph's ${kind} check reports this as "${id}".`),
    help: messageOf(printable(sharedAdvice ?? "Each alert's message says what is wrong, and what to do.")),
  };
}

function resultOf(finding: ListedFinding, fingerprint: string | undefined, subfolder: string): object {
  const { rule, level, file, line, ratchet, check, kind, project, owners, waiver } = finding;
  // Code scanning refuses a result with no location, so one about the whole repository points at the configuration.
  const artifactLocation = { uri: uriOf(subfolder + (file || CONFIG_FILE)), uriBaseId: '%SRCROOT%' };
  return {
    ruleId: rule,
    level: LEVELS[level],
    message: messageOf(findingDetail(finding) || rule),
    locations: [{ physicalLocation: { artifactLocation, region: { startLine: (file && line) || 1 } } }],
    // Code scanning reads only the first name.
    partialFingerprints: { primaryLocationLineHash: fingerprint, 'verigraph/v1': fingerprint },
    properties: { check, kind, ratchet, project, owners, waiver },
  };
}

/** A consumer must not read the absence of results from an incomplete run as their being fixed. */
function invocationOf(run: Run, findings: readonly ListedFinding[]): object {
  const notify = (level: string, text: string): object => ({ level, message: messageOf(text) });
  const [leftOut, notAffected] = [findings.length - MOST_RESULTS, run.notAffected?.length ?? 0];
  const gaps = [
    ...findings
      .filter(({ rule }) => rule === COULD_NOT_RUN)
      .map(({ check }) => notify('error', `${check} could not run.`)),
    ...run.notRun.map(({ check, reason }) => notify('warning', `${check} was not run: ${reason}.`)),
    ...(notAffected > 0 ? [notify('note', `The change did not affect ${plural(notAffected, 'check')}.`)] : []),
    ...(leftOut > 0 ? [notify('warning', `${leftOut} more findings, none of them worse, are left out.`)] : []),
    ...(verdictOf(run) === 'nothing-checked' ? [notify('error', headline(run))] : []),
  ];
  return { executionSuccessful: gaps.length === 0, toolExecutionNotifications: gaps };
}

/** In a SARIF message, `{0}` is a placeholder and `[text](target)` is a link. */
function messageOf(whole: string): { text: string } {
  const text = startOf(whole, LONGEST_TEXT);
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
