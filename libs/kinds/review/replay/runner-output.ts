/** A test that failed, or a test file that could not be loaded. */
export interface Failure {
  /** As the runner gives it. Names repeat, so runs are compared as multisets. */
  name: string;
  /** What the runner printed about it. */
  output: string;
}

const DURATION = String.raw`(?: [([]?[\d.]+ ?m?s[)\]]?)?`;

// Each matches the line on which a runner starts to tell of one failure, and captures the test's name.
const HEADINGS = [
  // Jest, Vitest, Bun and Deno
  /^ {2}● (?!Console$|Validation|Deprecation)(.+)$/,
  /^ FAIL {2}(.+)$/,
  new RegExp(String.raw`^\(fail\) (.+?)${DURATION}$`),
  /^(\S.*) => \S+:\d+:\d+$/,
  // TAP, which node --test, tape and Bats print
  /^\s*not ok \d+ (?!.*# (?:TODO|SKIP))(?:- )?(.+)$/,
  // The default report of node --test, and AVA
  new RegExp(String.raw`^\s*(?:✖|✘ \[fail\]:) (?!failing tests:|\d+ problems?)(.+?)${DURATION}$`),
  // pytest and unittest
  /^_+ (?!_)(.+?) _+$/,
  /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+ \(.+)$/,
  // go test, for a test and for a package
  /^\s*--- FAIL: (\S+)/,
  /^# (\S+) \[\S+\.test\]$/,
  // cargo test and nextest
  /^---- (.+) stdout ----$/,
  /^\s+FAIL \[[^\]]*\] (?:\(.*?\) )?(.+)$/,
  // Mocha, Jasmine, RSpec and PHPUnit. Mocha goes on with the name on the lines below.
  /^ {0,2}\d+\) (.+)$/,
];
/** pytest's closing summary. It is all there is when tracebacks are off. */
const SUMMARY_LINE = /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - (.*))?$/;
const END_OF_FAILURE =
  /^\s*(?:ok \d|1\.\.\d|✔|✓|=== RUN|--- (?:PASS|SKIP)|# Subtest|ℹ tests)|^\s*Test (?:Files|Suites:)\s+\d|^={5,} (?:short test summary|warnings)|^(?:ok|FAIL)\s+\S+\s+[\d.(]/;
const LONGEST_OUTPUT = 20_000;

const CANNOT_LOAD = new RegExp(
  [
    String.raw`Cannot find (?:module|package|name)|MODULE_NOT_FOUND|does not provide an export|has no exported member|No matching export`,
    String.raw`Could not resolve|Failed to (?:resolve import|load url|load config)|Transform failed|error TS\d+|Named export '.*' not found`,
    String.raw`No tests? (?:files? )?found|Could not find '|no tests ran`,
    String.raw`ModuleNotFoundError|ImportError|No module named|fixture '\w+' not found|file or directory not found`,
    // A changed signature, which a compiler would have refused.
    String.raw`TypeError: .*(?:missing \d+ required|unexpected keyword argument|positional arguments? but)`,
    String.raw`\[(?:build|setup) failed\]|^\S+\.go:\d+:\d+: |error\[E\d+\]|could not compile|error: no matching package`,
    String.raw`cannot find symbol|COMPILATION ERROR|error CS\d+|LoadError|undefined reference to`,
    String.raw`command not found|^\S*sh: (?:\d+: )?\S+: not found|Missing script|No rule to make target|can't open file`,
  ].join('|'),
  'm',
);
const ASSERTION =
  /Assertion(?:Failed)?Error|ERR_ASSERTION|expect\(received\)|^E\s+assert |DID NOT RAISE|assertion .*failed|Error Trace:|^\s+\w+_test\.go:\d+: |Snapshot .*mismatch/im;
const PASSES =
  /\b[1-9]\d* (?:tests? )?pass(?:ed|ing)?\b|^[#ℹ] pass [1-9]|^\s*(?:ok\s|✔|✓|--- PASS)|\.\.\. ok$|^[EFsx]*\.[.EFsx]*$/m;
const LOW_COVERAGE =
  /coverage threshold .*not met|does not meet .*threshold|Required test coverage .* not reached|Coverage failure: /i;

/** The failures that a runner's output names. None where its format is unknown. */
export function failuresIn(output: string): Failure[] {
  const lines = plainLines(output);
  const failures: Failure[] = [];
  let open: Failure | undefined;
  for (const [index, line] of lines.entries()) {
    const name = HEADINGS.reduce<string | undefined>((found, heading) => found ?? heading.exec(line)?.[1], undefined);
    if (name !== undefined) {
      const more = /^ {2}\d+\) /.test(line) ? continuedName(lines, index) : [];
      failures.push((open = { name: [name, ...more].join(' ').trim(), output: '' }));
    } else if (END_OF_FAILURE.test(line)) open = undefined;
    else if (open && open.output.length < LONGEST_OUTPUT) open.output += `${line}\n`;
  }
  if (failures.length > 0) return withoutRepeats(failures);
  return lines.flatMap((line) => {
    const [, name, reason = ''] = SUMMARY_LINE.exec(line) ?? [];
    return name ? { name, output: reason } : [];
  });
}

/** True when the output shows that code could not be found, loaded or compiled. */
export function cannotLoad(output: string): boolean {
  return CANNOT_LOAD.test(output) && !ASSERTION.test(output);
}

export function showsPasses(output: string): boolean {
  return PASSES.test(output);
}

/** The base's tests do not cover the new code, so a coverage floor says nothing in a replay. */
export function missesOnlyCoverage(output: string): boolean {
  return LOW_COVERAGE.test(output) && !ASSERTION.test(output);
}

export function isAssertionFailure(output: string): boolean {
  return ASSERTION.test(output);
}

/** The lines of the output, with those of `go test -json` unwrapped and a task runner's prefixes removed. */
function plainLines(output: string): string[] {
  return output.split(/\r?\n/).map((line) => {
    const [, text] = /^\{"(?:Time|Action|ImportPath)".*"Output":("(?:\\.|[^"\\])*")/.exec(line) ?? [];
    return text ? String(JSON.parse(text)).trimEnd() : line.replace(/^[\w@/.-]+[: ]test[\w:-]*: /, '');
  });
}

function continuedName(lines: readonly string[], index: number): string[] {
  const next = lines.slice(index + 1, index + 8);
  const parts = next.slice(0, next.findIndex((line) => line.endsWith(':')) + 1);
  return parts.every((line) => /^ {7,}\S/.test(line)) ? parts.map((line) => line.trim().replace(/:$/, '')) : [];
}

/** Leaves out a suite that failed only through its tests, and a bare mention of a failure that is told in full later. */
function withoutRepeats(failures: readonly Failure[]): Failure[] {
  const told = failures.filter(({ output }) => output.trim() !== '');
  return failures.filter((failure) =>
    told.includes(failure)
      ? !failure.output.includes("failureType: 'subtestsFailed'")
      : !told.some(({ name }) => name.includes(failure.name)),
  );
}
