/**
 * - `unknown`: it ran the check, with a result that the log does not show.
 * - `reported`: it is not known to run the check, but its output speaks of a success.
 * - `possible`: it may have run the check, and shows no success of it.
 */
export type RunResult = 'passed' | 'failed' | 'empty' | 'unknown' | 'reported' | 'possible';

/** `proof` is the output or the exit status that shows a failed or empty run. */
export type Verdict = [result: RunResult, proof?: string];
