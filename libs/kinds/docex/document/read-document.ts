import { readFences, type Fence } from '../../../repo/markdown/fences.ts';
import type { Finding } from '../../../core/finding.ts';
import { checksNothing } from '../compare.ts';
import { isTranscriptLanguage, type Language } from '../languages.ts';
import type { Verdict } from '../verdict.ts';
import { markingOf, type Marking } from './labels.ts';
import { isMistake, readOptions, type FenceOptions, type MatchMode, type Mistake } from './options.ts';
import { structureWarnings } from './structure-warnings.ts';
import { readTranscript, startsWithPrompt, type Exchange } from './transcript.ts';

export interface Example {
  fence: Fence;
  language: Language;
  timeoutSeconds: number;
  exitCode: number;
  /** For the transcript, and for an output fence that does not say. */
  match: MatchMode;
  transcript?: Exchange[];
  expectation?: { fence: Fence; match: MatchMode };
}

export interface Document {
  fenceCount: number;
  examples: Example[];
  /** For the fences that need no run. */
  verdicts: Verdict[];
  warnings: Finding[];
}

export interface Conventions {
  languages: ReadonlyMap<string, Language>;
  defaultOwner?: string;
}

const DEFAULT_TIMEOUT_SECONDS = 30;

export async function readDocument(text: string, file: string, conventions: Conventions): Promise<Document> {
  const found = readFences(text, file);
  const examples: Example[] = [];
  const verdicts: Verdict[] = [];
  // The runnable fence that has no output fence yet. It keeps its claim when it cannot run.
  let waiting: Example | Verdict | undefined;
  for (const fence of found.fences) {
    const marking = markingOf(fence);
    const [label] = marking.labels;
    const options = readOptions(marking);
    let verdict: Verdict | undefined;
    if (!label) verdict = unlabelled(fence, marking);
    else if (isMistake(options)) verdict = badOption(fence, options);
    else if (label === 'illustrative') verdict = illustrative(fence, options.owner ?? conventions.defaultOwner);
    else if (label === 'output') verdict = bindOutput(fence, options, waiting);
    else {
      waiting = await exampleOf(fence, marking.language, options, conventions);
      if ('status' in waiting) verdict = waiting;
      else examples.push(waiting);
    }
    if (verdict) verdicts.push(verdict);
    if (label === 'output') waiting = undefined;
    else if (verdict && marking.labels.includes('runnable')) waiting = verdict;
  }
  return {
    fenceCount: found.fences.length,
    examples: examples.filter((example) => !comparesNothing(example)),
    verdicts: [
      ...verdicts,
      ...examples.filter(comparesNothing).map(({ fence, match }) => matchesAnything(fence, match)),
    ],
    warnings: structureWarnings(found, file),
  };
}

function comparesNothing({ transcript, expectation, match }: Example): boolean {
  return !expectation && transcript !== undefined && transcript.every(({ output }) => checksNothing(output, match));
}

async function exampleOf(
  fence: Fence,
  name: string,
  { timeout = DEFAULT_TIMEOUT_SECONDS, exit = 0, match = 'exact' }: FenceOptions,
  { languages }: Conventions,
): Promise<Example | Verdict> {
  const language = languages.get(name);
  if (!language) {
    return {
      line: fence.line,
      status: 'unsupported-language',
      message: name ? `There is no runner for "${name}".` : 'The runnable fence names no language.',
      advice: 'Use bash, sh, console, python, js or ts, add it under docex.languages, or label the fence illustrative.',
    };
  }
  const example = { fence, language, timeoutSeconds: timeout, exitCode: exit, match };
  if (language.family !== 'shell' || !(isTranscriptLanguage(name) || startsWithPrompt(fence.code))) return example;
  const transcript = await readTranscript(fence.code);
  return isMistake(transcript) ? badOption(fence, transcript) : { ...example, transcript };
}

function bindOutput(fence: Fence, options: FenceOptions, waiting: Example | Verdict | undefined): Verdict | undefined {
  if (!waiting) {
    return {
      line: fence.line,
      status: 'orphan-output',
      message: 'No runnable fence is waiting for this output, so nothing compares it.',
      advice: 'A runnable fence takes one output fence. Put one before this, or label this illustrative.',
    };
  }
  const example = 'status' in waiting ? undefined : waiting;
  const match = options.match ?? example?.match ?? 'exact';
  if (checksNothing(fence.code, match)) return matchesAnything(fence, match);
  if (example) example.expectation = { fence, match };
  return undefined;
}

function unlabelled({ line, code, info }: Fence, { language, misspelt }: Marking): Verdict {
  return {
    line,
    status: 'unlabelled',
    message: `This ${language ? `${language} ` : ''}fence has no label.`,
    advice: misspelt ? `Did you mean "${misspelt.meant}" for "${misspelt.word}"?` : howToLabel(info),
    content: `${language}: ${code}`,
  };
}

/** A MyST directive or a Quarto cell would take a word after it for its own argument. */
function howToLabel(info: string): string {
  return /^\s*\{\w/.test(info)
    ? 'On the line above, add <!-- docex: illustrative owner=@handle --> or <!-- docex: runnable -->.'
    : 'After the language, add "runnable", "output" or "illustrative owner=@handle".';
}

function illustrative({ line }: Fence, owner = ''): Verdict {
  if (/[^@\s]/.test(owner)) return { line, status: 'illustrative', message: `Not run; ${owner} answers for it.` };
  return {
    line,
    status: 'missing-owner',
    message: 'This illustrative fence has no owner.',
    advice: 'Add owner=@handle, or set default owners under docex.owners.',
  };
}

function matchesAnything(fence: Fence, match: MatchMode): Verdict {
  const message = `With match=${match}, this fence would match any output.`;
  return badOption(fence, { message, advice: 'Write the part of the output that matters.' });
}

function badOption({ line }: Fence, mistake: Mistake): Verdict {
  return { line, status: 'bad-option', ...mistake };
}
