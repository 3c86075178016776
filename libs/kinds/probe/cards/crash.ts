const EXAMINED_CHARACTERS = 16 * 1024;
const FIRST_SIGNAL_CODE = 129;
const LAST_SIGNAL_CODE = 159;

// V8's, the JVM's and Ruby's. Their exact indentation tells them from a checker's own "at file:line".
const STACK_FRAME =
  /^(?: {4}at \S.*(?::\d+:\d+\)?|<anonymous>\))(?: \{)?|\tat \S+\([^()]*\)|\t\.\.\. \d+ more|\tfrom \S+:\d+:in .*)$/;

/** Each recognises output that *ends* in a runtime's report of an unhandled error. */
const TRACES: Record<string, (lines: string[], last: string) => boolean> = {
  'an uncaught JavaScript error': (_, last) => /^Node\.js v\d/.test(last),
  'a stack trace': (lines, last) => {
    // Node prints an error's own properties, in braces, after its last frame.
    const frame = last === '}' ? lines.findLast((line) => line.endsWith(' {')) : last;
    return STACK_FRAME.test(frame ?? '');
  },
  'a Python traceback': (lines, last) =>
    lines.includes('Traceback (most recent call last):') &&
    /^[\w.]+(?::|$)/.test(last) &&
    /^\s/.test(lines.at(-2) ?? ''),
  'a Go panic': (lines, last) =>
    lines.some((line) => /^goroutine \d+ \[/.test(line)) && /^(?:\t|exit status \d)/.test(last),
  'a Rust panic': (_, last) => last.startsWith('note: run with `RUST_BACKTRACE'),
  'a shell syntax error': (_, last) => /: (?:line )?\d+: syntax error/i.test(last),
};

/** How a checker crashed, if it did. A failed assertion is a deliberate alarm, though it prints a trace too. */
export function crashOf(exitCode: number, ...streams: string[]): string | undefined {
  if (exitCode === 0) return undefined;
  if (exitCode >= FIRST_SIGNAL_CODE && exitCode <= LAST_SIGNAL_CODE) return `signal ${exitCode - 128}`;
  if (exitCode === 126 || exitCode === 127) return `exit ${exitCode}, for a program that could not be started`;
  for (const stream of streams) {
    const tail = stream.slice(-EXAMINED_CHARACTERS).trimEnd();
    if (tail.includes('AssertionError')) continue;
    const lines = tail.split(/\r?\n/).map((line) => line.slice(0, 1000));
    const found = Object.entries(TRACES).find(([, endsIn]) => endsIn(lines, lines.at(-1) ?? ''));
    if (found) return found[0];
  }
  return undefined;
}
