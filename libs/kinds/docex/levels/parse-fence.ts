import { parse as parseToml } from 'smol-toml';
import { parseAllDocuments } from 'yaml';
import { VerigraphError, messageOf } from '../../../core/error.ts';
import { parseScript, type Dialect } from '../../../repo/code/javascript.ts';
import { findKinds, lineOf, parseTree, type Grammar } from '../../../repo/code/tree-sitter.ts';
import { lineAt } from '../../../repo/files/read.ts';
import { parseJsonc } from '../../../repo/settings/jsonc.ts';
import { readShell } from '../../../repo/shell/read-shell.ts';
import type { LabelledFence } from '../document/label-fences.ts';
import { isMistake } from '../document/options.ts';
import { readTranscript, startsWithPrompt } from '../document/transcript.ts';
import { usualName } from '../languages.ts';
import type { Verdict } from '../verdict.ts';

/** `line` counts from 1 inside the fence. */
interface SyntaxProblem {
  message: string;
  line?: number;
}

type Parser = (code: string) => SyntaxProblem | undefined;

const PARSERS = new Map<string, Parser>(
  Object.entries({
    json: (code) =>
      withComments(code) ?? thrownBy(() => JSON.parse(code), 'comments and trailing commas need the language jsonc'),
    jsonc: withComments,
    yaml: (code) => {
      const [error] = parseAllDocuments(code, { logLevel: 'silent' }).flatMap(({ errors }) => errors);
      return error && { message: error.message.replace(/ at line \d+[^]*/, ''), line: error.linePos?.[0].line };
    },
    toml: (code) => thrownBy(() => parseToml(code, { integersAsBigInt: 'asNeeded' })),
    js: script('jsx'),
    jsx: script('jsx'),
    ts: script('ts'),
    tsx: script('tsx'),
    bash: shell,
    sh: shell,
    console: shell,
    python: treeSitter('python'),
    go: treeSitter('go'),
    rust: treeSitter('rust'),
  } satisfies Record<string, Parser>),
);

/** Checks the syntax of a fence, and runs none of it. */
export function parseFence({ fence, language }: LabelledFence): Verdict {
  const parser = PARSERS.get(usualName(language));
  if (!parser) {
    return {
      line: fence.line,
      status: 'unsupported-language',
      message: language ? `There is no parser for "${language}".` : 'The fence names no language.',
      advice: `docex parses ${[...PARSERS.keys()].join(', ')}.`,
    };
  }
  const problem = parser(fence.code);
  if (!problem) return { line: fence.line, status: 'parsed', message: 'It parses. It was not run.' };
  return {
    line: Math.min(fence.line + (problem.line ?? 0), fence.endLine),
    status: 'syntax-error',
    message: `This ${language} fence does not parse: ${problem.message.replace(/\.$/, '')}.`,
    advice: 'Fix its syntax. `verigraph baseline accept` records a fragment that is partial on purpose.',
    content: `${language}: ${fence.code}`,
  };
}

function withComments(code: string): SyntaxProblem | undefined {
  return thrownBy(() => parseJsonc(code, 'example.json'));
}

function script(dialect: Dialect): Parser {
  const problemIn = (code: string): SyntaxProblem | undefined =>
    thrownBy(() => {
      const [error] = parseScript(code, `example.${dialect}`, dialect).errors;
      if (error) throw new VerigraphError(error.message, { line: lineAt(code, error.labels[0]?.start ?? 0) });
    });
  // A fence that shows an object, such as a tool's options, reads as a block unless it is in brackets.
  return (code) => (/^\s*\{/.test(code) && !problemIn(`(${code})`) ? undefined : problemIn(code));
}

function shell(code: string): SyntaxProblem | undefined {
  const transcript = startsWithPrompt(code) ? readTranscript(code) : undefined;
  if (transcript && isMistake(transcript)) return transcript;
  for (const { command, outputLines } of transcript ?? [{ command: code, outputLines: undefined }]) {
    const { error } = readShell(command);
    if (error) return { message: error.message, line: outputLines?.[0] ?? lineAt(code, error.offset) };
  }
  return undefined;
}

/** These parsers read on past a mistake, and mark the part that they could not read. */
function treeSitter(grammar: Grammar): Parser {
  return (code) => {
    const [error] = findKinds(parseTree(code, 'example', grammar), ['ERROR']);
    return (
      error && {
        message: `"${error.text().split('\n', 1)[0]?.slice(0, 40)}" is not expected here`,
        line: lineOf(error),
      }
    );
  };
}

function thrownBy(parse: () => unknown, cause?: string): SyntaxProblem | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    const line = error instanceof VerigraphError ? error.place.line : (error as { line?: number }).line;
    const [message = ''] = messageOf(error)
      .replace(/^(?:This is not valid JSON|The file does not parse|Invalid TOML document): /, '')
      .split('\n');
    return { message: cause ?? message, line };
  }
}
