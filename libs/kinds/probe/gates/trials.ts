import { NotPlanted } from './apply-edits.ts';
import type { GateCard } from './cards.ts';
import { NOTHING, type Attempt, type Planting, type Site } from './planting.ts';
import { isFinal, judgeFault, passed, withdrawCatch, type GateRun, type Verdict } from './verdict.ts';

export interface Trial extends Verdict {
  site: Site;
}

/** One card tried on one gate. */
export interface Experiment {
  card: GateCard;
  trials: Trial[];
  /** Why there are no trials. */
  absence: string;
  /** Among the faults that the configuration asks for, which alone a baseline can hold. */
  isConfigured: boolean;
}

export type RunGate = (planting: Planting) => Promise<GateRun>;

/** Plants faults and decides what the gate made of them. */
export class Trials {
  /** Anchors beside which the gate has noticed a fault. */
  readonly reached = new Set<string>();
  readonly #run: RunGate;
  readonly #control: GateRun;
  /** Several cards share a twin. */
  readonly #passedTwins = new Set<string>();

  readonly #mostAlone: number;

  /** Alone, a site also shows whether its own failure reaches the gate's status. Those past `mostAlone` share runs. */
  constructor(run: RunGate, control: GateRun, mostAlone: number) {
    this.#mostAlone = mostAlone;
    this.#run = run;
    this.#control = control;
  }

  async atSites(sites: readonly Site[]): Promise<Trial[]> {
    const canShare = (site: Site, index: number): boolean => index >= this.#mostAlone && isSeparable(site.attempts[0]);
    const firstTries = await this.#together(sites.filter(canShare).flatMap(({ attempts }) => attempts.slice(0, 1)));
    const trials: Trial[] = [];
    for (const site of sites) {
      let kept: Verdict | undefined;
      let last: Verdict | undefined;
      for (const attempt of site.attempts) {
        if (attempt.isFallback && last?.output === undefined) continue;
        last = firstTries.get(attempt) ?? (await this.#alone(attempt));
        // A later try is further from where the gate looks, so its silence adds nothing.
        if (!kept || isFinal(last)) kept = last;
        if (isFinal(last)) break;
      }
      if (kept?.seen && kept.attempt.anchor) this.reached.add(kept.attempt.anchor);
      if (kept) trials.push({ ...kept, site });
    }
    return trials;
  }

  async #alone(attempt: Attempt): Promise<Verdict> {
    try {
      const verdict = judgeFault(attempt, await this.#run(attempt.fault), this.#control);
      // The twin comes second, because only a failure needs it.
      const refusal =
        verdict.status === 'caught' || verdict.output !== undefined ? await this.#refusalOf(attempt.twin) : undefined;
      if (!refusal) return verdict;
      return withdrawCatch(attempt, refusal, attempt.twin === NOTHING ? refusal : await this.#run(NOTHING));
    } catch (error) {
      if (error instanceof NotPlanted) return { status: 'void', attempt, reason: error.message };
      throw error;
    }
  }

  /** Plants all, takes out those that the gate caught, and repeats. What it cannot decide is left to be tried alone. */
  async #together(attempts: readonly Attempt[]): Promise<Map<Attempt, Verdict>> {
    const verdicts = new Map<Attempt, Verdict>();
    const merged = (plantings: Planting[]): Planting => ({ edits: plantings.flatMap(({ edits }) => edits) });
    try {
      if (attempts.length < 2 || (await this.#refusalOf(merged(attempts.map(({ twin }) => twin))))) return verdicts;
      for (const { twin } of attempts) this.#passedTwins.add(JSON.stringify(twin));
      for (let pending = attempts; pending.length > 0; pending = pending.filter((attempt) => !verdicts.has(attempt))) {
        const run = { ...(await this.#run(merged(pending.map(({ fault }) => fault)))), rewroteFault: false };
        const decided = pending
          // Existing files may share a name, so only an id tells the faults apart.
          .map((attempt) => ({ ...judgeFault({ ...attempt, names: [] }, run, this.#control), attempt }))
          .filter(({ status }) => status !== 'inconclusive');
        if (decided.length === 0) break;
        for (const verdict of decided) verdicts.set(verdict.attempt, verdict);
      }
    } catch (error) {
      if (!(error instanceof NotPlanted)) throw error;
    }
    return verdicts;
  }

  /** The run in which the gate failed a harmless change, if it did. */
  async #refusalOf(twin: Planting): Promise<GateRun | undefined> {
    const key = JSON.stringify(twin);
    if (this.#passedTwins.has(key)) return undefined;
    const run = await this.#run(twin);
    if (!passed(run)) return run;
    this.#passedTwins.add(key);
    return undefined;
  }
}

/** Its sign tells it from other faults in the same run. */
function isSeparable(attempt: Attempt | undefined): boolean {
  return attempt !== undefined && attempt.sign !== 'none' && !attempt.fault.stub;
}
