import type { Finding } from '../../../core/finding.ts';
import type { Comment } from '../../../repo/markdown/blocks.ts';
import { readFences, type Fence } from '../../../repo/markdown/fences.ts';
import { checksNothing } from '../compare.ts';
import { languageNamed, usualName, type Language } from '../languages.ts';
import { mergeNeeds, type DocumentSettings, type Needs } from '../settings.ts';
import type { Verdict } from '../verdict.ts';
import { declaredNeeds } from './declared-needs.ts';
import { hiddenFences } from './hidden-fences.ts';
import { labelFence, type LabelledFence } from './label-fences.ts';
import { isMistake, readOptions, type FenceOptions, type MatchMode, type Mistake } from './options.ts';
import { readTranscript, startsWithPrompt, type Exchange } from './transcript.ts';

/** A piece of code that runs. */
export interface Example {
  /** Its first line is `line + 1`. Set-up code from the configuration has the line 0. */
  fence: Pick<Fence, 'line' | 'code' | 'info'> & Partial<Fence>;
  language: Language;
  timeoutSeconds: number;
  /** With `any`, a command of the transcript may fail if the page shows its error. */
  exitCode: number | 'any';
  /** For the transcript, and for an output fence that does not say. */
  match: MatchMode;
  transcript?: Exchange[];
  /** A command that the transcript shows with no output may print anything. */
  hasGaps?: boolean;
  /** It is made of `>>>` lines. */
  isPythonSession?: boolean;
  expectation?: { fence: Fence; match: MatchMode };
  /** Readers do not see it, and it is not counted as an example. */
  isSetup?: boolean;
}

export interface Document {
  needs: Needs;
  fences: LabelledFence[];
  /** In the order in which they run, with the set-up code. Empty when no fence is runnable. */
  examples: Example[];
  /** The fences that are saved as files for later examples. */
  files: { fence: Fence; path: string }[];
  /** The fences that are only parsed or type-checked. */
  staticChecks: (LabelledFence & { label: 'parses' | 'typechecks' })[];
  /** For the fences that need no further work. */
  verdicts: Verdict[];
  /** About the Markdown around the fences. */
  findings: Finding[];
}

const DEFAULT_TIMEOUT_SECONDS = 30;
const SETUP_COMMENT = /^docex\s?:\s*setup\b[ \t]*(\S*)[^\n]*\n?/i;

/** Says what is to be done with each fence of a document. It runs nothing. */
export async function readDocument(text: string, settings: DocumentSettings): Promise<Document> {
  const { file, labels, defaultOwner } = settings;
  const found = readFences(text, file);
  const needs = mergeNeeds([settings.needs, await declaredNeeds(text, file)]);
  const fences = found.fences.map((fence) => labelFence(fence, labels));
  const findings = hiddenFences(found, text, file);
  const document: Document = { needs, fences, examples: [], files: [], staticChecks: [], verdicts: [], findings };
  // The runnable fence that has no output fence yet. One that cannot run still takes the next output fence.
  let waiting: Example | Verdict | undefined;
  for (const labelled of fences) {
    const { fence, marking } = labelled;
    const [label] = marking.labels;
    const options = readOptions(marking);
    const isSaved = marking.options.some(([name]) => name === 'save');
    let verdict: Verdict | undefined;
    if (!label && !isSaved) verdict = withoutLabel(labelled);
    else if (isMistake(options)) verdict = badOption(fence, options);
    else if (label === 'output') verdict = bindOutput(fence, options, waiting);
    else if (label === 'runnable') {
      waiting = exampleOf(fence, labelled.language, options, settings, needs);
      if ('status' in waiting) verdict = waiting;
      else document.examples.push(waiting);
    } else if (label === 'illustrative') verdict = illustrative(fence, options.owner ?? defaultOwner);
    else if (label) document.staticChecks.push({ ...labelled, label });
    else verdict = { line: fence.line, status: 'saved', message: `It is the file ${options.save} for later examples.` };
    if (!isMistake(options) && options.save) document.files.push({ fence, path: options.save });
    if (verdict) document.verdicts.push(verdict);
    if (label === 'output') waiting = undefined;
    else if (verdict && marking.labels.includes('runnable')) waiting = verdict;
  }
  document.verdicts.push(
    ...document.examples.filter(comparesNothing).map(({ fence, match }) => matchesAnything(fence, match)),
  );
  document.examples = document.examples.filter((example) => !comparesNothing(example));
  addSetup(document, found.comments, settings);
  return document;
}

function addSetup(document: Document, comments: readonly Comment[], settings: DocumentSettings): void {
  const configured = settings.setup.map(({ language, code }) => ({ line: 0, info: language, code }));
  const commented = comments.flatMap(({ line, text }) => {
    const [opening, info = ''] = SETUP_COMMENT.exec(text) ?? [];
    return opening ? { line, info, code: withoutMargin(text.slice(opening.length)) } : [];
  });
  const families = new Set(document.examples.map(({ language }) => language.family));
  if (families.size === 0) return;
  for (const fence of [...configured, ...commented]) {
    const example = exampleOf(fence, fence.info.toLowerCase(), {}, settings, document.needs);
    if ('status' in example) document.verdicts.push({ ...example, line: Math.max(fence.line, 1) });
    // Configured set-up covers many pages. A shell's can make files for any language, but another's serves only its own.
    else if (fence.line > 0 || example.language.family === 'shell' || families.has(example.language.family)) {
      document.examples.push({ ...example, isSetup: true });
      // The variables and functions that it defines would otherwise be gone before the first example.
      if (example.language.family === 'shell') document.needs.session ??= true;
    }
  }
  document.examples.sort((a, b) => a.fence.line - b.fence.line);
}

function withoutMargin(code: string): string {
  const margin = /^[ \t]*(?=\S)/m.exec(code)?.[0] ?? '';
  return `${code.replace(new RegExp(`^${margin}`, 'gm'), '')}\n`;
}

function comparesNothing({ transcript, expectation, match }: Example): boolean {
  return !expectation && transcript !== undefined && transcript.every(({ output }) => checksNothing(output, match));
}

function exampleOf(
  fence: Example['fence'],
  name: string,
  { timeout = DEFAULT_TIMEOUT_SECONDS, exit, match = 'exact', outputs }: FenceOptions,
  { languages }: DocumentSettings,
  needs: Needs,
): Example | Verdict {
  const language = languageNamed(name, languages);
  if (!language) {
    return {
      line: fence.line,
      status: 'unsupported-language',
      message: name ? `There is no runner for "${name}".` : 'The code names no language.',
      advice: 'Use bash, sh, console, python, pycon, js, jsx, ts or tsx, or add the language under docex.languages.',
    };
  }
  const example = { fence, language, timeoutSeconds: timeout, exitCode: exit ?? 0, match };
  if (language.family === 'shell' && (usualName(name) === 'console' || startsWithPrompt(fence.code))) {
    const transcript = readTranscript(fence.code);
    if (isMistake(transcript)) return badOption(fence, transcript);
    const exitCode = exit ?? (needs.transcriptErrors ? 'any' : 0);
    return { ...example, transcript, exitCode, hasGaps: outputs === 'optional' || needs.transcriptGaps };
  }
  if (exit === 'any' || outputs) {
    const message = `${outputs ? 'outputs=optional' : 'exit=any'} is only for a transcript, whose commands start with "$ ".`;
    return badOption(fence, { message, advice: 'Remove the option.' });
  }
  const isPythonSession = language.family === 'python' && /^(?:[ \t]*(?:#.*)?\n)*[ \t]*>>>/.test(fence.code);
  if (isPythonSession || usualName(name) !== 'pycon' || language.family !== 'python')
    return { ...example, isPythonSession };
  if (/^[ \t]*>>>/m.test(fence.code)) return { ...example, isPythonSession: true };
  return badOption(fence, { message: 'The session has no ">>>" line.', advice: 'Add the prompts, or make it python.' });
}

function bindOutput(fence: Fence, options: FenceOptions, waiting: Example | Verdict | undefined): Verdict | undefined {
  if (!waiting) {
    return {
      line: fence.line,
      status: 'orphan-output',
      message: 'No runnable fence is waiting for this output, so nothing compares it.',
      advice: 'A runnable fence takes one output fence. Make the example above runnable.',
    };
  }
  const example = 'status' in waiting ? undefined : waiting;
  const match = options.match ?? example?.match ?? 'exact';
  if (checksNothing(fence.code, match)) return matchesAnything(fence, match);
  if (example) example.expectation = { fence, match };
  return undefined;
}

function withoutLabel({ fence, marking: { language, misspelt }, isMarkup }: LabelledFence): Verdict {
  const { line, code } = fence;
  if (isMarkup) return { line, status: 'markup', message: 'It is page markup, not an example.' };
  return {
    line,
    status: 'unlabelled',
    message: `This ${language ? `${language} ` : ''}fence has no label.`,
    advice: misspelt ? `Did you mean "${misspelt.meant}" for "${misspelt.word}"?` : howToLabel(fence),
    content: `${language}: ${code}`,
  };
}

/** A MyST directive or a Quarto cell would take a word after it for its own argument. */
function howToLabel({ info, margin }: Fence): string {
  if (margin !== undefined)
    return 'On the line above, add ".. docex: runnable" or ".. docex: illustrative owner=@handle".';
  return /^\s*\{\w/.test(info)
    ? 'On the line above, add <!-- docex: runnable --> or <!-- docex: illustrative owner=@handle -->.'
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

function matchesAnything(fence: Example['fence'], match: MatchMode): Verdict {
  const message = `With match=${match}, this fence would match any output.`;
  return badOption(fence, { message, advice: 'Write the part of the output that matters.' });
}

function badOption({ line }: Example['fence'], mistake: Mistake): Verdict {
  return { line, status: 'bad-option', ...mistake };
}
