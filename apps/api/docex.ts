import { availableParallelism } from 'node:os';
import type { Check } from '../../libs/core/check.ts';
import { EXIT, exitCodeOf } from '../../libs/core/exit-code.ts';
import type { Finding } from '../../libs/core/finding.ts';
import type { Result, Run } from '../../libs/core/result.ts';
import {
  checkedDocuments,
  checksFor,
  docex as kind,
  fencesIn,
  isLabelViolation,
  loadAdoption,
  nothingRunsNotes,
  selectDocuments,
  type Details,
  type FenceStatus,
  type ListedFence,
  type Options,
  type Settings,
} from '../../libs/kinds/docex/index.ts';
import { attributed } from '../../libs/engine/attribution.ts';
import { readConfig, settingsOf } from '../../libs/engine/config.ts';
import { withEngineInputs } from '../../libs/engine/discover.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { withLocks } from '../../libs/runtime/lock.ts';
import { envelope, rowOf, type Envelope, type Row } from '../../libs/report/rows.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { openWorkspace, type RootOptions, type RunOptions } from './run-options.ts';

export interface DocexSelection {
  /** Files, folders or patterns, absolute or from the root. Default: the configured documents. */
  files?: readonly string[];
}

export interface DocexOptions extends RunOptions, DocexSelection {
  /** Rewrite the exact outputs and the stated results that differ. */
  update?: boolean;
}

/** One for each fence but the output fences that are in order, and one for each document that could not run. */
export interface DocexRow extends Row {
  status: FenceStatus | 'could-not-run';
  expected?: string;
  actual?: string;
}

export interface DocexReport extends Envelope<DocexRow> {
  /** What is worth knowing but is no fence's status, such as a run without the sandbox. */
  warnings: Row[];
}

export interface FenceRow extends Row, Pick<ListedFence, 'label' | 'use'> {
  /** Absent when the fence names none. */
  language?: string;
}

export interface AdoptOptions extends Omit<RunOptions, 'sandbox'>, DocexSelection {
  /** Write the proposal into `verigraph.json` and the documents. */
  write?: boolean;
}

/** `results` has a row for each fence that was tried. A wrong result is a warning, and another failure is `info`. */
export interface AdoptReport extends Envelope<DocexRow> {
  unlabelled: number;
  proposal: {
    /** Entries for `docex.labels`. */
    labels: { files?: string[]; language?: string; containing?: string; label: string }[];
    /** The fences that each get a label of their own. */
    fences: { file: string; line: number; label: string }[];
  };
  /** The files that were changed. */
  written: string[];
}

// Examples run in other processes, so one thread keeps a few cores busy.
const CORES_ONE_THREAD_FEEDS = 4;
const DOCUMENTS_WORTH_WORKERS = 100;
const DOCUMENTS_LOCK = 'documents';

/** Runs the documents' examples. The exit code is 2 for a label violation, as for a document that could not run. */
export async function docex(options: DocexOptions = {}): Promise<{ run: Run; report: DocexReport; exitCode: number }> {
  const { files = [], update = false } = options;
  const workspace = openWorkspace(options);
  const checks = await checksNamed(workspace, files);
  const wanted = update
    ? checks.map((check) => ({ ...check, lock: DOCUMENTS_LOCK, options: { ...check.options, update } }))
    : checks;
  const workers =
    checks.length >= DOCUMENTS_WORTH_WORKERS && (options.jobs ?? availableParallelism()) > CORES_ONE_THREAD_FEEDS;
  const results = await runChecks(workspace, wanted, { ...options, store: !update, workers });
  const run = { root: workspace.root, results, notRun: [], notApplicable: [], notes: nothingRunsNotes(checks) };
  const findings = results.flatMap((result) => result.findings);
  const report = {
    ...envelope('docex', workspace.root, await attributed(workspace, results.flatMap(rowsOf))),
    warnings: findings.filter(({ level }) => level === 'warn').map(rowOf),
  };
  const isMislabelled = findings.some(({ rule, level }) => level === 'error' && isLabelViolation(rule));
  return { run, report, exitCode: isMislabelled ? EXIT.couldNotRun : exitCodeOf(run) };
}

/** Tries the unlabelled fences, in the sandbox and with no network, and proposes labels for those that work. */
export async function adoptFences(options: AdoptOptions = {}): Promise<AdoptReport> {
  const workspace = openWorkspace({ ...options, sandbox: 'always' });
  const settings = docexSettings(workspace);
  const files = await selectDocuments(workspace, settings, options.files ?? []);
  const { tryAdoption, writeProposal } = await loadAdoption();
  const run = (checks: Check[]): Promise<Result[]> =>
    runChecks(workspace, checks, { ...options, store: false, ratchet: false, workers: false });
  const work = async (): Promise<AdoptReport> => {
    const adoption = await tryAdoption(workspace, settings, files, run);
    const working = adoption.working.map(({ file, line, label }): DocexRow => {
      const status = label === 'parses' ? 'parsed' : 'pass';
      return { id: status, status, level: 'ok', message: `It can be labelled ${label}.`, file, line };
    });
    const levels: Record<string, Row['level']> = { 'output-mismatch': 'warn', 'could-not-run': 'error' };
    const failing = adoption.findings.map((finding) =>
      failedRow({ ...finding, level: levels[finding.rule] ?? 'info' }),
    );
    const fences = adoption.labels.map(({ file, line, label = '' }) => ({ file, line, label }));
    return {
      ...envelope('docex', workspace.root, await attributed(workspace, [...working, ...failing])),
      unlabelled: adoption.unlabelled,
      proposal: { labels: adoption.rules, fences },
      written: options.write ? writeProposal(workspace, adoption) : [],
    };
  };
  return withLocks(workspace, options.write ? [DOCUMENTS_LOCK] : [], work, options.signal);
}

/** Every fence, with its language and label. Runs nothing. */
export async function listFences(
  options: RootOptions & DocexSelection = {},
): Promise<Envelope<FenceRow> & { warnings: Row[] }> {
  const workspace = openWorkspace(options);
  const settings = docexSettings(workspace);
  const rows: FenceRow[] = [];
  const warnings: Row[] = [];
  for (const file of await selectDocuments(workspace, settings, options.files ?? [])) {
    const { fences, findings } = await fencesIn(workspace, settings, file);
    for (const { line, language, label, use } of fences) {
      const message = `${language} ${use ?? label}`.trim();
      rows.push({
        id: label,
        level: 'info',
        message,
        file,
        line,
        ...(language && { language }),
        label,
        ...(use && { use }),
      });
    }
    warnings.push(...findings.map(rowOf));
  }
  return { ...envelope('docex', workspace.root, await attributed(workspace, rows)), warnings };
}

function docexSettings(workspace: Workspace): Settings {
  return settingsOf(readConfig(workspace), kind) ?? {};
}

async function checksNamed(workspace: Workspace, names: readonly string[]): Promise<Check<Options>[]> {
  const settings = docexSettings(workspace);
  const selected = new Set(await selectDocuments(workspace, settings, names));
  // The others are needed too, or their baselines would count as orphans that can pay for new findings.
  const all = await checksFor(workspace, settings, [
    ...new Set([...selected, ...(await checkedDocuments(workspace, settings))]),
  ]);
  return (await withEngineInputs(workspace, kind, all)).checks.slice(0, selected.size) as Check<Options>[];
}

function rowsOf({ check, findings, details }: Result): DocexRow[] {
  const file = check.slice(`${kind.name}:`.length);
  const sound = ((details as Details | undefined)?.sound ?? []).map((verdict): DocexRow => ({
    id: verdict.status,
    level: ['pass', 'parsed', 'typechecked'].includes(verdict.status) ? 'ok' : 'info',
    file,
    ...verdict,
  }));
  const failed = findings.filter(({ level }) => level !== 'warn').map((finding) => failedRow({ file, ...finding }));
  return [...sound, ...failed].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function failedRow(finding: Finding): DocexRow {
  const { rule, expected, actual } = finding;
  return {
    ...rowOf(finding),
    status: rule as DocexRow['status'],
    ...(expected !== undefined && { expected }),
    ...(actual !== undefined && { actual }),
  };
}
