import type { GateData } from '../../libs/gate/data.ts';
import { openWorkspace, type RunOptions } from './run-options.ts';

export type { GateData };

export interface GateOptions extends Pick<RunOptions, 'env' | 'sandbox' | 'signal'> {
  /** The project. Default: the current folder; its parents are not searched. */
  root?: string;
  /** Fail on an absent checklist or criteria table, a skipped link, and results older than the specs. */
  strict?: boolean;
  /** Called with the configured paths, before any command runs. */
  onStart?(paths: { specs: string[]; results: string[] }): void;
  /** Sees the output of the test commands as it comes. */
  onOutput?(chunk: Buffer): void;
}

/**
 * Runs the configured test commands, decides Gate 3.5 without the baseline, and writes the report and the markers.
 * When there is no verdict it rejects with a `VerigraphError`, whose `code` tells why.
 */
export async function gate({ root = '.', ...options }: GateOptions = {}): Promise<GateData> {
  const [
    { readConfig, settingsOf },
    { gate: kind },
    { GateError, withCode },
    { withdrawPass },
    { planGate },
    { runGate },
  ] = await Promise.all([
    import('../../libs/engine/config.ts'),
    import('../../libs/gate/kind.ts'),
    import('../../libs/gate/error.ts'),
    import('../../libs/gate/markers.ts'),
    import('../../libs/gate/plan.ts'),
    import('../../libs/gate/run-gate.ts'),
  ]);
  // First of all, so that no error, interruption or kill leaves the last pass standing.
  withdrawPass(openWorkspace({ root, env: {} }));
  const workspace = openWorkspace({ ...options, root });
  const config = withCode('INVALID_CONFIG', () => readConfig(workspace));
  const plan = planGate(workspace, settingsOf(config, kind));
  if (!plan) {
    throw new GateError(
      'PROJECT_NOT_INITIALIZED',
      'logos/logos.config.json not found, and verigraph.json has no "gate".',
      {
        advice: "Run the command in the project's root.",
      },
    );
  }
  options.onStart?.({ specs: plan.specFolder ? [plan.specFolder] : plan.specs, results: plan.results });
  return runGate(workspace, { ...plan, strict: plan.strict || options.strict === true }, options);
}
