import { prepareOutFolder } from '../../libs/repo/files/out-folder.ts';
import type { GateData } from '../../libs/kinds/gate/data.ts';
import { GateError, withCode } from '../../libs/kinds/gate/error.ts';
import type { GateSettings } from '../../libs/kinds/gate/settings.ts';
import { CONFIG_FILE, OUT_FOLDER } from '../../libs/repo/files/paths.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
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
  const [{ withdrawPass }, { planGate }, { runGate }] = await Promise.all([
    import('../../libs/kinds/gate/markers.ts'),
    import('../../libs/kinds/gate/plan.ts'),
    import('../../libs/kinds/gate/run-gate.ts'),
  ]);
  // First of all, so that no error, interruption or kill leaves the last pass standing.
  withdrawPass(openWorkspace({ root, env: {} }));
  const workspace = openWorkspace({ ...options, root });
  const plan = planGate(workspace, await readSettings(workspace));
  if (!plan) {
    throw new GateError(
      'PROJECT_NOT_INITIALIZED',
      'logos/logos.config.json not found, and verigraph.json has no "gate".',
      {
        advice: `Run the command in the project's root. To set a gate up, add "gate": { "specs": "…", "results": "junit.xml" }.`,
      },
    );
  }
  if (plan.report.startsWith(`${OUT_FOLDER}/`)) prepareOutFolder(workspace.root);
  options.onStart?.({ specs: plan.specFolder ? [plan.specFolder] : plan.specs, results: plan.results });
  return runGate(workspace, { ...plan, strict: plan.strict || options.strict === true }, options);
}

/** Checking verigraph.json loads every kind of check, which an openlogos project without one is spared. */
async function readSettings(workspace: Workspace): Promise<GateSettings | undefined> {
  if (!workspace.has(CONFIG_FILE)) return undefined;
  const { readConfig } = await import('../../libs/engine/config.ts');
  return withCode('INVALID_CONFIG', () => readConfig(workspace)).gate as GateSettings | undefined;
}
