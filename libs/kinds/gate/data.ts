import type { ErrorPlace } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { InvalidLine } from '../../repo/results/model.ts';
import type { SpecFormat } from '../../repo/specs/model.ts';
import type { SandboxMode } from '../../runtime/sandbox/mode.ts';
import type { Phase } from './plan.ts';

/** Why the gate failed. When several apply, the first is given. */
export const REASONS = [
  'could_not_run',
  'result_ledger_inconsistent',
  'failed_cases',
  'incomplete_coverage',
  'checklist_incomplete',
  'all_skipped',
  'ac_trace_incomplete',
  'pre_run_failed',
  'stale_results',
] as const;

export type Reason = (typeof REASONS)[number];

export interface SandboxData {
  mode: SandboxMode;
  /** As configured. */
  root: string | null;
  method: 'bubblewrap' | 'sandbox-exec' | 'copy' | 'none';
  isolated: boolean;
  workspace_write_denied: boolean;
  status: 'pass' | 'warn' | 'fail' | 'skipped';
  diagnostics: string[];
  suggestions: string[];
}

export interface PreRunCommand {
  stage: Phase['stage'];
  command: string;
  status: 'pass' | 'fail' | 'skipped';
  exit_code?: number;
  duration_ms?: number;
  error?: string;
  sandbox?: SandboxData;
}

export interface PreRunFacts {
  commands: PreRunCommand[];
  sandbox: SandboxData;
  /** Identifies the saved results of this very run. */
  savedDigest: string;
}

export interface ResultsData {
  summary: {
    defined_count: number;
    ut_count: number;
    st_count: number;
    manual_count: number;
    executed_count: number;
    passed_count: number;
    failed_count: number;
    skipped_count: number;
    uncovered_count: number;
    coverage_pct: number;
    pass_rate_pct: number;
  };
  failed_cases: { id: string; error: string }[];
  uncovered_cases: string[];
  skipped_cases: string[];
  manual_cases: string[];
  consistency: {
    ok: boolean;
    reasons: string[];
    unknown_result_ids: string[];
    manual_result_ids: string[];
    invalid_results: InvalidLine[];
    count_mismatches: string[];
  };
}

export type CriterionStatus = 'PASS' | 'FAIL' | 'NO_LINKED_CASES' | 'SKIPPED' | 'MANUAL';

export interface CriterionData {
  ac_id: string;
  description: string;
  linked_case_ids: string[];
  status: CriterionStatus;
}

/** One feature's cases, by their IDs. */
export interface FeatureData {
  feature: string;
  format: SpecFormat;
  file: string;
  proved: string[];
  failing: string[];
  skipped: string[];
  manual: string[];
  /** `link` is the text to put in a test's name, or in a comment above it. */
  untested: { id: string; text: string; link: string }[];
}

export interface FindingData extends Pick<
  Finding,
  'level' | 'message' | 'advice' | 'file' | 'line' | 'project' | 'owners'
> {
  /** The rule. */
  id: string;
}

/** What the verdict's check stores: the verdict, or why there is none. */
export type VerdictDetails = GateData | { error: { code?: string; message: string; place: ErrorPlace } };

/** The `data` of `verigraph gate --format json`. */
export interface GateData extends ResultsData {
  gate: { result: 'PASS' | 'FAIL'; reason: Reason | null };
  checklist: { total: number; checked: number; unchecked_items: { text: string; file: string }[] };
  ac_trace: {
    total: number;
    passed: number;
    failed_criteria: CriterionData[];
    skipped_criteria: CriterionData[];
    manual_criteria: CriterionData[];
  };
  pre_run: {
    mode: 'none' | 'pre_run_command' | 'two_phase';
    commands: PreRunCommand[];
    result_paths: { final: string; regression: string | null; incremental: string | null };
    merge_strategy: 'last-write-wins' | null;
    diagnostics: string[];
    suggestions: string[];
  };
  sandbox: SandboxData;
  report_path: string;
  features: FeatureData[];
  /** Errors and warnings, apart from the failed and uncovered cases and the open items above. */
  findings: FindingData[];
}
