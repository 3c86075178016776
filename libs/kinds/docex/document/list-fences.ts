import type { Finding } from '../../../core/finding.ts';
import { readFences } from '../../../repo/markdown/fences.ts';
import type { DocumentSettings } from '../settings.ts';
import { hiddenFences } from './hidden-fences.ts';
import { labelFence, type LabelledFence } from './label-fences.ts';

export interface ListedFence {
  line: number;
  /** Empty when the fence names none. */
  language: string;
  /** A fence that is in order without being run counts as illustrative. */
  label: 'runnable' | 'output' | 'illustrative' | 'unlabelled';
  /** What is done with an illustrative fence that needs no owner. */
  use?: 'parses' | 'typechecks' | 'saved' | 'markup';
  /** Such as `{ exit: '1' }`. */
  options: Record<string, string>;
  code: string;
}

/** A document's fences with their labels, the configured ones included, and the slips that hide other fences. */
export function listFences(
  text: string,
  { file, labels }: Pick<DocumentSettings, 'file' | 'labels'>,
): { fences: ListedFence[]; findings: Finding[] } {
  const found = readFences(text, file);
  return {
    fences: found.fences.map((fence) => listed(labelFence(fence, labels))),
    findings: hiddenFences(found, text, file),
  };
}

/** Whether a fence is labelled runnable, even one that a slip in the Markdown hides. */
export function saysRunnable(text: string, file: string): boolean {
  try {
    const { fences, findings } = listFences(text, { file, labels: [] });
    return fences.some(({ label }) => label === 'runnable') || findings.some(({ level }) => level === 'error');
  } catch {
    // The document's check reports why it cannot be read.
    return true;
  }
}

function listed({ fence: { line, code }, marking, isMarkup }: LabelledFence): ListedFence {
  const options = Object.fromEntries(marking.options);
  const common = { line, language: marking.language, options, code };
  const [label] = marking.labels;
  if (label === 'parses' || label === 'typechecks') return { ...common, label: 'illustrative', use: label };
  if (label) return { ...common, label };
  if (!isMarkup && !options.save) return { ...common, label: 'unlabelled' };
  return { ...common, label: 'illustrative', use: isMarkup ? 'markup' : 'saved' };
}
