import type { Sighting } from './rules.ts';

const SHORTEST = 2000;
const LEAST_ENCODED_SHARE = 0.95;
/** A long list of exported names is mostly letters too, and must not count as encoded. */
const LONGEST_AVERAGE_WORD = 50;
/** Inline source maps, pictures and fonts are ordinary build output, and do not count. */
const HARMLESS_DATA =
  /(?:sourceMappingURL=data:application\/json|data:(?:image|font)\/)[\w+.;=-]{0,60};base64,[A-Za-z\d+/=]*/g;

/** Long lines that are nearly all base64 or hex. */
export function encodedLines(text: string): Sighting[] {
  const sightings: Sighting[] = [];
  let offset = 0;
  for (const line of text.split('\n')) {
    if (line.length >= SHORTEST) {
      const words = line.replace(HARMLESS_DATA, '').trim().split(/\s+/);
      const dense = words.join('');
      const isWordList = dense.length < words.length * LONGEST_AVERAGE_WORD;
      const encoded = dense.replace(/[^\w+/=.-]+/g, '').length;
      if (dense.length >= SHORTEST && !isWordList && encoded >= dense.length * LEAST_ENCODED_SHARE) {
        sightings.push({ rule: 'obfuscation', pattern: `${encoded} encoded characters`, offset });
      }
    }
    offset += line.length + 1;
  }
  return sightings;
}
