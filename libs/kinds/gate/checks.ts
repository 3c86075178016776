import { posix } from 'node:path';
import type { Check, Inputs } from '../../core/check.ts';
import type { Discovery } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import { OUT_FOLDER, checkFileName, leavesRoot } from '../../repo/files/paths.ts';
import { splitNegations, withContents } from '../../repo/files/patterns.ts';
import { companionPatterns, specPattern } from '../../repo/specs/spec-files.ts';
import { CODE_GLOB } from '../../repo/tests/path-roles.ts';
import { TEST_GLOBS } from '../../repo/tests/test-globs.ts';
import { SANDBOX_VARIABLES } from '../../runtime/sandbox/mode.ts';
import { LOGOS_CONFIG } from './logos-config.ts';
import { MARKER_PATTERNS } from './markers.ts';
import { planGate, writesResults, writtenPaths, type GatePlan, type ProjectPlan } from './plan.ts';
import type { GateSettings } from './settings.ts';

export type Step = 'pre-run' | 'results' | 'checklist' | 'traceability' | 'verdict';

/** Only the verdict has every project. Any other check has its own alone. */
export interface GateCheckOptions extends GatePlan {
  step: Step;
}

type GateCheck = Check<GateCheckOptions>;

// By the name alone: a check's inputs must not change when the tests create its results.
const FILE_NAME = /^[^*?[{(]+\.(?:md|feature|xml|jsonl|ndjson|json)$/i;
const RUNNER_CACHES = ['**/__pycache__', '**/.pytest_cache'];

export async function discoverGate(
  workspace: Workspace,
  settings: GateSettings | undefined,
): Promise<Discovery<GateCheckOptions>> {
  const notes: string[] = [];
  const plan = await planGate(workspace, settings, notes);
  if (!plan) return { checks: [], notApplicable: `verigraph.json has no "gate" key, and there is no ${LOGOS_CONFIG}` };
  const checks = plan.projects.flatMap((project) => projectChecks(workspace, plan, project));
  return { checks: [...checks, verdictCheck(workspace, plan, checks)], notes };
}

export function checkId(step: Step, { folder }: Pick<ProjectPlan, 'folder'>): string {
  return folder === '.' ? `gate:${step}` : `gate:${step}:${folder}`;
}

/** Where a project's command leaves what its tests reported, for the layers and for the cache. */
export function savedResultsPath(project: ProjectPlan): string {
  return `${OUT_FOLDER}/gate/${checkFileName(checkId('pre-run', project))}.json`;
}

function projectChecks(workspace: Workspace, plan: GatePlan, project: ProjectPlan): GateCheck[] {
  const check = (step: Step, description: string, rest: Pick<Check, 'inputs'> & Partial<Check>): GateCheck => ({
    id: checkId(step, project),
    kind: 'gate',
    description: project.folder === '.' ? description : `${description} (${project.folder})`,
    project: project.name,
    runsNothing: step !== 'pre-run',
    ...rest,
    options: { ...plan, projects: [project], step },
    ...(project.folder !== '.' && { project: project.folder }),
  });
  const { dependsOn, folder, results } = project;
  const hasCommand = project.phases.length > 0;
  // No cache can see a file outside the repository change.
  const isOutside = writtenPaths(project).some(leavesRoot);
  // Tests link to requirements in their comments, and jest's report needs them to tell a todo from a pass.
  const readsTests = results.length === 0 || results.some((path) => !path.endsWith('.jsonl'));
  const judged = {
    inputs: {
      ...reading(judgedPaths(workspace, project)),
      ...(readsTests && { globs: TEST_GLOBS.map((glob) => posix.join(folder, glob)) }),
      dependsOn,
    },
    after: hasCommand ? [checkId('pre-run', project)] : [],
    ...(isOutside && { uncached: true }),
  };
  const layers = [
    check('results', 'Every specified test case has a result, and none failed', judged),
    check('checklist', 'The coverage checklist is complete', { inputs: reading(specPatterns(workspace, project)) }),
    check('traceability', 'Every acceptance criterion is linked to passing tests', judged),
  ];
  if (!hasCommand) return layers;
  const command = check('pre-run', 'Run the tests that the gate judges', {
    inputs: { ...commandInputs(workspace, plan, project), dependsOn },
    // A cache hit replaces whatever lies at an output's path, so the user's own result paths are not outputs.
    outputs: [savedResultsPath(project)],
    uncached: !project.inputs || isOutside,
    writesInWorkingTree: true,
    lock: folder === '.' ? 'gate' : `gate-${checkFileName(folder)}`,
    // The command has its own limit, if any.
    timeoutSeconds: 0,
  });
  return [command, ...layers];
}

function verdictCheck(workspace: Workspace, plan: GatePlan, checks: readonly GateCheck[]): GateCheck {
  // Results that no command refreshes go stale with any change to the code.
  const judgesAge = plan.projects.some((project) => !writesResults(project));
  return {
    id: checkId('verdict', { folder: '.' }),
    kind: 'gate',
    description: 'Decide Gate 3.5, and write the acceptance report and the markers',
    options: { ...plan, step: 'verdict' },
    inputs: {
      ...reading(plan.projects.flatMap((project) => judgedPaths(workspace, project))),
      ...(judgesAge && { globs: [CODE_GLOB] }),
      dependsOn: [...new Set(plan.projects.flatMap(({ dependsOn }) => dependsOn))],
    },
    outputs: [plan.report],
    after: checks.map(({ id }) => id),
    always: true,
    isVerdict: true,
    runsNothing: true,
  };
}

function specPatterns(workspace: Workspace, { specs }: ProjectPlan): string[] {
  const patterns = specs.map((path) => specPattern(workspace, path));
  return [...new Set([...patterns, ...patterns.flatMap(companionPatterns)])];
}

function judgedPaths(workspace: Workspace, project: ProjectPlan): string[] {
  const onDisk = writesResults(project) ? [] : project.results.filter((path) => !leavesRoot(path));
  return [...specPatterns(workspace, project), ...onDisk];
}

function reading(paths: readonly string[]): Inputs {
  return {
    files: [LOGOS_CONFIG, ...paths.filter((path) => FILE_NAME.test(path))],
    diskGlobs: paths.filter((path) => !FILE_NAME.test(path)),
  };
}

function commandInputs(workspace: Workspace, plan: GatePlan, project: ProjectPlan): Inputs {
  const { include, exclude } = splitNegations(project.inputs ?? []);
  // Gherkin files are the tests themselves. Only Markdown specs leave the tests' results as they are.
  const markdown = specPatterns(workspace, project)
    .map((pattern) => pattern.replace('{md,feature}', 'md'))
    .filter((pattern) => pattern.endsWith('.md'));
  const results = plan.projects.flatMap(writtenPaths).filter((path) => !leavesRoot(path));
  const written = [...results, plan.report, ...plan.projects.flatMap(({ disposable }) => disposable)];
  const leftOut = [...markdown, ...written, ...exclude, ...MARKER_PATTERNS, ...RUNNER_CACHES, '.verigraph'];
  // A pattern for results may also match sample reports that the tests read.
  const samples = workspace.match(withContents(writtenPaths(project))).filter(isSampleReport);
  const files =
    include.length > 0
      ? { diskGlobs: [...include, ...leftOut.map((pattern) => `!${pattern}`)] }
      : { globs: ['**/*'], exclude: withContents(leftOut) };
  return {
    files: [LOGOS_CONFIG, ...samples.filter((file) => !results.includes(file))],
    ...files,
    env: [...SANDBOX_VARIABLES, 'OPENLOGOS_SANDBOX_WRITE_PROTECTION', ...project.env],
    tools: ['bwrap'],
    sandbox: plan.sandbox.mode,
  };
}

export function isSampleReport(path: string): boolean {
  return /(?:^|\/)[^/]*(?:fixtures?|testdata|snapshots|samples)_*\//i.test(path);
}
