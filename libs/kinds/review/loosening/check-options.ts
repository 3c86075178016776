import type { ToolKind } from '../../../repo/tasks/tools.ts';

// What the options of a test runner, a linter or a type checker say about how much it checks.

const LEAVES_OUT_TESTS =
  /^(?:-k|-m|-t|-g|-run|-skip|-short|-list|-u|--(?:grep|fgrep|grep-invert|filter|skip|deselect|ignore|ignore-glob|exclude|match|test-?name-?pattern|test-skip-pattern|test-only|test-?path-?(?:ignore-?)?patterns?|only-?changed|changed|lf|last-failed|co|collect-only|list-?tests|no-run|lib|dry-run|update|update-?snapshots?|snapshot-update|test-update-snapshots))$/i;
const LEAVES_OUT_RULES =
  /^(?:-A|--(?:ignore|extend-ignore|ignore-pattern|exclude|extend-exclude|per-file-ignores|select|disable|disable-error-code|skip|rule|allow|cap-lints|no-eslintrc|no-config-lookup|noCheck|no-strict-optional|new-from-rev|new))$/;
const TAKES_NO_VALUE =
  /^(?:-short|-u|--(?:test-only|only-?changed|lf|last-failed|co|collect-only|list-?tests|no-run|lib|dry-run|.*update.*|no-.*|noCheck|new))$/i;
const IGNORES_STATUS =
  /(?:^| )--(?:exit-zero|issues-exit-code[= ]0|fail-under[= ]0|fail-level[= ]F|pass-on-failure)(?: |$)/;
const DEMANDS =
  /(?:^| )(--strict(?! false)|--check-coverage|--100|--error-on-warnings|--deny-warnings|-D ?warnings|--deny warnings|-W ?error)(?= |$)/g;
const FLOOR =
  /(?:^| )(--(?:(?:cov-)?fail-under(?:-lines)?|(?:coverage\.thresholds\.|test-coverage-)?(?:lines|branches|functions|statements)))[= ](\d+(?:\.\d+)?)/g;

/** The options that make the tool check less, each with its value. */
export function restrictionsIn(words: readonly string[], kind: ToolKind): string[] {
  const restricts = kind === 'test' ? LEAVES_OUT_TESTS : LEAVES_OUT_RULES;
  return words.flatMap((word, index) => {
    const [option = '', ...value] = word.split('=');
    if (/^--strict\w*$/.test(word) && words[index + 1] === 'false') return `${word} false`;
    if (!restricts.test(option)) return [];
    return [option, value.length > 0 || TAKES_NO_VALUE.test(option) ? value.join('=') : words[index + 1]]
      .join(' ')
      .trim();
  });
}

/** The arguments that are not options, nor the values of those that leave something out. */
export function targetsIn(words: readonly string[], kind: ToolKind): string[] {
  const restrictions = restrictionsIn(words, kind);
  return words.filter((word, index) => !word.startsWith('-') && !restrictions.includes(`${words[index - 1]} ${word}`));
}

export function ignoresOwnStatus(words: readonly string[]): boolean {
  return IGNORES_STATUS.test(words.join(' '));
}

/** How strict the options are, by option. A higher number is stricter, and an absent option is the loosest. */
export function demandsIn(words: readonly string[]): Map<string, number> {
  const text = words.join(' ');
  const [, mostWarnings] = /--max-warnings[= ](\d+)/.exec(text) ?? [];
  return new Map([
    ...[...text.matchAll(DEMANDS)].map(
      ([, option = '']) => [option.replace(/^(?:-D ?|--deny )warnings/, '-D warnings'), 1] as const,
    ),
    ...[...text.matchAll(FLOOR)].map(([, option = '', floor]) => [option, Number(floor)] as const),
    ...(mostWarnings ? [['--max-warnings', -Number(mostWarnings)] as const] : []),
  ]);
}
