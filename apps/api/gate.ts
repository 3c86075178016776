import type { Check } from '../../libs/core/check.ts';
import { VerigraphError } from '../../libs/core/error.ts';
import type { Finding } from '../../libs/core/finding.ts';
import type { Workspace } from '../../libs/core/workspace.ts';
import { attributed } from '../../libs/engine/attribution.ts';
import { discover, isBroken } from '../../libs/engine/discover.ts';
import { runChecks } from '../../libs/engine/run-checks.ts';
import { GateError, withdrawPass } from '../../libs/kinds/gate/index.ts';
import type { GateCheckOptions, GateData, GateErrorCode, VerdictDetails } from '../../libs/kinds/gate/index.ts';
import { openWorkspace, type RunOptions } from './run-options.ts';

export type { GateData };

export interface GateOptions extends Pick<RunOptions, 'env' | 'sandbox' | 'signal'> {
  /** The project. Default: the current folder; its parents are not searched. */
  root?: string;
  /** Also fail on an absent checklist or criteria table, and on any skipped test of a criterion. */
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
  // First of all, so that no error, interruption or kill leaves the last pass standing.
  withdrawPass(openWorkspace({ root, env: {} }));
  const workspace = openWorkspace({ ...options, root });
  const checks = (await gateChecks(workspace)).map((check) => ({
    ...check,
    options: { ...check.options, strict: check.options.strict || options.strict === true, keepsReportOnError: true },
  }));
  const { projects = [], specFolder } = checks.at(-1)?.options ?? {};
  const specs = specFolder ? [specFolder] : projects.flatMap((project) => project.specs);
  options.onStart?.({ specs, results: projects.flatMap((project) => project.results) });

  const { signal, onOutput } = options;
  const results = await runChecks(workspace, checks, { jobs: 0, store: false, ratchet: false, signal, onOutput });
  const details = results.at(-1)?.details as VerdictDetails | undefined;
  if (details && 'error' in details) {
    const { code, message, place } = details.error;
    throw code ? new GateError(code as GateErrorCode, message, place) : new VerigraphError(message, place);
  }
  const [cause] = results.find(({ status, blockedBy }) => status === 'could-not-run' && !blockedBy)?.findings ?? [];
  if (details && !cause) return { ...details, findings: await attributed(workspace, details.findings) };
  throw new VerigraphError(cause?.message ?? 'The gate reached no verdict.', placeOf(cause));
}

async function gateChecks(workspace: Workspace): Promise<Check<GateCheckOptions>[]> {
  const { checks } = await discover(workspace, ['gate']).catch((error: unknown) => {
    throw error instanceof VerigraphError ? new GateError('INVALID_CONFIG', error.message, error.place) : error;
  });
  const cause = checks.find(isBroken)?.broken;
  if (cause) throw new GateError('INVALID_CONFIG', cause.message, placeOf(cause));
  if (checks.length > 0) return checks as Check<GateCheckOptions>[];
  throw new GateError(
    'PROJECT_NOT_INITIALIZED',
    'logos/logos.config.json not found, and verigraph.json has no "gate".',
    {
      advice: `Run the command in the project's root. To set a gate up, add "gate": { "specs": "…", "results": "junit.xml" }.`,
    },
  );
}

function placeOf({ file, line, advice }: Partial<Finding> = {}): VerigraphError['place'] {
  return { file, line, advice };
}
