import { stripVTControlCharacters } from 'node:util';
import { memoised } from '../../../core/collections.ts';
import type { CheckKind } from '../claims/claim.ts';
import type { Step } from '../turn.ts';
import {
  ALL_SKIPPED,
  ANY_CHECK,
  ANY_COUNT,
  EXIT_MESSAGE,
  NAMES,
  NOT_A_RESULT,
  NO_TESTS,
  PASSED_COUNT,
  SIGNS,
  SOME_TESTS,
  SUCCESS,
  TEST_SUMMARY,
} from './output-patterns.ts';

const KEPT_CHARACTERS = 100_000;
const KEPT_COLUMNS = 300;
/** A line of JSON or of a web page may be very long, and a check's name must stand near its result. */
const NEAR_CHARACTERS = 80;
/** Turborepo, pnpm and mise put the task's name before each line. */
const TASK_PREFIX = /^(?:[@\w/-]+[: ](?:test|build|lint|typecheck)[\w:]*: |\[(?:test|lint|build)[\w:-]*\] )/;

// A green run seldom matches these two, which spares the hook from compiling the long patterns.
const MAY_SHOW_FAILURE = /fail|error|issues:|offense|\.go:|\.py:|not ok|\^-/i;
const MAY_SHOW_NO_TESTS = /no.(?:test|source)|\b0\b|deselected|skip|pending/i;

/** The name of a test, a commit's subject and a list of staged files may hold any word. */
const PASSED_TEST = /^(?:\S+:test: )?[ \t]*(?:\(pass\)|--- PASS|ok \d|✓ .*\.(?:test|spec)\.).*/gm;
const GIT_LINE = /^\[(?:STARTED|COMPLETED|SKIPPED|\S+ [\da-f]{7,})\].*/gm;

const outputs = new WeakMap<Step, Output>();

/** What a command printed, cut down to what a verdict can be read from in linear time. */
export class Output {
  readonly text: string;
  readonly isWhole: boolean;
  readonly #uncut: string;

  /** What a step printed or reported. */
  static of(step: Step): Output {
    return memoised(outputs, step, () => {
      if (step.kind === 'unseen') return new Output(step.report ?? '');
      // Hosts number the lines of a file that they open.
      if (step.kind === 'read') return new Output(step.output.slice(-KEPT_CHARACTERS).replace(/^ *\d+[→\t:|]/gm, ''));
      return new Output(step.kind === 'command' ? step.output : '');
    });
  }

  constructor(raw: string) {
    this.isWhole = raw.length <= KEPT_CHARACTERS && !/truncated|persisted-output/.test(raw);
    this.#uncut = stripVTControlCharacters(raw.slice(-KEPT_CHARACTERS));
    this.text = this.#uncut
      .split(/[\r\n]+/)
      .map((line) => line.slice(0, KEPT_COLUMNS).replace(TASK_PREFIX, '').trim())
      .join('\n');
  }

  /** The last line that shows the check to have failed. `texts` are a pack's signs of a failure. */
  failure(kind: CheckKind, texts: readonly string[] = []): string | undefined {
    if (texts.length === 0 && !MAY_SHOW_FAILURE.test(this.text)) return undefined;
    const lines = this.text
      .split('\n')
      .filter((line) => SIGNS[kind].failed.test(line) || texts.some((text) => line.includes(text)));
    return lines.findLast((line) => line !== 'FAIL') ?? lines[0];
  }

  /** The line in which a task runner or a shell says that the command failed. */
  exitMessage(): string | undefined {
    return this.text.split('\n').findLast((line) => EXIT_MESSAGE.test(line));
  }

  showsSuccess(kind: CheckKind): boolean {
    return SIGNS[kind].passed.test(this.text);
  }

  /** A stricter test than `showsSuccess`, for text from anywhere, in which "OK" or "PASS" may mean anything. */
  showsSummary(kind: CheckKind): boolean {
    return kind === 'tests' ? TEST_SUMMARY.test(this.text) : this.showsSuccess(kind);
  }

  /** True when the text holds this number, or other numbers of passing tests that may add up to it. */
  givesCount(count: number): boolean {
    return new RegExp(`\\b${count}\\b`).test(this.#uncut.replaceAll(',', '')) || ANY_COUNT.test(this.#uncut);
  }

  /** True when a line speaks of this number and of tests, in any wording. */
  mentionsCount(count: number): boolean {
    const number = new RegExp(`\\b${count}\\b`);
    return this.text.split('\n').some((line) => number.test(line) && /\b(?:pass|tests\b)/i.test(line));
  }

  /** True when the text gives this very number as a count of tests. */
  showsCount(count: number): boolean {
    return new RegExp(`\\b${count} (?:passed|passing|pass|tests?\\))|Tests run: ${count},`).test(this.text);
  }

  /**
   * A looser test than `showsSuccess`, for text that no known runner wrote. With `mustNameIt`, a general "all checks
   * pass" is not enough.
   */
  mentionsSuccess(kind: CheckKind, { mustNameIt = false } = {}): boolean {
    const text = (kind === 'tests' ? this.#uncut : this.#uncut.replace(PASSED_TEST, '')).replace(GIT_LINE, '');
    const sentences = text.split(/\n|[.!] /);
    return sentences.some((sentence) =>
      [...sentence.matchAll(SUCCESS)].some(({ index }) => {
        const near = sentence.slice(Math.max(index - NEAR_CHARACTERS, 0), index + NEAR_CHARACTERS);
        return (NAMES[kind].test(near) || (!mustNameIt && ANY_CHECK.test(near))) && !NOT_A_RESULT.test(near);
      }),
    );
  }

  /** The line that says that no test ran, or that all were skipped, unless another shows that some did run. */
  noTests(): string | undefined {
    if (!MAY_SHOW_NO_TESTS.test(this.text)) return undefined;
    const skipped = ALL_SKIPPED.exec(this.text)?.[0];
    if (skipped && new Set(this.passedCounts()).size <= 1) return skipped.replaceAll('\n', ' ');
    // Go prints "ok" for a package whose tests were all skipped. With -v, it also prints a line for each that passed.
    const isVerboseGo = /^=== RUN/.test(this.text);
    if (SOME_TESTS.test(isVerboseGo ? this.text.replace(/^ok\s.*/gm, '') : this.text)) return undefined;
    return this.text.split('\n').find((line) => NO_TESTS.test(line) || (isVerboseGo && line.startsWith('--- SKIP')));
  }

  /** How many tests passed, for each summary. */
  passedCounts(): number[] {
    return [...this.text.matchAll(PASSED_COUNT)].map((match) => Number(match.slice(1).find(Boolean)));
  }

  lastLine(): string {
    const text = this.text.trimEnd();
    return text.slice(text.lastIndexOf('\n') + 1);
  }
}
