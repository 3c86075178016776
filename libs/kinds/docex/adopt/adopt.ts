import type { Check } from '../../../core/check.ts';
import { groupBy } from '../../../core/collections.ts';
import { COULD_NOT_RUN, VerigraphError } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Result } from '../../../core/result.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { chooseSandbox } from '../../../runtime/sandbox/choice.ts';
import { checkFor, documentSettings, type Options } from '../discover/checks.ts';
import { documentsOf } from '../discover/select-documents.ts';
import type { Settings } from '../settings.ts';
import type { Details } from '../verdict.ts';
import { candidatesIn, type Candidate } from './candidates.ts';
import { propose, type Proposal } from './propose.ts';

export interface Adoption extends Proposal {
  unlabelled: number;
  /** The fences that ran, or that parsed, with nothing wrong. */
  working: Candidate[];
  /** Why each of the others that were tried did not work, and the documents that could not run. */
  findings: Finding[];
}

const TRIAL_TIMEOUT_SECONDS = 10;

/**
 * Tries the unlabelled fences of the files, and proposes how to label those that work. `run` runs checks, and must do
 * so in a workspace whose sandbox mode is `always`.
 */
export async function tryAdoption(
  workspace: Workspace,
  settings: Settings,
  files: readonly string[],
  run: (checks: Check<Options>[]) => Promise<Result[]>,
): Promise<Adoption> {
  requireSandbox(workspace);
  const settingsOf = documentSettings(settings);
  const candidates = (await Promise.all(files.map((file) => candidatesIn(workspace, settingsOf(file))))).flat();
  const working: Candidate[] = [];
  const findings: Finding[] = [];
  // A fence may have worked only because of what a failing one did first, so the rest are tried again without those.
  for (let pending = candidates.filter(({ label }) => label); pending.length > 0;) {
    const documents = [...groupBy(pending, ({ file }) => file)];
    const checks = documents.map(([file, tried]) => {
      const own = settingsOf(file);
      const labels = tried.map(({ line, label }) => ({ line, label: `${label} timeout=${TRIAL_TIMEOUT_SECONDS}` }));
      return checkFor(workspace, { ...own, labels: [...own.labels, ...labels], sandbox: 'always', isTrial: true });
    });
    const results = await run(await Promise.all(checks));
    pending = documents.flatMap(([file, tried], index) => {
      const { findings: found, details } = results[index] as Result<Details>;
      const isOurs = ({ rule, line = 0, level }: Finding): boolean =>
        level === 'error' &&
        (rule === COULD_NOT_RUN || tried.some((each) => each.line <= line && line <= each.endLine));
      findings.push(...found.filter(isOurs).map((finding) => ({ file, ...finding })));
      const passed = tried.filter(({ line }) => details?.sound.some((verdict) => verdict.line === line));
      const hasFailedRun = tried.some((each) => each.label === 'runnable' && !passed.includes(each));
      if (hasFailedRun && passed.some(({ label }) => label === 'runnable')) return passed;
      working.push(...passed);
      return [];
    });
  }
  const proposal = propose(workspace, candidates, new Set(working), files, await documentsOf(workspace, settings));
  return { unlabelled: candidates.length, working, findings, ...proposal };
}

function requireSandbox({ env }: Workspace): void {
  try {
    chooseSandbox('always', { ...env, VERIGRAPH_UNTRUSTED: '1' }, 'docex.sandbox');
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    throw new VerigraphError(error.message, {
      advice: 'adopt runs code that nobody has reviewed, so use a machine with a sandbox.',
    });
  }
}
