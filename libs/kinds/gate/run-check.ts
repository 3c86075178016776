import type { Check } from '../../core/check.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import type { GateCheckOptions } from './checks.ts';
import { Evidence } from './evidence.ts';
import { withdrawPass } from './markers.ts';
import { runVerdict } from './verdict.ts';

export async function runCheck(check: Check<GateCheckOptions>, context: CheckContext): Promise<Outcome> {
  const { step, ...plan } = check.options;
  const [project] = plan.projects;
  if (step === 'verdict' || !project) return runVerdict(plan, context);
  if (step !== 'pre-run') return new Evidence(plan, project, context)[step]();
  // Should the run be killed before its verdict, the last pass describes other sources.
  withdrawPass(context.workspace);
  return (await import('./command/run-commands.ts')).runCommands(plan, project, context);
}
