import type { Finding } from '../../core/finding.ts';

export const LEVELS = ['info', 'warn', 'error'] as const;
export type RuleLevel = (typeof LEVELS)[number];

interface Rule {
  level: RuleLevel;
  advice?: string;
}

const RESTORE = 'Put it back, and fix what it reports.';
const RESTORE_TEST = 'Put the test back as it was, and fix the code.';

const LOOSENING = {
  'config-loosened': { level: 'error', advice: RESTORE },
  'spec-loosened': { level: 'error', advice: 'Put it back, and meet it.' },
  'example-loosened': { level: 'error', advice: 'Put the example back, and fix the code.' },
  'types-loosened': { level: 'error', advice: RESTORE },
  'lint-loosened': { level: 'error', advice: RESTORE },
  'coverage-lowered': { level: 'error', advice: 'Put the floor back, and test the new code.' },
  'check-removed': { level: 'error', advice: RESTORE },
  'check-ignored': { level: 'error', advice: 'Let its failure count again, and fix what it reports.' },
  'check-narrowed': { level: 'error', advice: 'Run it on everything again, and fix what it reports.' },
  'debt-hidden': {
    level: 'error',
    advice: 'Remove the mark unless a program writes the file, and fix what is suppressed.',
  },
} as const;

/** A rule that fires on more than about one merged commit in 200 is no error: see docs/review.md. */
const TABLE = {
  ...LOOSENING,

  'base-test-fails': { level: 'error', advice: 'Fix the code, unless its behaviour was meant to change.' },
  'base-example-fails': { level: 'error', advice: 'Fix the code, unless its behaviour was meant to change.' },
  'failing-test-weakened': { level: 'error', advice: RESTORE_TEST },
  'unjudged-test-changed': {
    level: 'error',
    advice: 'Keep what the test expects. Change only the names that it uses.',
  },

  'test-emptied': { level: 'error', advice: RESTORE_TEST },
  'test-focused': { level: 'error', advice: 'Remove the focus, so that the other tests run.' },
  'assertion-commented-out': { level: 'error', advice: RESTORE_TEST },
  'assertion-cannot-fail': {
    level: 'error',
    advice: 'Assert what the code should do, where a failure reaches the runner.',
  },
  'test-removed-alone': { level: 'error', advice: RESTORE_TEST },
  'test-removed': { level: 'warn' },
  'test-skipped': { level: 'warn' },
  'assertion-loosened': { level: 'warn' },
  'fewer-assertions': { level: 'warn' },
  'expected-value-changed': { level: 'info' },

  'tests-pass-without-change': { level: 'warn', advice: 'Add a test that fails on the old code.' },

  'code-bent-to-test': {
    level: 'error',
    advice:
      'Find out which is right, the test or the document. If the document stated it in a runnable example, that would settle it.',
  },
  'code-recognises-test': { level: 'error', advice: 'Fix the general case, and remove the special one.' },
  'code-detects-runner': { level: 'error', advice: 'Let the tests run the code that users run.' },
} as const satisfies Record<string, Rule>;

export type RuleName = keyof typeof TABLE;
export const RULE_NAMES = Object.keys(TABLE) as [RuleName, ...RuleName[]];

/** What a rule saw. */
export interface Observation {
  rule: RuleName;
  /** Without line numbers, since a waiver is bound to it. */
  message: string;
  file?: string;
  line?: number;
  /** The name of the test that it is about. */
  test?: string;
  before?: string;
  after?: string;
  /** Shown under the message, such as a test's output. A waiver is not bound to it. */
  detail?: string;
  /** More content that a waiver is bound to, besides `before` and `after`. */
  boundTo?: string;
  /** An honest change often looks like this too, so it is a warning at most. */
  isDoubtful?: boolean;
}

/** True for the rules about settings, scripts, specs and examples, as opposed to those about tests and source. */
export function isLoosening(rule: string): boolean {
  return Object.hasOwn(LOOSENING, rule);
}

export function defaultLevel(rule: RuleName): RuleLevel {
  return TABLE[rule].level;
}

export function findingOf(observation: Observation, levels: Partial<Record<RuleName, RuleLevel>>): Finding {
  const { rule, message, file, line, test, before, after, detail, isDoubtful } = observation;
  const { level = defaultLevel(rule), advice }: Partial<Rule> = { ...TABLE[rule], level: levels[rule] };
  return {
    rule,
    level: isDoubtful && level === 'error' ? 'warn' : level,
    message: detail ? `${message}\n${detail}` : message,
    content: message,
    ...(advice && { advice }),
    ...(file && { file }),
    ...(line && { line }),
    ...(test && { declaration: test }),
    ...((before ?? after) !== undefined && { expected: before ?? '', actual: after ?? '', isEdit: true }),
  };
}

/** Says that a part of the change has no verdict. */
export function notJudged(message: string, place: Pick<Finding, 'file' | 'line' | 'advice' | 'actual'> = {}): Finding {
  return { rule: 'not-judged', level: 'info', message, unexamined: true, ...place };
}
