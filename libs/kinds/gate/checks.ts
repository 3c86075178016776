import { posix } from 'node:path';
import { escapePath } from 'tinyglobby';
import type { Check, Inputs } from '../../core/check.ts';
import { VerigraphError } from '../../core/error.ts';
import type { Discovery } from '../../core/kind.ts';
import { SANDBOX_VARIABLES } from '../../runtime/sandbox/mode.ts';
import { leavesRoot } from '../../repo/files/paths.ts';
import { splitNegations } from '../../repo/files/patterns.ts';
import type { Workspace } from '../../core/workspace.ts';
import { LOGOS_CONFIG } from './logos-config.ts';
import { MARKER_PATTERNS } from './markers.ts';
import { planGate, writtenPaths, type GatePlan } from './plan.ts';
import type { GateSettings } from './settings.ts';

export const PRE_RUN = 'gate:pre-run';
export const RESULTS = 'gate:results';
export const CHECKLIST = 'gate:checklist';
export const TRACEABILITY = 'gate:traceability';
const VERDICT = 'gate:verdict';

// By the name alone: a check's inputs must not change when the tests create its results.
const FILE_NAME = /^[^*?[{(]+\.(?:md|xml|jsonl|ndjson|json)$/i;

export function discoverGate(workspace: Workspace, settings: GateSettings | undefined): Discovery<GatePlan> {
  const plan = planGate(workspace, settings);
  if (plan) return { checks: checksOf(workspace, plan, settings) };
  return { checks: [], notApplicable: `there is no ${LOGOS_CONFIG}, and no "gate" in verigraph.json` };
}

function checksOf(workspace: Workspace, plan: GatePlan, settings: GateSettings | undefined): Check<GatePlan>[] {
  const outside = writtenPaths(plan).find(leavesRoot);
  if (outside) {
    throw new VerigraphError('A result path lies outside the repository, where no cache can see it change.', {
      file: LOGOS_CONFIG,
      advice: 'Move the results inside, or run `verigraph gate`, which caches nothing.',
    });
  }
  const reading = (paths: string[]): Inputs => ({
    files: [LOGOS_CONFIG, ...paths.filter((path) => FILE_NAME.test(path))],
    diskGlobs: paths.filter((path) => !FILE_NAME.test(path)),
  });
  const { dependsOn } = plan;
  const hasCommand = plan.phases.length > 0;
  const common = { kind: 'gate', options: plan };
  const judged = { ...reading([...plan.specs, ...plan.results]), dependsOn };
  const afterTests = { ...common, inputs: judged, after: hasCommand ? [PRE_RUN] : [] };
  const checks: Check<GatePlan>[] = [
    { ...afterTests, id: RESULTS, description: 'Every specified test case has a result, and none failed' },
    { ...common, id: CHECKLIST, description: 'The coverage checklist is complete', inputs: reading(plan.specs) },
    { ...afterTests, id: TRACEABILITY, description: 'Every acceptance criterion is linked to passing tests' },
  ];
  if (hasCommand) {
    checks.unshift({
      ...common,
      id: PRE_RUN,
      description: 'Run the tests that the gate judges',
      inputs: { ...commandInputs(workspace, plan, settings), dependsOn },
      outputs: writtenPaths(plan),
      writesInWorkingTree: true,
      // The command has its own limit, if any.
      timeoutSeconds: 0,
    });
  }
  const description = 'Decide Gate 3.5, and write the acceptance report and the markers';
  const after = checks.map(({ id }) => id);
  return [
    ...checks,
    {
      ...common,
      id: VERDICT,
      description,
      inputs: judged,
      outputs: [plan.report],
      after,
      always: true,
      isVerdict: true,
    },
  ];
}

function commandInputs(workspace: Workspace, plan: GatePlan, settings: GateSettings | undefined): Inputs {
  const { include: included, exclude: excluded } = splitNegations(settings?.inputs ?? []);
  const written = [...writtenPaths(plan), plan.report, ...plan.sandbox.disposable];
  const exclude = [
    ...[...plan.specs, ...written, ...excluded].flatMap(asPatterns),
    ...MARKER_PATTERNS,
    '.verigraph/**',
  ];
  // What is named and not listed is ignored by git, as build output is.
  const ignored = included.filter((path) => workspace.match(asPatterns(path)).length === 0);
  return {
    files: [LOGOS_CONFIG],
    globs: included.length > 0 ? included.filter((path) => !ignored.includes(path)).flatMap(asPatterns) : ['**/*'],
    exclude,
    diskGlobs: ignored.length > 0 ? [...ignored, ...exclude.map((pattern) => `!${pattern}`)] : [],
    env: [...SANDBOX_VARIABLES, 'OPENLOGOS_SANDBOX_WRITE_PROTECTION', ...(settings?.env ?? [])],
    tools: ['bwrap'],
  };
}

/** A path may be a file, a folder or a pattern, and may only look like a pattern. */
function asPatterns(path: string): string[] {
  const tidy = posix.join(path, '.');
  if (tidy === '.') return ['**/*'];
  const readings = new Set([tidy, tidy.includes('*') ? tidy : escapePath(tidy)]);
  return [...readings].flatMap((reading) => (reading.endsWith('**') ? reading : [reading, `${reading}/**/*`]));
}
