import { NotPlanted } from './apply-edits.ts';
import type { GateCard } from './cards.ts';
import { NOTHING, type Attempt, type Edit, type Planting, type Site } from './planting.ts';
import type { Learnt } from './planting-context.ts';
import { isFinal, judgeFault, passed, withdrawCatch, type GateRun, type Verdict } from './verdict.ts';

export interface Trial extends Verdict {
  site: Site;
}

/** One card tried on one gate. */
export interface CardTrials {
  card: GateCard;
  trials: Trial[];
  /** Why there are no trials. */
  absence: string;
  /** The configuration asks for this fault. Only the misses of such faults can go into a baseline. */
  isConfigured: boolean;
}

export type RunGate = (planting: Planting) => Promise<GateRun>;

/** Plants faults and decides what the gate made of them. Runs are slow, so none is made twice. */
export class Trials {
  readonly #run: RunGate;
  readonly #control: GateRun;
  readonly #learnt: Learnt;
  /** The twins that will probably be needed. They are tried all at once, since a sound gate passes them all. */
  readonly #likelyTwins: readonly Planting[];
  #likelyTwinsPass: boolean | undefined;
  /** By fault. Several cards may plant the same one. */
  readonly #verdicts = new Map<string, Verdict>();
  /** By twin: the run in which the gate refused it, or nothing if the gate passed it. */
  readonly #refusals = new Map<string, GateRun | undefined>();

  constructor(run: RunGate, control: GateRun, learnt: Learnt, likelyTwins: readonly Planting[]) {
    this.#run = run;
    this.#control = control;
    this.#learnt = learnt;
    this.#likelyTwins = likelyTwins;
  }

  /** Tries each site's attempts in turn, until one of them settles it. */
  async atSites(sites: readonly Site[]): Promise<Trial[]> {
    const trials: Trial[] = [];
    for (const site of sites) {
      let kept: Verdict | undefined;
      let last: Verdict | undefined;
      for (const attempt of site.attempts) {
        if (attempt.isFallback && last?.output === undefined) continue;
        last = { ...(this.#verdicts.get(keyOf(attempt.fault)) ?? (await this.#tryAlone(attempt))), attempt };
        this.#verdicts.set(keyOf(attempt.fault), last);
        // The first attempt is where the gate most likely looks, so a later one replaces it only with a clear answer.
        if (!kept || isFinal(last)) kept = last;
        if (isFinal(last)) break;
      }
      if (kept?.seen) this.#learnFrom(kept.attempt);
      if (kept) trials.push({ ...kept, site });
    }
    return trials;
  }

  /** Plants all the faults, takes out those that the gate caught, and repeats. `atSites` then uses the verdicts. */
  async tryTogether(attempts: readonly Attempt[]): Promise<void> {
    const separable = attempts.filter(({ evidence, fault }) => evidence !== 'none' && !fault.stub);
    const { included } = merge(separable.map(({ fault }) => fault));
    let pending = separable.filter(({ fault }) => included.includes(fault));
    if (pending.length < 2 || !(await this.#passesLikelyTwins())) return;
    while (pending.length > 1) {
      const run = await this.#runIfPlantable(merge(pending.map(({ fault }) => fault)).planting);
      if (!run) return;
      for (const attempt of pending) {
        // Existing files may share a name, so only an id tells the faults apart.
        const verdict = judgeFault({ ...attempt, names: [] }, run, this.#control);
        const isDecided = verdict.status !== 'inconclusive' && this.#refusals.has(keyOf(attempt.twin));
        if (isDecided) this.#verdicts.set(keyOf(attempt.fault), verdict);
      }
      const undecided = pending.filter(({ fault }) => !this.#verdicts.has(keyOf(fault)));
      pending = undecided.length < pending.length ? undecided : [];
    }
  }

  async #tryAlone(attempt: Attempt): Promise<Verdict> {
    try {
      const verdict = judgeFault(attempt, await this.#run(attempt.fault), this.#control);
      // The twin comes second, because it is needed only when the gate failed.
      const hasFailed = verdict.status === 'caught' || verdict.output !== undefined;
      const refusal = hasFailed ? await this.#refusalOf(attempt.twin) : undefined;
      if (!refusal) return verdict;
      return withdrawCatch(attempt, refusal, attempt.twin === NOTHING ? refusal : await this.#run(NOTHING));
    } catch (error) {
      if (error instanceof NotPlanted) return { status: 'void', attempt, reason: error.message };
      throw error;
    }
  }

  /** The run in which the gate failed this harmless change, if it did. */
  async #refusalOf(twin: Planting): Promise<GateRun | undefined> {
    const key = keyOf(twin);
    if (this.#likelyTwins.some((likely) => keyOf(likely) === key) && !twin.git) await this.#passesLikelyTwins();
    if (!this.#refusals.has(key)) {
      const run = await this.#run(twin);
      this.#refusals.set(key, passed(run) ? undefined : run);
    }
    return this.#refusals.get(key);
  }

  async #passesLikelyTwins(): Promise<boolean> {
    if (this.#likelyTwinsPass !== undefined) return this.#likelyTwinsPass;
    const { planting, included } = merge(this.#likelyTwins);
    const run = await this.#runIfPlantable(planting);
    if (run && passed(run)) for (const twin of included) this.#refusals.set(keyOf(twin), undefined);
    else if (run) this.#refusals.set(keyOf(planting), run);
    return (this.#likelyTwinsPass = run !== undefined && passed(run));
  }

  async #runIfPlantable(planting: Planting): Promise<GateRun | undefined> {
    try {
      return await this.#run(planting);
    } catch (error) {
      if (error instanceof NotPlanted) return undefined;
      throw error;
    }
  }

  #learnFrom({ neighbour, isLintSuppressed }: Attempt): void {
    if (neighbour) this.#learnt.noticedBeside.add(neighbour);
    if (isLintSuppressed !== undefined) this.#learnt.needsLintSuppressed = isLintSuppressed;
  }
}

function keyOf(planting: Planting): string {
  return JSON.stringify(planting);
}

/** One planting that holds as many of these as fit together. Two different edits of one file do not. */
function merge(plantings: readonly Planting[]): { planting: Planting; included: Planting[] } {
  const edits = new Map<string, Edit>();
  const fits = (edit: Edit): boolean => JSON.stringify(edits.get(edit.path) ?? edit) === JSON.stringify(edit);
  const included: Planting[] = [];
  for (const planting of plantings) {
    if (planting.git || !planting.edits.every(fits)) continue;
    for (const edit of planting.edits) edits.set(edit.path, edit);
    included.push(planting);
  }
  return { planting: { edits: [...edits.values()] }, included };
}
