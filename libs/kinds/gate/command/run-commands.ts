import { VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { CheckContext } from '../../../core/kind.ts';
import type { Outcome } from '../../../core/result.ts';
import { maskSecrets } from '../../../core/secrets.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { CONFIG_FILE } from '../../../repo/files/paths.ts';
import { pathMatcher, splitNegations } from '../../../repo/files/patterns.ts';
import { writeAtomic } from '../../../repo/files/write.ts';
import type { ResultFile } from '../../../repo/results/model.ts';
import { runInCopy, type Policy, type SandboxOutcome } from '../../../runtime/copies/run-in-copy.ts';
import type { CommandResult } from '../../../runtime/process/run-command.ts';
import { detectSandbox } from '../../../runtime/sandbox/detect.ts';
import { effectiveMode, isUntrusted } from '../../../runtime/sandbox/mode.ts';
import type { PreRunCommand, PreRunFacts, SandboxData } from '../data.ts';
import { isTwoPhase, writtenPaths, type GatePlan, type Phase, type ProjectPlan } from '../plan.ts';
import { noResultsError, readResults } from '../project-results.ts';
import { commandEnvironment } from './environment.ts';
import { withFreshResults } from './fresh-results.ts';
import { joinPhases } from './join-phases.ts';
import { joinSandboxData, sandboxData } from './sandbox-data.ts';
import { saveResults } from './saved-results.ts';

const SHELL_COULD_NOT_START = new Set([126, 127]);
const SHOWN_OUTPUT_LENGTH = 16 * 1024;
/** More is kept than is shown, so that a secret at the cut is still whole when it is masked. */
const KEPT_OUTPUT_BYTES = 8 * SHOWN_OUTPUT_LENGTH;
// What `openlogos init` writes on every system, though only macOS has it.
const MACOS_TEMPORARY_FOLDER = '/private/tmp';
const SWITCHED_OFF = { cause: 'OPENLOGOS_SANDBOX_WRITE_PROTECTION is off', remedy: 'Unset that variable.' };

/** Runs a project's commands in order, each even if the one before failed, and saves what their tests reported. */
export async function runCommands(
  plan: GatePlan,
  project: ProjectPlan,
  context: CheckContext,
): Promise<Outcome<PreRunFacts>> {
  const { workspace, owner, onOutput } = context;
  refuseUnmatchedInputs(workspace, project);
  const policy = policyOf(plan, project, context);
  const findings: Finding[] = [];
  const commands: PreRunCommand[] = [];
  const sandboxes: SandboxData[] = [];
  const phaseTexts: string[] = [];
  let written: string[] = [];

  for (const phase of project.phases) {
    const argv = ['/bin/sh', '-c', 'cd "./$0" && exec /bin/sh -c "$1"', project.folder, phase.command] as const;
    const limits = { timeoutSeconds: project.timeoutSeconds, keepBytes: KEPT_OUTPUT_BYTES };
    const around: Policy['around'] = async (folder, run) => {
      const fresh = await withFreshResults(folder, phase.results, context, run);
      written = fresh.written;
      return fresh.answer;
    };
    written = [];
    const env = commandEnvironment(workspace, project, policy.mode);
    const outcome = await runInCopy(
      { argv, cwd: workspace.root, env, owner, onOutput, ...limits },
      { ...policy, around },
    );
    context.signal?.throwIfAborted();
    const [command, sandbox] = [commandData(phase, outcome, project), sandboxData(plan, policy.mode, outcome)];
    sandboxes.push(sandbox);
    commands.push({ ...command, ...(policy.mode !== 'off' && { sandbox }) });
    findings.push(...findingsOf(command, outcome, context));
    // The next phase may write to the same file.
    if (isTwoPhase(project) && outcome.status !== 'fail')
      phaseTexts.push(...written.map((file) => workspace.readText(file)));
  }

  const sandbox = joinSandboxData(plan, policy.mode, sandboxes);
  const savedDigest = await saveResults(workspace, project, async () => {
    if (sandbox.status === 'fail') return [];
    const [final] = project.results;
    if (!isTwoPhase(project) || !final) return readWritten(workspace, project, written, commands);
    if (phaseTexts.length === 0) return [];
    writeAtomic(workspace.absolute(final), maskSecrets(joinPhases(phaseTexts, final), workspace.env));
    return readResults(workspace, [final]);
  });
  const { displacedCommand } = project;
  if (displacedCommand) commands.unshift({ stage: 'pre_run', command: displacedCommand, status: 'skipped' });
  return {
    findings,
    examined: { 'test commands': project.phases.length },
    details: { commands, sandbox, savedDigest },
  };
}

/** A mistyped input would let the cache replay the command after any change. */
function refuseUnmatchedInputs(workspace: Workspace, { inputs = [] }: ProjectPlan): void {
  const unmatched = splitNegations(inputs).include.find((path) => workspace.matchOnDisk([path]).length === 0);
  if (unmatched === undefined) return;
  const advice = 'Correct it or remove it. If a build writes it, name that build in "dependsOn".';
  throw new VerigraphError(`The gate's input "${unmatched}" matches no file.`, { file: CONFIG_FILE, advice });
}

function readWritten(
  workspace: Workspace,
  { results }: ProjectPlan,
  written: readonly string[],
  commands: readonly PreRunCommand[],
): Promise<ResultFile[]> {
  const empty = results.find((pattern) => !written.includes(pattern) && !written.some(pathMatcher([pattern])));
  // A failed command explains the lack itself, and for openlogos an empty JSONL file is a FAIL and no error.
  const isExplained =
    commands.some(({ status }) => status === 'fail') ||
    (results.length === 1 && empty?.endsWith('.jsonl') && !empty.includes('*'));
  if (empty && !isExplained) throw noResultsError(empty, true);
  return readResults(workspace, written);
}

function policyOf(plan: GatePlan, project: ProjectPlan, { workspace, scratch }: CheckContext): Policy {
  const { env } = workspace;
  const { root, protect } = plan.sandbox;
  const mode = effectiveMode(plan.sandbox.mode, env);
  const isSwitchedOff = mode === 'off' || env.OPENLOGOS_SANDBOX_WRITE_PROTECTION === 'off';
  // An untrusted change could loosen the sandbox by editing the configuration.
  const isTrusted = !isUntrusted(env);
  return {
    mode,
    detection: isSwitchedOff ? { unavailable: SWITCHED_OFF } : detectSandbox(env),
    parent: isTrusted && root && root !== MACOS_TEMPORARY_FOLDER ? () => workspace.absolute(root) : scratch,
    allowed: [...writtenPaths(project), plan.report],
    disposable: project.disposable,
    protect: protect || !isTrusted,
  };
}

function commandData({ stage, command }: Phase, { result }: SandboxOutcome, project: ProjectPlan): PreRunCommand {
  if (!result) return { stage, command, status: 'fail', error: 'was refused by the sandbox' };
  const error = failureOf(result, project);
  return {
    stage,
    command,
    status: error ? 'fail' : 'pass',
    ...(result.exitCode !== undefined && { exit_code: result.exitCode }),
    duration_ms: result.durationMs,
    ...(error && { error }),
  };
}

function failureOf(result: CommandResult, { timeoutSeconds }: ProjectPlan): string | undefined {
  if (result.timedOut) return `timed out after ${timeoutSeconds} seconds`;
  if (result.startError !== undefined || SHELL_COULD_NOT_START.has(result.exitCode ?? 0))
    return `could not start (${result.startError ?? `exit code ${result.exitCode}`})`;
  if (result.signal) return `was ended by ${result.signal}`;
  return result.exitCode === 0 ? undefined : `exited with code ${result.exitCode}`;
}

function findingsOf({ command, error }: PreRunCommand, outcome: SandboxOutcome, context: CheckContext): Finding[] {
  const level = outcome.status === 'fail' ? 'error' : 'warn';
  const findings: Finding[] = outcome.problems.map((problem) => ({ rule: 'gate/sandbox', level, ...problem }));
  if (!error || !outcome.result) return findings;
  const { env, root } = context.workspace;
  const output = maskSecrets(outcome.result.output, env)
    .replaceAll(root, '.')
    .slice(-SHOWN_OUTPUT_LENGTH)
    .replace(/^[\uDC00-\uDFFF]/, '');
  const message = `The command \`${command}\` ${error}.`;
  return [...findings, { rule: 'gate/command', level: 'error', message, ...(!context.onOutput && { actual: output }) }];
}
