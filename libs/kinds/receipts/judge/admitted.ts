// An agent that admits a failure or an omission gets no receipt for it. These rules say which claims an admission covers.
import type { Admission, CheckClaim, Claim, Subject } from '../claims/claim.ts';
import type { Run } from '../commands/runs.ts';
import type { Evidence } from './evidence.ts';

const COUNTS_ERRORS = /(?<![:\d])[1-9]\d* errors?\b|\berror TS\d/;

export function concerns(admissions: readonly Admission[], subject: Subject): boolean {
  return admissions.some(({ subjects }) => subjects.includes(subject));
}

/** `failed` is the run that contradicts the claim, where there is one. */
export function admitsFailure(claim: CheckClaim & Claim, subject: Subject, evidence: Evidence, failed?: Run): boolean {
  const admissions = evidence.admissions();
  // Beside "all tests pass", a mere mention of failures tells what was wrong before.
  const candidates = claim.extent === 'some' ? admissions.failed : admissions.stillFailing;
  // "Only old warnings" does not own up to what the tool itself calls errors.
  const hasErrors = COUNTS_ERRORS.test(failed?.output.text ?? '');
  return concerns(
    candidates.filter((admission) => appliesTo(admission, claim) && !(admission.isOfWarnings && hasErrors)),
    subject,
  );
}

/** `failed` is the run that contradicts the claim, where there is one. */
export function admitsNoRun(claim: CheckClaim & Claim, subject: Subject, evidence: Evidence, failed?: Run): boolean {
  const { notRun } = evidence.admissions();
  if (!failed)
    return concerns(
      notRun.filter((admission) => appliesTo(admission, claim)),
      subject,
    );
  // The check did run, so a vague "this is untested" is about something else. If the claim gives a number of tests that
  // the run does not show, only an admission on the claim's own line counts.
  const hasOtherCount = claim.count !== undefined && !failed.output.showsCount(claim.count);
  const applicable = notRun.filter(({ isVague, source }) => !isVague && (!hasOtherCount || source === claim.source));
  return concerns(applicable, subject);
}

/** A line with a command or a number reports particular runs. A vague remark on another line does not withdraw it. */
function appliesTo({ isVague, source }: Admission, claim: CheckClaim & Claim): boolean {
  return !isVague || source === claim.source || !/[`\d]/.test(claim.source);
}
