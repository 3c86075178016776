import { usualName } from '../languages.ts';
import { parseInOrder } from '../scripts/earlier-names.ts';
import { javaScriptClaims } from '../scripts/javascript-claims.ts';
import { pythonScripts } from '../scripts/python.ts';
import type { DocumentSettings } from '../settings.ts';
import type { MatchMode } from './options.ts';
import { readDocument, type Example } from './read-document.ts';

export interface StatedExample {
  line: number;
  level: 'runnable' | 'typechecks' | 'parses';
  language: string;
  code: string;
  /** Its output fence, its transcript's outputs and its stated results. Absent when it shows none. */
  expected?: string;
  match: MatchMode;
  exitCode: number | 'any';
}

/** What a document promises of each fence that it checks. */
export async function statedExamples(text: string, settings: DocumentSettings): Promise<StatedExample[]> {
  const document = await readDocument(text, settings);
  const examples = document.examples.filter(({ isSetup }) => !isSetup);
  const inNode = examples.filter(({ language }) => language.family === 'node');
  const parsed = parseInOrder(document, new Map(inNode.map(({ fence, language }) => [fence, language.extension])));
  const inPython = new Map(pythonScripts(document).map(({ example, claims }) => [example, claims]));
  const claimsOf = (example: Example): string[] => {
    const script = parsed.get(example.fence)?.script;
    const claims = script
      ? javaScriptClaims(example.fence, script, document.needs.results ?? 'clear').claims
      : inPython.get(example);
    return claims?.map((claim) => claim.text) ?? [];
  };
  const running = examples.map((example): StatedExample => {
    const { fence, language, transcript = [], expectation, isPythonSession, exitCode } = example;
    const session = isPythonSession ? fence.code.split('\n').filter((line) => !/^\s*(?:>>>|\.\.\.|$)/.test(line)) : [];
    const shown = [
      ...transcript.map(({ output }) => output),
      ...session,
      ...claimsOf(example),
      ...(expectation ? [expectation.fence.code] : []),
    ];
    const common = { line: fence.line, level: 'runnable', language: language.extension, code: fence.code } as const;
    return {
      ...common,
      ...(shown.length > 0 && { expected: shown.join('\n') }),
      match: expectation?.match ?? example.match,
      exitCode,
    };
  });
  const unrun = document.staticChecks.map(({ fence: { line, code }, label, language }): StatedExample => ({
    line,
    level: label,
    language: usualName(language),
    code,
    match: 'exact',
    exitCode: 0,
  }));
  return [...running, ...unrun].sort((a, b) => a.line - b.line);
}
