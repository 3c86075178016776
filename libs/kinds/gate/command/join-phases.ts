import { GateError } from '../error.ts';

/** One file's text from the results of the phases, in their order. */
export function joinPhases(texts: readonly string[], file: string): string {
  const parts = texts.map((text) => text.trim()).filter(Boolean);
  const documents = parts.filter((text) => text.startsWith('<'));
  if (documents.length === 0) return parts.map((text) => `${text}\n`).join('');
  if (documents.length < parts.length) {
    throw new GateError('INVALID_TEST_RESULTS', 'One phase wrote JUnit XML and the other JSONL.', {
      file,
      advice: 'Use one format for both.',
    });
  }
  return `<testsuites>${documents.map((text) => text.replace(/^<\?xml[^>]*>/, '')).join('\n')}</testsuites>\n`;
}
