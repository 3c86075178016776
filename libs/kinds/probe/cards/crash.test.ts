import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.ts';
import { crashOf } from './crash.ts';

function crashOfRunning(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  return crashOf(status, stderr, stdout);
}

test.each([
  ['throw new Error("boom")', 'an uncaught JavaScript error'],
  ['Promise.reject("boom")', 'an uncaught JavaScript error'],
  ['try { fs.readFileSync("/") } catch (error) { console.error(error); process.exit(1) }', 'a stack trace'],
  ['try { null.x } catch (error) { console.log(error.stack); process.exit(2) }', 'a stack trace'],
  ['console.error(new Error("only a warning"))', undefined],
  ['assert.equal(1, 2)', undefined],
  ['console.log(new Error("in a test").stack); console.log("1 failed"); process.exit(1)', undefined],
  ['console.error("forbidden word\\n  at notes.txt:3:1"); process.exit(1)', undefined],
  ['console.error("2 problems\\n    at line 3 (see the guide)"); process.exit(1)', undefined],
])('node -e %j', (code, crash) => {
  expect(crashOfRunning(process.execPath, '-e', code)).toBe(crash);
});

test('a Python traceback is a crash, and sys.exit with a message is not', (context) => {
  const python = needProgram(context, 'python3');
  expect(crashOfRunning(python, '-c', 'open("/")')).toBe('a Python traceback');
  expect(crashOfRunning(python, '-c', 'import sys; sys.exit("Error: forbidden word")')).toBeUndefined();
});

test.each([
  [139, '', 'signal 11'],
  [255, '', undefined],
  [2, 'panic: boom\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:4 +0x25\n', 'a Go panic'],
  [101, "thread 'main' panicked\nnote: run with `RUST_BACKTRACE=1` environment variable\n", 'a Rust panic'],
  [1, 'Exception in thread "main" java.lang.Error\n\tat Main.main(Main.java:3)\n', 'a stack trace'],
  [2, 'check.sh: 3: Syntax error: "fi" unexpected\n', 'a shell syntax error'],
])('exit %i with %j', (exitCode, stderr, crash) => {
  expect(crashOf(exitCode, stderr)).toBe(crash);
});
