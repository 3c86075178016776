import { join } from 'node:path';
import { VerigraphError } from '../../../core/error.ts';
import { isMapping, type Fields } from '../../../core/mapping.ts';
import { validate } from '../../../repo/settings/validate.ts';
import { parseYaml, type ParsedYaml } from '../../../repo/settings/yaml.ts';
import { readCardText } from './card-files.ts';
import { VERSION_KEY, cardSchema, type Card } from './card-schema.ts';
import { listableProbeKitSchema, type ProbeKitCard } from './probe-kit-schema.ts';

/** A file that holds a mapping, not yet checked against a schema. */
export interface CardDocument extends ParsedYaml {
  value: Fields;
  format: 'verigraph' | 'probe-kit';
}

export type ReadCard = { source: ParsedYaml } & (
  { format: 'verigraph'; card: Card } | { format: 'probe-kit'; card: ProbeKitCard }
);

export function readCardDocument(folder: string, file: string, folderName = folder): CardDocument {
  const parsed = parseYaml(readCardText(folder, file, folderName), join(folderName, file));
  const { value } = parsed;
  if (!isMapping(value) || Object.keys(value).length === 0) {
    throw new VerigraphError('This is not a card: it has no keys at the top level.', { file: parsed.file, line: 1 });
  }
  // A card that lost or misspelt its version key must be refused, and not skipped as one of probe-kit's.
  const isOurs = VERSION_KEY in value || 'proof' in value || isMapping(value.expect);
  return { ...parsed, value, format: isOurs ? 'verigraph' : 'probe-kit' };
}

export function readCard(folder: string, file: string, folderName = folder): ReadCard {
  const source = readCardDocument(folder, file, folderName);
  return source.format === 'verigraph'
    ? { source, format: source.format, card: validate(cardSchema, source.value, source) }
    : { source, format: source.format, card: validate(listableProbeKitSchema, source.value, source) };
}
