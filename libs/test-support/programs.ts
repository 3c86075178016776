import { findProgram } from '../runtime/process/find-program.ts';
import { detectBubblewrap } from '../runtime/sandbox/bubblewrap.ts';

/**
 * Skips the test, with the reason, when a program is absent, and otherwise returns its path. Under
 * REQUIRE_TEST_PROGRAMS=1, which CI sets, an absent program fails the test instead.
 */
export function needProgram(context, name) {
  const path = findProgram(name, process.env.PATH);
  const problem = name === 'bwrap' ? detectBubblewrap(process.env).unavailable : !path && `${name} is not installed`;
  if (problem && process.env.REQUIRE_TEST_PROGRAMS) throw new Error(problem);
  if (problem) context.skip(problem);
  return path;
}
