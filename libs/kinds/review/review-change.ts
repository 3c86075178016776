import { VerigraphError, couldNotRunFinding } from '../../core/error.ts';
import { hasError, type Finding } from '../../core/finding.ts';
import type { CheckContext } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import type { Workspace } from '../../core/workspace.ts';
import { CommitWorkspace } from '../../repo/git/commit-workspace.ts';
import { defaultBase } from '../../repo/git/default-base.ts';
import { mergeBase } from '../../repo/git/merge-base.ts';
import { baseSettings, type BaseSettings } from './base-settings.ts';
import { Change } from './change.ts';
import type { OtherKinds } from './other-kinds.ts';
import type { Verdicts } from './replay/replay-tests.ts';
import { findingOf, notJudged, type Observation } from './rules.ts';
import type { ReviewDetails, ReviewOptions } from './settings.ts';
import { stateOf } from './state.ts';
import { reviewStatically, type StaticReview } from './static-review.ts';
import { applyWaivers, liveWaivers, waivable, type Waivable } from './waivers/waivers.ts';

const ORDER = { error: 1, warn: 2, info: 3, ok: 4 };

/** Judges the working tree by the merge base's tests and settings. */
export async function reviewChange(
  options: ReviewOptions,
  context: CheckContext,
  kinds: OtherKinds,
): Promise<Outcome<ReviewDetails>> {
  const { workspace } = context;
  const base = options.base ?? defaultBase(workspace);
  const commit = mergeBase(workspace.root, base);
  const change = new Change(
    new CommitWorkspace(workspace.root, commit, { env: workspace.env, mayFetch: true }),
    workspace,
  );
  const state = stateOf(change);
  const settings = baseSettings(change.base);
  // A damaged waiver is reported before any time goes into the tests.
  liveWaivers(change.base, workspace);
  const review = await reviewStatically(change, kinds);
  const skipped: Finding = {
    rule: 'replay',
    level: 'info',
    message: 'Tests and examples were not replayed, because of --no-run.',
  };
  const replayed = options.run
    ? await replay(review, settings, kinds, context)
    : { observations: [], remarks: [skipped], runs: 0 };

  const judged = judge(review, settings, replayed);
  const findings = judged.map(({ finding }) => finding);
  const isUnfinished = findings.some(({ rule }) => rule === 'could-not-run');
  const errors = judged.filter(({ finding }) => finding.level === 'error' && finding.rule !== 'could-not-run');
  return {
    findings,
    examined: {
      'files compared': Math.max(workspace.files.length, change.files.length),
      'changed files': change.files.length,
      'test runs': replayed.runs,
    },
    // An error is a verdict, even if the rest could not be run.
    couldNotRun: isUnfinished && !hasError(errors.map(({ finding }) => finding)),
    details: { base, mergeBase: commit, state, errors: errors.map(({ entry }) => entry) },
  };
}

/** The findings of the parts that run nothing, between any two states of a repository. It never reaches the network. */
export async function reviewWithoutRunning(
  base: CommitWorkspace,
  head: Workspace,
  kinds: OtherKinds,
): Promise<Finding[]> {
  const review = await reviewStatically(new Change(base, head), kinds);
  return judge(review, baseSettings(base), { observations: [], remarks: [] }).map(({ finding }) => finding);
}

async function replay(
  review: StaticReview,
  settings: BaseSettings,
  kinds: OtherKinds,
  context: CheckContext,
): Promise<Verdicts & { runs: number }> {
  const all = { observations: [] as Observation[], remarks: [] as Finding[], runs: 0 };
  const parts: (() => Promise<Verdicts & { runs?: number }>)[] = [
    async () => (await import('./replay/run-tests.ts')).runTests(review, settings, context),
    async () => {
      const examples = review.examples.filter(({ before }) => before.level === 'runnable');
      if (examples.length === 0) return { observations: [], remarks: [] };
      return (await import('./replay/replay-examples.ts')).replayExamples(
        review.change,
        examples,
        review.symbols,
        kinds,
        context,
      );
    },
  ];
  for (const part of parts) {
    try {
      const verdicts = await part();
      all.observations.push(...verdicts.observations);
      all.remarks.push(...verdicts.remarks);
      all.runs += verdicts.runs ?? 0;
    } catch (error) {
      if (!(error instanceof VerigraphError)) throw error;
      all.remarks.push({ ...couldNotRunFinding(error), unexamined: true });
    }
  }
  return all;
}

/** Sets levels, applies waivers, and sorts for a reviewer: waivers, what was weakened, then what could not be judged. */
function judge(
  { change, observations, guarded }: StaticReview,
  { levels }: BaseSettings,
  replayed: Verdicts,
): Waivable[] {
  // What replay proves about a test replaces what its text only suggested. Errors stay, so that their waivers hold with --no-run too.
  const isProven = (one: Observation): boolean =>
    replayed.observations.some(({ file, line }) => file === one.file && line === one.line);
  const found = [
    ...observations.filter((one) => findingOf(one, levels).level === 'error' || !isProven(one)),
    ...replayed.observations,
  ];
  const unreadable = [...change.unreadable]
    .filter(([file]) => change.files.some(({ path }) => path === file) || !change.base.has(file))
    .map(([file, cause]) =>
      change.head.has(file) || change.base.has(file)
        ? notJudged(`Not judged: ${cause}`, { file })
        : notJudged(`Not judged: ${file}. ${cause}`),
    );
  const all = [
    ...found.map((observation) => waivable(findingOf(observation, levels), observation.boundTo)),
    ...[...guarded, ...unreadable, ...replayed.remarks].map((finding) => waivable(finding)),
  ];
  const rankOf = ({ finding }: Waivable): number =>
    finding.waiver ? 0 : ORDER[finding.level] + (finding.unexamined || finding.rule === 'replay' ? 4 : 0);
  return applyWaivers(all, liveWaivers(change.base, change.head)).sort((a, b) => rankOf(a) - rankOf(b));
}
