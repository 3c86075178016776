import type { Language } from '../../repo/code/languages.ts';
import type { Rule } from './rules.ts';

interface MetricFacts {
  /** Its key in the totals file. */
  key: string;
  /** Absent when every language has it. */
  language?: Language;
  noun: string;
}

export const HATCHES = {
  'eslint-disable': { key: 'eslint_disable', language: 'javascript', noun: 'lint suppression' },
  'ts-ignore': { key: 'ts_ignore', language: 'javascript', noun: 'type-check suppression' },
  'any-type': { key: 'any_type', language: 'javascript', noun: '`any` type' },
  'py-type-ignore': { key: 'py_type_ignore', language: 'python', noun: '`type: ignore` or `noqa` comment' },
  'go-nolint': { key: 'go_nolint', language: 'go', noun: '`nolint` comment' },
  'rust-unwrap': { key: 'rust_unwrap', language: 'rust', noun: '`unwrap` or `expect` call' },
  'rust-unsafe': { key: 'rust_unsafe', language: 'rust', noun: '`unsafe` block or item' },
  'rust-allow': { key: 'rust_allow', language: 'rust', noun: '`allow` attribute' },
} as const satisfies Partial<Record<Rule, MetricFacts>>;

export type Hatch = keyof typeof HATCHES;
export type Metric = Hatch | 'test-skip' | 'test-only';

/** What is counted, in the order of the totals file. */
export const METRICS: Record<Metric, MetricFacts> = {
  ...HATCHES,
  'test-skip': { key: 'test_skip', noun: 'skipped test' },
  'test-only': { key: 'test_only', language: 'javascript', noun: 'focused test' },
};

export const HATCH_RULES = Object.keys(HATCHES) as Hatch[];
export const METRIC_RULES = Object.keys(METRICS) as Metric[];
