import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, posix } from 'node:path';
import type { Workspace } from '../../core/workspace.ts';
import { OUT_FOLDER, leavesRoot, relativePath } from '../../repo/files/paths.ts';
import { namesOneFile } from '../../repo/results/result-paths.ts';
import { TEST_CASE_FILES } from '../../repo/specs/spec-files.ts';
import { isUntrusted, type SandboxMode } from '../../runtime/sandbox/mode.ts';
import { GateError } from './error.ts';
import { readLogosConfig, type LogosSettings } from './logos-config.ts';
import type { GateSettings } from './settings.ts';

export interface Phase {
  stage: 'pre_run' | 'regression' | 'incremental';
  command: string;
  /** Where it writes. */
  results: string[];
}

/** One set of specs, with the tests that must prove them. Every path is from the repository's root. */
export interface ProjectPlan {
  /** Where the command runs. It is `.` for the repository as a whole. */
  folder: string;
  /** The name that Nx or the package manager gives the project in that folder. */
  name?: string;
  specs: string[];
  /** The folders of projects inside this one, whose specs are their own. */
  innerFolders: string[];
  /** Empty when the results are the outputs of `dependsOn`. */
  results: string[];
  idPattern?: string;
  phases: Phase[];
  /** A `pre_run_command` that two-phase mode leaves out. */
  displacedCommand?: string;
  inputs?: string[];
  env: string[];
  timeoutSeconds?: number;
  dependsOn: string[];
  disposable: string[];
}

/** Both configuration files, merged and with their defaults. */
export interface GatePlan {
  projects: ProjectPlan[];
  report: string;
  /** The folder that the report's file names are relative to, with its final slash. */
  specFolder: string;
  sandbox: { mode: SandboxMode; root?: string; protect: boolean };
  strict: boolean;
  /** When the gate cannot be judged, leave the report as it is, as `openlogos verify` does. */
  keepsReportOnError?: boolean;
}

const LOGOS_SPECS = 'logos/resources/test/';
const LOGOS_OUTPUT = 'logos/resources/verify';
export const LOGOS_REPORT = `${LOGOS_OUTPUT}/acceptance-report.md`;
export const OWN_REPORT = `${OUT_FOLDER}/acceptance-report.md`;

/** Gives nothing when the repository has no gate. `notes` names the projects that were left out. */
export async function planGate(
  workspace: Workspace,
  configured: GateSettings | undefined,
  notes: string[] = [],
): Promise<GatePlan | undefined> {
  const logos = readLogosConfig(workspace);
  if (!logos && !configured) return undefined;
  const settings = configured ?? {};
  const { specs, results, command, dependsOn, strict = false } = settings;
  const specFolder = logos && !specs && !settings.projects ? LOGOS_SPECS : '';

  const inner = settings.projects
    ? (await import('./project-settings.ts')).eachProject(workspace, settings, notes)
    : [];
  const hasOwnSpecs = inner.length === 0 || (logos ?? specs ?? results ?? command ?? dependsOn) !== undefined;
  const projects = [
    ...(hasOwnSpecs ? [planProject(workspace, '.', settings, logos)] : []),
    ...inner.map(({ folder, name, own }) => ({ ...planProject(workspace, folder, own), name })),
  ];
  for (const project of projects) {
    const prefix = project.folder === '.' ? '' : `${project.folder}/`;
    project.innerFolders = inner.map(({ folder }) => folder).filter((folder) => folder.startsWith(prefix));
  }
  const report = tidyPath(workspace, settings.report ?? (logos ? LOGOS_REPORT : OWN_REPORT));
  if (isUntrusted(workspace.env)) refuseEscapes(workspace, [report, ...projects.flatMap(writtenPaths)]);
  const sandbox = {
    mode: settings.sandbox ?? logos?.sandbox_mode ?? 'off',
    root: logos?.sandbox_root,
    protect: logos?.sandbox_deny_workspace_write ?? true,
  };
  return { projects, report, specFolder, sandbox, strict };
}

/** Every path that the commands write. */
export function writtenPaths({ results, phases }: ProjectPlan): string[] {
  return [...new Set([...results, ...phases.flatMap((phase) => phase.results)])];
}

export function isTwoPhase({ phases }: ProjectPlan): boolean {
  return phases.some(({ stage }) => stage !== 'pre_run');
}

/** True when the gate's own command writes the results, so that only what it wrote is judged. */
export function writesResults({ phases, results }: ProjectPlan): boolean {
  return phases.length > 0 && results.length > 0;
}

function planProject(workspace: Workspace, folder: string, settings: GateSettings, logos?: LogosSettings): ProjectPlan {
  const { idPattern, timeoutSeconds, inputs, env = [], dependsOn = [], disposable = [] } = settings;
  const tidy = (path: string): string => tidyPath(workspace, isAbsolute(path) ? path : posix.join(folder, path));
  const usualResults = !logos && dependsOn.length > 0 ? [] : `${LOGOS_OUTPUT}/test-results.jsonl`;
  const results = [settings.results ?? logos?.result_path ?? usualResults].flat().map(tidy);
  const command = settings.command ?? logos?.pre_run_command ?? logos?.test_command;
  const twoPhases = logos && !settings.command ? twoPhasesOf(logos, results, tidy) : [];
  if (twoPhases.length > 0 && !(results.length === 1 && results.every((path) => namesOneFile(workspace, path)))) {
    throw new GateError('INVALID_CONFIG', 'Two phases are joined into one file, so the result path must name one.');
  }
  return {
    folder,
    specs: [settings.specs ?? (logos ? LOGOS_SPECS : '') + TEST_CASE_FILES].flat().map(tidy),
    innerFolders: [],
    results,
    idPattern: idPattern?.replace(/^\^|(?<!\\)\$$/g, ''),
    phases: twoPhases.length > 0 || !command ? twoPhases : [{ stage: 'pre_run', command, results }],
    displacedCommand: twoPhases.length > 0 ? command : undefined,
    inputs: inputs?.map((path) => (path.startsWith('!') ? `!${tidy(path.slice(1))}` : tidy(path))),
    env,
    timeoutSeconds,
    dependsOn,
    disposable: disposable.map(tidy),
  };
}

/** These are written from outside the sandbox, at paths that the untrusted change chose. */
function refuseEscapes(workspace: Workspace, paths: readonly string[]): void {
  const escaping = paths.find((path) => {
    let existing = workspace.absolute(path);
    while (!existsSync(existing)) existing = dirname(existing);
    const real = relativePath(realpathSync(workspace.root), realpathSync(existing));
    return leavesRoot(real) || real.split('/').includes('.git');
  });
  if (!escaping) return;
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
