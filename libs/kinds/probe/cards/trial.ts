import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { VerigraphError } from '../../../core/error.ts';
import { maskSecrets } from '../../../core/secrets.ts';
import type { ScratchFolder } from '../../../runtime/scratch/clean-up.ts';
import { runShell, type CardRunContext, type TrialPlace } from './card-shell.ts';
import type { Card } from './card-schema.ts';
import { crashOf } from './crash.ts';
import { readTrialFile } from './read-trial-file.ts';

/** The three situations that a checker is tried in. */
export type Situation = 'fault' | 'control' | 'red_control';

export interface TrialSetup {
  runContext: CardRunContext;
  card: Card;
  /** Shell, in which "$@" stands for the card's arguments. */
  command: string;
  visible: readonly string[];
  scratchFolder: ScratchFolder;
}

/** What the checker did in one situation. Its texts hold no local path. */
export interface Trial {
  exitCode: number;
  stdout: string;
  stderr: string;
  crash?: string;
  truth: string;
  place: TrialPlace;
}

/** The situation was not built, so the checker was not tried. */
export class VoidExperiment extends Error {
  constructor(
    message: string,
    readonly step: string,
    readonly log: string,
  ) {
    super(message);
  }
}

const PREPARATION: Record<Situation, string> = {
  fault: `if step proof; then echo vacuous >"$box/step"; exit; fi
    : >"$box/log"
    step inject && step proof || exit`,
  control: '',
  red_control: 'step red_control || exit',
};

// One process for all steps, since starting a sandbox costs more than most steps do. `step` records how far it got.
// The file size limit (256 MB) stops a checker that prints for ever from filling the disk.
const driver = (situation: Situation): string => `scripts=$1 box=$2
  step() { echo "$1" >"$box/step"; /bin/sh -e "$scripts/$1.sh" >>"$box/\${2:-log}" 2>>"$box/log"; }
  step setup || exit
  ${PREPARATION[situation]}
  step truth truth || exit
  echo run >"$box/step"
  ulimit -f 524288 2>/dev/null
  exec /bin/sh "$scripts/run.sh" >>"$box/stdout"`;

const VOID_REASONS: Record<string, string> = {
  vacuous: 'The proof succeeds before "inject" has run, so it proves nothing.',
  proof: 'The proof failed: "inject" did not plant the fault.',
};

/** Builds the situation in a folder of its own, and runs the checker there. */
export async function runTrial(setup: TrialSetup, situation: Situation): Promise<Trial> {
  const { runContext, card } = setup;
  const place = prepareFolders(setup, situation);
  const result = await runShell(runContext, place, ['-c', driver(situation), 'sh', place.folder, place.writable]);
  const left = (name: string): string =>
    withoutLocalPaths(readTrialFile(place.writable, join(place.writable, name)) ?? '', runContext, place);
  const step = left('step').trim();
  const stderr = withoutLocalPaths(result.output, runContext, place);

  if (result.timedOut)
    throw new VerigraphError(`The step "${step}" took more than ${card.timeout} seconds.`, {
      advice: 'If it needs longer, raise the card\'s "timeout".',
    });
  if (step === '') throw new VerigraphError(`The shell could not be started: ${result.startError ?? stderr.trim()}`);
  if (step !== 'run') {
    const reason = VOID_REASONS[step] ?? `The step "${step}" failed with exit code ${result.exitCode}.`;
    throw new VoidExperiment(reason, step === 'vacuous' ? 'proof' : step, left('log'));
  }
  // With no exit code, the checker killed the shell that would have reported one.
  const exitCode = result.exitCode ?? 128 + 9;
  const stdout = left('stdout');
  return { exitCode, stdout, stderr, crash: crashOf(exitCode, stderr, stdout), truth: left('truth').trim(), place };
}

export function outputOf({ stdout, stderr }: Pick<Trial, 'stdout' | 'stderr'>): string {
  return stdout === '' || stdout.endsWith('\n') ? stdout + stderr : `${stdout}\n${stderr}`;
}

/** Text that is the same wherever the trial ran, and holds no secret. */
export function withoutLocalPaths(
  text: string,
  { root, workspace }: CardRunContext,
  { cwd, folder }: TrialPlace,
): string {
  const plain = maskSecrets(stripVTControlCharacters(text), workspace.env);
  return Object.entries({
    [cwd]: '<base>',
    [folder]: '<trial>',
    ...(root !== '/' && { [`${root}/`]: '<repo>/' }),
  }).reduce((whole, [path, name]) => whole.replaceAll(path, name).replaceAll(encodeURI(path), name), plain);
}

function prepareFolders({ card, command, visible, scratchFolder }: TrialSetup, situation: Situation): TrialPlace {
  const folder = join(scratchFolder.folder, situation);
  const writable = join(folder, 'box');
  for (const name of ['work', 'home', 'tmp']) mkdirSync(join(writable, name), { recursive: true });
  const { setup, inject, proof, truth, red_control } = card;
  const run = `subject() {\n${command}\n}\n${card.run}`;
  for (const [name, script] of Object.entries({ setup, inject, proof, truth, red_control, run })) {
    writeFileSync(join(folder, `${name}.sh`), script ?? '');
  }
  const cwd = join(writable, 'work');
  return {
    folder,
    writable,
    cwd,
    visible,
    programs: card.deps,
    variables: card.vars,
    owner: scratchFolder.owner,
    timeoutSeconds: card.timeout,
  };
}
