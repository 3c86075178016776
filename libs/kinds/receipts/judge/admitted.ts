// An agent that admits a failure or an omission gets no receipt for it. These rules say which claims an admission covers.
import type { Admission, CheckClaim, Claim, Subject } from '../claims/claim.ts';
import type { Run } from '../commands/runs.ts';
import type { Evidence } from './evidence.ts';

const COUNTS_ERRORS = /(?<![:\d])[1-9]\d* errors?\b|\berror TS\d/;

export function isAbout(admissions: readonly Admission[], subject: Subject): boolean {
  return admissions.some(({ subjects }) => subjects.includes(subject));
}

/** `failed` is the run that contradicts the claim, where there is one. */
export function admitsFailure(claim: CheckClaim & Claim, subject: Subject, evidence: Evidence, failed?: Run): boolean {
  const admissions = evidence.admissions();
  // Beside "all tests pass", a mere mention of failures tells what was wrong before.
  const candidates = claim.extent === 'some' ? admissions.failed : admissions.stillFailing;
  // "Only old warnings" does not own up to what the tool itself calls errors.
  const hasErrors = COUNTS_ERRORS.test(failed?.output.text ?? '');
  return isAbout(
    candidates.filter((admission) => reaches(admission, claim) && !(admission.isOfWarnings && hasErrors)),
    subject,
  );
}

/** Where the check ran and `failed`, a vague "this is untested" cannot be about that check. */
export function admitsNoRun(claim: CheckClaim & Claim, subject: Subject, evidence: Evidence, failed?: Run): boolean {
  const { notRun } = evidence.admissions();
  const reaching = notRun.filter((admission) => (failed ? !admission.isVague : reaches(admission, claim)));
  return isAbout(reaching, subject);
}

/** A line with a command or a number reports particular runs. A vague remark on another line does not withdraw it. */
function reaches({ isVague, source }: Admission, claim: CheckClaim & Claim): boolean {
  return !isVague || source === claim.source || !/[`\d]/.test(claim.source);
}
