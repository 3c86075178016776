import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { isUntrusted, type SandboxMode } from '../../runtime/sandbox/mode.ts';
import { OUT_FOLDER, leavesRoot, relativePath } from '../../repo/files/paths.ts';
import type { Workspace } from '../../core/workspace.ts';
import { GateError, withCode } from './error.ts';
import { readLogosConfig, type LogosSettings } from './logos-config.ts';
import { namesOneFile } from './results/result-files.ts';
import type { GateSettings } from './settings.ts';

export interface Phase {
  stage: 'pre_run' | 'regression' | 'incremental';
  command: string;
  /** Where it writes. */
  results: string[];
}

/** Both configuration files, merged and with their defaults. */
export interface GatePlan {
  specs: string[];
  /** The folder that the report's file names are relative to, with its final slash. */
  specFolder: string;
  /** Empty when the results are the outputs of `dependsOn`. */
  results: string[];
  report: string;
  idPattern?: string;
  phases: Phase[];
  /** A `pre_run_command` that two-phase mode leaves out. */
  displacedCommand?: string;
  timeoutSeconds?: number;
  dependsOn: string[];
  sandbox: { mode: SandboxMode; root?: string; protect: boolean; disposable: string[] };
  strict: boolean;
}

const LOGOS_SPECS = 'logos/resources/test/';
const LOGOS_OUTPUT = 'logos/resources/verify';
export const LOGOS_REPORT = `${LOGOS_OUTPUT}/acceptance-report.md`;
export const OWN_REPORT = `${OUT_FOLDER}/acceptance-report.md`;

/** Nothing when the project has no gate. */
export function planGate(workspace: Workspace, settings: GateSettings | undefined): GatePlan | undefined {
  const logos = withCode('INVALID_CONFIG', () => readLogosConfig(workspace));
  if (!logos && !settings) return undefined;
  const { idPattern, timeoutSeconds, dependsOn = [], disposable = [], strict = false } = settings ?? {};
  const tidy = (path: string): string => tidyPath(workspace, path);

  const specFolder = logos && !settings?.specs ? LOGOS_SPECS : '';
  const specs = [settings?.specs ?? `${specFolder}**/*-test-cases.md`].flat().map(tidy);
  const usualResults = !logos && dependsOn.length > 0 ? [] : `${LOGOS_OUTPUT}/test-results.jsonl`;
  const results = [settings?.results ?? logos?.result_path ?? usualResults].flat().map(tidy);
  const command = settings?.command ?? logos?.pre_run_command ?? logos?.test_command;
  const twoPhases = logos && !settings?.command ? twoPhasesOf(logos, results, tidy) : [];
  const plan: GatePlan = {
    specs: specs.map((path) => (workspace.isFolder(path) ? `${path}/**/*.md`.replace(/^\.\//, '') : path)),
    specFolder,
    results,
    report: tidy(settings?.report ?? (logos ? LOGOS_REPORT : OWN_REPORT)),
    idPattern: idPattern?.replace(/^\^|(?<!\\)\$$/g, ''),
    phases: twoPhases.length > 0 || !command ? twoPhases : [{ stage: 'pre_run', command, results }],
    displacedCommand: twoPhases.length > 0 ? command : undefined,
    timeoutSeconds,
    dependsOn,
    sandbox: {
      mode: settings?.sandbox ?? logos?.sandbox_mode ?? 'off',
      root: logos?.sandbox_root,
      protect: logos?.sandbox_deny_workspace_write ?? true,
      disposable: disposable.map(tidy),
    },
    strict,
  };
  checkWrittenPaths(workspace, plan);
  return plan;
}

/** Every path that the commands write. */
export function writtenPaths({ results, phases }: GatePlan): string[] {
  return [...new Set([...results, ...phases.flatMap((phase) => phase.results)])];
}

export function isTwoPhase({ phases }: GatePlan): boolean {
  return phases.some(({ stage }) => stage !== 'pre_run');
}

function checkWrittenPaths(workspace: Workspace, plan: GatePlan): void {
  if (isTwoPhase(plan) && !(plan.results.length === 1 && plan.results.every((path) => namesOneFile(workspace, path)))) {
    throw new GateError('INVALID_CONFIG', 'Two phases are joined into one file, so the result path must name one.');
  }
  if (!isUntrusted(workspace.env)) return;
  // These are written from outside the sandbox, at paths that the untrusted change chose.
  const escaping = [plan.report, ...writtenPaths(plan)].find((path) => {
    let existing = workspace.absolute(path);
    while (!existsSync(existing)) existing = dirname(existing);
    const real = relativePath(realpathSync(workspace.root), realpathSync(existing));
    return leavesRoot(real) || real.split('/').includes('.git');
  });
  if (escaping)
    throw new GateError(
      'INVALID_CONFIG',
      `An untrusted run may not write ${escaping}: it leads out of the working tree.`,
    );
}

function twoPhasesOf(logos: LogosSettings, results: string[], tidy: (path: string) => string): Phase[] {
  return (['regression', 'incremental'] as const).flatMap((stage) => {
    const [command, path] = [logos[`${stage}_command`], logos[`${stage}_result_path`]];
    return command ? { stage, command, results: path ? [tidy(path)] : results } : [];
  });
}

/** From the root and without `./`, unless it lies outside. */
function tidyPath(workspace: Workspace, path: string): string {
  const fromRoot = relativePath(workspace.root, path) || '.';
  return isAbsolute(path) && leavesRoot(fromRoot) ? path : fromRoot;
}
