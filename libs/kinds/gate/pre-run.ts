import type { Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import type { CommandResult } from '../../runtime/process/run-command.ts';
import { detectSandbox } from '../../runtime/sandbox/detect.ts';
import { effectiveMode, isUntrusted } from '../../runtime/sandbox/mode.ts';
import { runInCopy, type Policy, type SandboxOutcome } from '../../runtime/copies/run-in-copy.ts';
import type { Workspace } from '../../core/workspace.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import { commandEnvironment } from './command-environment.ts';
import type { PreRunCommand, PreRunFacts } from './data.ts';
import { withCode } from './error.ts';
import { isTwoPhase, writtenPaths, type GatePlan, type Phase } from './plan.ts';
import { withFreshResults } from './results/fresh-start.ts';
import { joinPhases } from './results/join-phases.ts';
import { resultFiles } from './results/result-files.ts';
import { sandboxData } from './sandbox-data.ts';

export interface PreRunContext extends Pick<CheckContext, 'workspace' | 'scratch' | 'owner'> {
  /** Sees the commands' output as it comes. Without it, a failure's finding carries the end of the output. */
  onOutput?(chunk: Buffer): void;
  /** Keeps the next phase from starting. The owner's sweep ends the running one. */
  signal?: AbortSignal;
}

const SHELL_COULD_NOT_START = new Set([126, 127]);
const KEPT_OUTPUT_BYTES = 16 * 1024;
// What `openlogos init` writes on every system, though only macOS has it.
const MACOS_TEMPORARY_FOLDER = '/private/tmp';
const SWITCHED_OFF = { cause: 'OPENLOGOS_SANDBOX_WRITE_PROTECTION is off', remedy: 'Unset that variable.' };

/** Runs the configured commands in order, each even if the one before failed. */
export async function preRun(
  plan: GatePlan,
  context: PreRunContext,
): Promise<Outcome<PreRunFacts> & { details: PreRunFacts }> {
  const { workspace, owner, onOutput } = context;
  const policy = policyOf(plan, context);
  const findings: Finding[] = [];
  const commands: PreRunCommand[] = [];
  const outcomes: SandboxOutcome[] = [];
  const texts: string[] = [];
  let hasResults = false;

  for (const phase of plan.phases) {
    const argv = ['/bin/sh', '-c', phase.command] as const;
    const limits = { timeoutSeconds: plan.timeoutSeconds, keepBytes: KEPT_OUTPUT_BYTES };
    let wroteResults = false;
    const around: Policy['around'] = async (folder, run) => {
      const { result, isRestored } = await withFreshResults(folder, phase.results, run);
      wroteResults = !isRestored;
      return result;
    };
    const outcome = await runInCopy(
      { argv, cwd: workspace.root, env: commandEnvironment(workspace, policy.mode), owner, onOutput, ...limits },
      { ...policy, around },
    );
    context.signal?.throwIfAborted();
    const command = commandData(phase, outcome, plan);
    outcomes.push(outcome);
    commands.push({ ...command, ...(policy.mode !== 'off' && { sandbox: sandboxData(plan, policy.mode, [outcome]) }) });
    findings.push(...findingsOf(command, outcome, context));
    if (!wroteResults || outcome.status === 'fail') continue;
    hasResults = true;
    if (isTwoPhase(plan)) texts.push(...textsAt(workspace, phase.results));
  }

  hasResults &&= outcomes.every(({ status }) => status !== 'fail');
  const [final] = plan.results;
  if (isTwoPhase(plan) && hasResults && final) writeAtomic(workspace.absolute(final), joinPhases(texts, final));
  if (plan.displacedCommand) commands.unshift({ stage: 'pre_run', command: plan.displacedCommand, status: 'skipped' });
  return {
    findings,
    examined: { 'test commands': plan.phases.length },
    details: { commands, sandbox: sandboxData(plan, policy.mode, outcomes), hasResults },
  };
}

function policyOf(plan: GatePlan, { workspace, scratch }: PreRunContext): Policy {
  const { env } = workspace;
  const { root, protect, disposable } = plan.sandbox;
  const mode = effectiveMode(plan.sandbox.mode, env);
  const isSwitchedOff = mode === 'off' || env.OPENLOGOS_SANDBOX_WRITE_PROTECTION === 'off';
  // An untrusted change could loosen the sandbox by editing the configuration.
  const isTrusted = !isUntrusted(env);
  return {
    mode,
    detection: isSwitchedOff ? { unavailable: SWITCHED_OFF } : detectSandbox(env),
    parent: isTrusted && root && root !== MACOS_TEMPORARY_FOLDER ? () => workspace.absolute(root) : scratch,
    allowed: [...writtenPaths(plan), plan.report],
    disposable,
    protect: protect || !isTrusted,
  };
}

function commandData({ stage, command }: Phase, { result }: SandboxOutcome, plan: GatePlan): PreRunCommand {
  if (!result) return { stage, command, status: 'fail', error: 'was refused by the sandbox' };
  const error = failureOf(result, plan);
  return {
    stage,
    command,
    status: error ? 'fail' : 'pass',
    ...(result.exitCode !== undefined && { exit_code: result.exitCode }),
    duration_ms: result.durationMs,
    ...(error && { error }),
  };
}

function failureOf(result: CommandResult, { timeoutSeconds }: GatePlan): string | undefined {
  if (result.timedOut) return `timed out after ${timeoutSeconds} seconds`;
  if (result.startError !== undefined || SHELL_COULD_NOT_START.has(result.exitCode ?? 0))
    return `could not start (${result.startError ?? `exit code ${result.exitCode}`})`;
  if (result.signal) return `was ended by ${result.signal}`;
  return result.exitCode === 0 ? undefined : `exited with code ${result.exitCode}`;
}

function findingsOf({ command, error }: PreRunCommand, outcome: SandboxOutcome, context: PreRunContext): Finding[] {
  const level = outcome.status === 'fail' ? 'error' : 'warn';
  const findings: Finding[] = outcome.problems.map((problem) => ({ rule: 'gate/sandbox', level, ...problem }));
  if (!error || !outcome.result) return findings;
  const output = outcome.result.output.slice(-KEPT_OUTPUT_BYTES).replaceAll(context.workspace.root, '.');
  const message = `The command \`${command}\` ${error}.`;
  return [...findings, { rule: 'gate/command', level: 'error', message, ...(!context.onOutput && { actual: output }) }];
}

function textsAt(workspace: Workspace, patterns: readonly string[]): string[] {
  const files = patterns.flatMap((pattern) => resultFiles(workspace, pattern));
  return withCode('INVALID_TEST_RESULTS', () => files.map((file) => workspace.readText(file)));
}
