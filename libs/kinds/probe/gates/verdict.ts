import type { ProbeStatus } from './fault-summary.ts';
import type { Attempt } from './planting.ts';

export const MISSED_RULE = 'gate-missed';

/** What one run of a gate showed. */
export interface GateRun {
  /** Absent after a timeout. */
  exitCode?: number;
  timedOut: boolean;
  output: string;
  /** What Go's formatters printed, even where the gate did not show it. */
  formatterOutput: string;
  /** The ids of the planted code that ran. */
  marks: string[];
  /** The planted files that the gate changed. */
  rewritten: string[];
}

export interface Verdict {
  status: ProbeStatus;
  attempt: Attempt;
  /** How the gate showed that it had met the fault. */
  seen?: 'ran' | 'named' | 'rewrote';
  /** Why nothing was decided. */
  reason?: string;
  output?: string;
}

export function passed(run: GateRun): boolean {
  return run.exitCode === 0;
}

export function howItEnded({ exitCode, timedOut }: GateRun): string {
  return timedOut ? 'timed out' : exitCode === undefined ? 'was killed' : `exited ${exitCode}`;
}

/** A `caught` from here holds only if the gate also passes the fault's harmless twin. */
export function judgeFault(attempt: Attempt, run: GateRun, control: GateRun): Verdict {
  const seen = howSeen(attempt, run, control);
  if (attempt.fault.stub && !seen && passed(run))
    return {
      status: 'not-applicable',
      attempt,
      reason: `The gate did not call ${attempt.fault.stub.program} by name.`,
    };
  if (passed(run)) return { status: 'missed', attempt, seen };
  const hasEnded = run.exitCode !== undefined;
  // Rewriting a file and then failing is how `fix, then git diff --exit-code` catches a fault.
  if (hasEnded && (seen || attempt.evidence === 'none')) return { status: 'caught', attempt, seen };
  const reason = `The gate ${howItEnded(run)}${hasEnded ? ', but nothing shows that the fault was the reason' : ''}.`;
  return { status: 'inconclusive', attempt, reason, output: run.output };
}

/** Withdraws a catch when the gate also fails without the fault. `clean` is a new run with nothing planted. */
export function withdrawCatch(attempt: Attempt, twin: GateRun, clean: GateRun): Verdict {
  if (!passed(clean)) {
    const reason = `The gate is unsteady: with nothing planted it passed at first, and later ${howItEnded(clean)}.`;
    return { status: 'inconclusive', attempt, reason, output: clean.output };
  }
  const reason = `The gate ${howItEnded(twin)} on a harmless twin of the fault too.`;
  return { status: twin.timedOut ? 'inconclusive' : 'false-alarm', attempt, reason, output: twin.output };
}

/** True when another way of planting the fault could not change the answer. */
export function isFinal({ status, seen }: Verdict): boolean {
  return status === 'caught' || status === 'not-applicable' || (status === 'missed' && seen !== undefined);
}

function howSeen({ id, names = [], evidence, fault }: Attempt, run: GateRun, control: GateRun): Verdict['seen'] {
  if (run.marks.includes(id)) return 'ran';
  if (evidence === 'none' || fault.stub) return undefined;
  // A test in a browser cannot write its mark, so its message counts too. Its file name does not, since a linter may print that.
  if (evidence === 'mark') return run.output.includes(`planted failure ${id}`) ? 'ran' : undefined;
  if (fault.edits.some(({ path }) => run.rewritten.includes(path))) return 'rewrote';
  const count = ({ output, formatterOutput }: GateRun, name: string): number =>
    (output + formatterOutput).split(name).length;
  // A gate may print an existing file's name on any run.
  const isNamed = (name: string): boolean => count(run, name) > count(control, name);
  return [id, ...names].some(isNamed) ? 'named' : undefined;
}
