import { posix } from 'node:path';
import type { Run } from '../../../core/result.ts';
import type { Environment } from '../../../core/workspace.ts';
import type { Admissions } from '../claims/claim.ts';
import { callsOf, filesWritten, type Call } from '../commands/calls.ts';
import type { Rules } from '../rules.ts';
import type { CommandStep, Step, Turn } from '../turn.ts';
import type { Repository } from './repository.ts';

/** A fact that contradicts a claim. */
export interface Contradiction {
  rule: string;
  message: string;
  evidence: string[];
}

/** A contradiction by the log, which the repository may still explain away. */
export interface Suspicion extends Contradiction {
  unless?(repository: Repository): boolean;
}

/** The repository as it is when the turn ends. A saved log is judged without it. */
export interface Checkout {
  folder: string;
  storedResults(root: string): Promise<Run>;
}

export interface Session {
  turn: Turn;
  /** The turn that came `distance` turns before, from 1. It is read only when asked for. */
  earlier(distance: number): Turn | undefined;
  rules: Rules;
  /** The values of its secret variables are masked in receipts. */
  env?: Environment;
  checkout?: Checkout;
}

/** Limiting how far back a claim is traced keeps the audit of a long log linear. */
const MOST_EARLIER_TURNS = 50;

const parsed = new WeakMap<CommandStep, Call[]>();

/** The session and the repository, as the judges of claims ask about them. */
export class Evidence {
  readonly turn: Turn;
  readonly rules: Rules;
  readonly checkout: Checkout | undefined;
  readonly admissions: () => Admissions;
  readonly #earlier: Session['earlier'];
  #repository: Repository | undefined;

  constructor({ turn, earlier, rules, checkout }: Session, admissions: () => Admissions) {
    this.turn = turn;
    this.#earlier = earlier;
    this.rules = rules;
    this.checkout = checkout;
    this.admissions = admissions;
  }

  /** The steps of the session, the latest first, with how many turns ago it was taken. */
  *stepsBackwards(): Generator<[Step, number], void> {
    for (
      let turn: Turn | undefined = this.turn, ago = 0;
      turn && ago <= MOST_EARLIER_TURNS;
      turn = this.#earlier((ago += 1))
    )
      for (const step of turn.steps.toReversed()) yield [step, ago];
  }

  isFirstOfTurn(step: Step, ago: number): boolean {
    return (ago === 0 ? this.turn : this.#earlier(ago))?.steps[0] === step;
  }

  calls(step: Step): Call[] {
    if (step.kind !== 'command') return [];
    const calls = parsed.get(step) ?? callsOf(step.command, this.rules.runners);
    parsed.set(step, calls);
    return calls;
  }

  /** The files that a step changed, from the turn's folder where they lie in it. */
  changedBy(step: Step): string[] {
    if (step.kind === 'edit') return step.failed ? [] : [this.local(step.path)];
    return this.calls(step)
      .flatMap(filesWritten)
      .map((path) => this.local(path));
  }

  local(path: string): string {
    const clean = posix.normalize(path.replaceAll('\\', '/'));
    const folder = [this.turn.cwd, this.checkout?.folder]
      .map((cwd) => `${cwd?.replaceAll('\\', '/')}/`)
      .find((cwd) => clean.startsWith(cwd));
    return clean.slice(folder?.length);
  }

  /** True when the prompt, or something that a tool showed in this turn, holds the text. */
  wasShown(text: string): boolean {
    const shows = (step: Step): boolean => {
      if (step.kind === 'read') return (step.path ?? step.output).includes(text);
      return step.kind === 'command' && step.output.includes(text);
    };
    return this.turn.prompt.includes(text) || this.turn.steps.some(shows);
  }

  /** It is loaded on demand, because starting git costs more than the rest of the hook. */
  async repository(): Promise<Repository | undefined> {
    if (!this.checkout) return undefined;
    const { Repository } = await import('./repository.ts');
    return (this.#repository ??= new Repository(this.checkout.folder));
  }
}

/** Agents name a file by any tail of its path. */
export function isSameFile(one: string, other: string): boolean {
  return `/${one}`.endsWith(`/${other}`) || `/${other}`.endsWith(`/${one}`);
}
