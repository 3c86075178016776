import { exitCodeOf } from '../../libs/core/exit-code.ts';
import type { Run } from '../../libs/core/result.ts';
import { readConfig, settingsOf } from '../../libs/engine/config.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import {
  gateCheck,
  suggestGates,
  chooseGates,
  type GateChoice,
  type SuggestedGate,
  probe,
} from '../../libs/kinds/probe/index.ts';
import { gateRows, type ProbeGateRow } from './probe-gate-rows.ts';
import { discover } from '../../libs/engine/discover.ts';
import { openWorkspace, type RunOptions } from './run-options.ts';

export type { ProbeGateRow, SuggestedGate };

export interface ProbeGateOptions extends Omit<RunOptions, 'jobs'>, GateChoice {
  /** How many gates are probed at once. Default: 1, since a team's gates may share a port or a database. */
  jobs?: number;
}

export interface ProbeGateReport {
  /** 0 when no fault got through, 1 for a miss, 2 when a gate could not be judged or there was none. */
  exitCode: number;
  rows: ProbeGateRow[];
  /** One result for each gate. */
  run: Run;
  /** What the repository seems to have, when no gate was configured or given. */
  suggestions: SuggestedGate[];
}

/** Plants faults in a copy of the repository, and sees whether its own test, lint or type commands fail. */
export async function probeGates(options: ProbeGateOptions = {}): Promise<ProbeGateReport> {
  const workspace = openWorkspace(options);
  const gates = chooseGates(settingsOf(readConfig(workspace), probe)?.gates ?? {}, options);
  const isAdHoc = options.command !== undefined;
  // Discovery adds the baseline to a check's inputs.
  const known = isAdHoc ? [] : (await discover(workspace, ['probe'])).checks;
  const checks = gates
    .map((gate) => gateCheck(workspace, gate))
    .map((check) => ({ ...check, inputs: (known.find(({ id }) => id === check.id) ?? check).inputs }));
  const isAsConfigured = !isAdHoc && !options.faults && !options.timeoutSeconds;
  const results = await runChecks(workspace, checks, {
    ...options,
    jobs: options.jobs ?? 1,
    store: isAsConfigured,
    ratchet: !isAdHoc,
  });

  // A fault that was not planted this time has not been fixed.
  const reported = options.faults ? results.map((result) => ({ ...result, fixed: [] })) : results;
  const run = { root: workspace.root, results: reported, notRun: [], notApplicable: [], notes: [] };
  return {
    exitCode: exitCodeOf(run),
    rows: gates.flatMap((gate, index) =>
      results.slice(index, index + 1).flatMap((result) => gateRows(gate.name, result)),
    ),
    run,
    suggestions: gates.length === 0 ? await suggestGates(workspace) : [],
  };
}
