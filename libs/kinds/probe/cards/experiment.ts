import { VerigraphError } from '../../../core/error.ts';
import { unmetCondition } from './expectation.ts';
import { runTrial, type TrialSetup, type Trial } from './trial.ts';

/** How the checker behaved. `blind`: it passed the red control. `other`: it met neither expectation. */
export type Behaviour = 'sound' | 'flawed' | 'other' | 'crashed' | 'false-alarm' | 'blind';

export interface Observation {
  behaviour: Behaviour;
  /** The trial that decided it. */
  trial: Trial;
  /** Why the behaviour is not the expected one. Absent when it is. */
  reason?: string;
}

/** Tries one checker on the fault and on the controls. Throws `VoidExperiment` if a situation could not be built. */
export async function experiment(setup: TrialSetup, expected: 'sound' | 'flawed'): Promise<Observation> {
  const { runContext, card } = setup;
  const trial = await runTrial(setup, 'fault');

  const control = await runTrial(setup, 'control');
  if ([126, 127].includes(control.exitCode) && control.stderr !== '') {
    throw new VerigraphError(`The checker could not be started: ${control.stderr.trim().split('\n').at(-1)}`);
  }
  const onControl = await unmetCondition(runContext, card.expect.control, control);
  if (onControl !== undefined) {
    const behaviour = control.crash ? 'crashed' : control.exitCode === 0 ? 'other' : 'false-alarm';
    return { behaviour, trial: control, reason: `On the clean control, ${onControl}.` };
  }

  const red = card.red_control === undefined ? undefined : await runTrial(setup, 'red_control');
  const onRed = red && (await unmetCondition(runContext, { exit: 'nonzero' }, red));
  if (red && onRed !== undefined) {
    const reason = `On the red control, which holds a plain fault, ${onRed}.`;
    return { behaviour: red.crash ? 'crashed' : 'blind', trial: red, reason };
  }

  const notSound = await unmetCondition(runContext, card.expect.sound, trial, red);
  if (notSound === undefined) {
    return { behaviour: 'sound', trial, ...(expected === 'flawed' && { reason: 'It dealt soundly with the fault.' }) };
  }
  const notFlawed = await unmetCondition(runContext, card.expect.flawed, trial, red);
  const behaviour = notFlawed === undefined ? 'flawed' : trial.crash ? 'crashed' : 'other';
  const unmet = expected === 'sound' ? notSound : notFlawed;
  return { behaviour, trial, ...(unmet !== undefined && { reason: `With the fault planted, ${unmet}.` }) };
}
