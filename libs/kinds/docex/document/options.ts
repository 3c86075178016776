import { leavesRoot } from '../../../repo/files/paths.ts';
import type { Label, Marking, OptionName } from './labels.ts';

export type MatchMode = 'exact' | 'contains' | 'wildcard';

export interface FenceOptions {
  timeout?: number;
  exit?: number | 'any';
  outputs?: 'optional';
  /** The path at which the fence is saved as a file. */
  save?: string;
  match?: MatchMode;
  owner?: string;
}

export interface Mistake {
  message: string;
  advice: string;
}

const MOST_SECONDS = 86_400;

const READERS: { [Name in OptionName]: { takes: string; read(text: string): FenceOptions[Name] } } = {
  timeout: {
    takes: `a number of seconds, above 0 and at most ${MOST_SECONDS}`,
    read: (text) => (/^\d+(?:\.\d+)?$/.test(text) && +text > 0 && +text <= MOST_SECONDS ? +text : undefined),
  },
  exit: {
    takes: 'an exit code from 0 to 255, or "any" in a transcript',
    read: (text) => (text === 'any' ? text : /^\d+$/.test(text) && +text <= 255 ? +text : undefined),
  },
  outputs: { takes: 'only "optional"', read: (text) => (text === 'optional' ? text : undefined) },
  save: {
    takes: "a file's path inside the examples' folder",
    read: (text) => (/[^/.]$/.test(text) && !leavesRoot(text) ? text : undefined),
  },
  match: {
    takes: 'contains or wildcard',
    read: (text) => (['exact', 'contains', 'wildcard'] as const).find((mode) => mode === text.toLowerCase()),
  },
  owner: { takes: 'a handle', read: (text) => text },
};

/** The options of a labelled fence, or the first mistake in them. */
export function readOptions({ labels, options, misspelt }: Marking): FenceOptions | Mistake {
  if (labels.length > 1)
    return { message: `The fence is labelled ${labels.join(' and ')}.`, advice: 'Keep one label.' };
  if (misspelt?.meant === 'timeout' && labels[0] === 'runnable') {
    return { message: `There is no option "${misspelt.word}".`, advice: 'Did you mean "timeout"?' };
  }
  const values: Record<string, unknown> = {};
  for (const [name, text] of options) {
    const { takes, read } = READERS[name];
    const value = read(text);
    if (value === undefined) return { message: `"${name}=${text}" is not valid.`, advice: `${name}= takes ${takes}.` };
    if (name in values && values[name] !== value) return { message: `${name}= is given twice.`, advice: 'Keep one.' };
    if (isMisplaced(name, labels[0])) {
      return { message: `${name}= means nothing on an output fence.`, advice: 'Move it to the runnable fence.' };
    }
    values[name] = value;
  }
  return values;
}

export function isMistake(value: object): value is Mistake {
  return 'advice' in value;
}

function isMisplaced(name: OptionName, label: Label | undefined): boolean {
  return label === 'output' && name !== 'match' && name !== 'owner';
}
