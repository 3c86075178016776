import { findProgram } from '../runtime/process/find-program.ts';
import { detectSandbox } from '../runtime/sandbox/detect.ts';

/**
 * Skips the test, with the reason, when a program is absent, and otherwise returns its path. Under
 * REQUIRE_TEST_PROGRAMS=1, which CI sets, an absent program fails the test instead.
 */
export function needProgram(context, name) {
  const path = findProgram(name, process.env.PATH);
  const problem = path ? name === 'bwrap' && detectSandbox(process.env).unavailable?.cause : `${name} is not installed`;
  if (problem && process.env.REQUIRE_TEST_PROGRAMS) throw new Error(problem);
  if (problem) context.skip(problem);
  return path;
}
