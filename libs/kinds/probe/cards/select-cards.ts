import { basename } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { nearMiss } from '../../../core/near-miss.ts';
import { requireCardFiles } from './card-files.ts';
import { readCard, type ReadCard } from './read-card.ts';

export interface Selection {
  /** File names, with or without the extension, or their start up to a hyphen: `p7`. */
  only?: readonly string[];
  /** A kind of checker, as in the cards' `applies_to`. */
  appliesTo?: string;
  /** New values for the cards' `vars`. */
  set?: Readonly<Record<string, string>>;
}

/** Reads the chosen cards. A choice that picks nothing is an error, since it is most likely a typo. */
export function selectCards(
  folder: string,
  { only = [], appliesTo, set = {} }: Selection,
): { file: string; read: ReadCard }[] {
  const all = requireCardFiles(folder);
  const stem = (file: string): string => basename(file).replace(/\.ya?ml$/i, '');
  const picked = only.flatMap((name) => {
    const exact = all.filter((file) => stem(file) === stem(name));
    const found = exact.length > 0 ? exact : all.filter((file) => file.startsWith(`${name}-`));
    return found.length > 0 ? found : refuse(`No card is called "${name}".`, stem(name), all.map(stem));
  });
  const named = all
    .filter((file) => only.length === 0 || picked.includes(file))
    .map((file) => ({ file, read: readCard(folder, file) }));

  const kindsOf = ({ read }: { read: ReadCard }): string[] => (read.format === 'verigraph' ? read.card.applies_to : []);
  const cards = named.filter((one) => appliesTo === undefined || kindsOf(one).includes(appliesTo));
  if (cards.length === 0) refuse(`No card applies to "${appliesTo}".`, appliesTo ?? '', named.flatMap(kindsOf));

  const known = cards.flatMap(({ read }) => (read.format === 'verigraph' ? Object.keys(read.card.vars) : []));
  const unknown = Object.keys(set).find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`None of these cards has the variable "${unknown}".`, unknown, known);
  return cards;
}

function refuse(message: string, given: string, choices: string[]): never {
  const suggestion = nearMiss(given, choices);
  const list = choices.length > 0 ? `The choices are: ${[...new Set(choices)].join(', ')}.` : undefined;
  throw new VerigraphError(message, { advice: suggestion ? `Did you mean "${suggestion}"?` : list });
}
