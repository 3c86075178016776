import { lineAt } from '../../../repo/files/read.ts';
import type { Document, Example } from '../document/read-document.ts';
import { findClaims, type CommentLine } from '../results/find-claims.ts';
import type { Subject } from '../results/read-claim.ts';
import type { ExampleScript } from './script.ts';

/** One statement, or one line that opens a block. Its strings are emptied and its comments removed. */
interface LogicalLine {
  start: number;
  end: number;
  text: string;
}

const TOKEN = /#.*|("""|''')(?:\\[^]|(?!\1)[^\\])*\1|(['"])(?:\\[^]|(?!\2)[^\\\n])*\2|\\\n|\w+|[^]/gi;
const NAME = /(?<![\w.])[A-Za-z_]\w*/g;
const HAS_NO_VALUE = /^(?:import|from|def|class|pass|raise|del|global|nonlocal|assert|break|continue|@)\b|:$/;
/** The parts of a line that may give a name a value. */
const BINDING =
  /^(?:from \S+ )?import (.*)|^(?:async )?(?:def|class) (\w+)|^([^=(]*|\([\w\s,*]*\)\s*)=(?!=)|\bfor (.*?) in\b|\bas (\w+)|^global (.*)|(\w+) ?:=/gs;

/**
 * Turns a document's Python examples into scripts. Its `>>>` sessions share one process and one namespace, and so do
 * the fences that use a name from an earlier fence, with those fences.
 */
export function pythonScripts({ examples, needs }: Document): ExampleScript[] {
  const shared = new Set<Example>();
  const origins = new Map<string, Example>();
  let hasEffects: Example | undefined;
  const scripts = examples
    .filter(({ language }) => language.family === 'python')
    .map((example): ExampleScript => {
      const { fence, isPythonSession } = example;
      const { lines, comments } = readPython(isPythonSession ? sessionCode(fence.code) : fence.code);
      const { bound, free } = namesIn(lines);
      const providers = [...free].flatMap((name) => origins.get(name) ?? []).concat(hasEffects ?? []);
      if (isPythonSession || providers.length > 0) for (const each of [example, ...providers]) shared.add(each);
      for (const name of bound) origins.set(name, example);
      if (example.isSetup || lines.some(({ text }) => text.endsWith('import *'))) hasEffects = example;
      const script = { example, source: fence.code, extension: 'py' };
      if (isPythonSession) return script;
      const found = findClaims(fence, lines.flatMap(subjectOf), comments, {
        notation: 'python',
        forms: needs.results ?? 'clear',
      });
      return { ...script, ...found, needsRunner: found.claims.length > 0 };
    });
  return scripts.map((script) => ({ ...script, isShared: shared.has(script.example) }));
}

/** What the runner needs to know of a script besides its code. It finds each claim's statement by its last line. */
export function pythonPlan({ example, claims = [] }: ExampleScript): unknown {
  const { fence, isPythonSession, match } = example;
  // Sphinx runs its `{doctest}` directive with looser options than doctest's own.
  const isSphinx = fence.info.startsWith('{doctest}');
  const flags = isSphinx
    ? ['ELLIPSIS', 'IGNORE_EXCEPTION_DETAIL', 'DONT_ACCEPT_TRUE_FOR_1']
    : match === 'exact'
      ? []
      : ['ELLIPSIS'];
  return {
    isSession: isPythonSession === true,
    flags,
    claims: claims.map(({ line, subject, error }) => ({
      id: line,
      lastLine: lineAt(fence.code, subject.end - 1),
      isPrint: subject.kind === 'print',
      mayRaise: error !== undefined,
    })),
  };
}

function sessionCode(code: string): string {
  return [...code.matchAll(/^[ \t]*(?:>>>|\.\.\.) (.*\n?)/gm)].map(([, line]) => line).join('');
}

/** Splits code into statements and comments. Python's own parser sees it later, so this need not judge it. */
function readPython(code: string): { lines: LogicalLine[]; comments: CommentLine[] } {
  const lines: LogicalLine[] = [];
  const comments: CommentLine[] = [];
  let current: LogicalLine | undefined;
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    if (token.startsWith('#')) {
      comments.push({ text: token.slice(1), start: index + 1, commentStart: index, commentEnd: index + token.length });
    } else if (token === '\n' && depth <= 0) current = undefined;
    else if (/^\\?\s*$/.test(token)) {
      if (current) current.text += ' ';
    } else {
      if (!current) lines.push((current = { start: index, end: index, text: '' }));
      depth += '([{'.includes(token) ? 1 : ')]}'.includes(token) ? -1 : 0;
      // The names inside an f-string's braces are uses.
      current.text += /^['"]/.test(token) ? `"${token.match(/\{[\w.]+/g)?.join('') ?? ''}"` : token;
      current.end = index + token.length;
    }
  }
  return { lines: lines.map((line) => ({ ...line, text: line.text.trim() })), comments };
}

function subjectOf({ start, end, text }: LogicalLine): Subject[] {
  if (HAS_NO_VALUE.test(text)) return [];
  const isPrint = /^(?:pprint\.)?p?print\(.*\)$/s.test(text);
  const name = /^(\w+)\s*(?::[^=]+)?=(?!=)/.exec(text)?.[1];
  return [
    {
      start,
      end,
      kind: isPrint ? 'print' : 'value',
      name,
      printsFixedText: /^print\(\s*f?\s*"[^"]*"\s*\)$/.test(text),
    },
  ];
}

/** A name is free when the code uses it before it gives it a value. Doubt only makes two fences share a process. */
function namesIn(lines: readonly LogicalLine[]): { bound: Set<string>; free: Set<string> } {
  const [bound, free] = [new Set<string>(), new Set<string>()];
  for (const { text } of lines) {
    const isDeclaration = /^(?:from \S+ )?import /.test(text);
    const used = isDeclaration
      ? ''
      : text.replace(/^(?:async )?(?:def|class) \w+|^for [\w, ]+ in\b|^[\w, ]+=(?!=)/, '');
    for (const name of used.match(NAME) ?? []) if (!bound.has(name)) free.add(name);
    for (const [, ...parts] of text.matchAll(BINDING)) {
      // `a.b = 1` and `a[0] = 1` change what `a` is, and do not declare it.
      for (const name of parts
        .join(' ')
        .replace(isDeclaration ? /\bas\b/g : /\w+[.[]\S*|:.*/g, '')
        .match(NAME) ?? [])
        bound.add(name);
    }
  }
  return { bound, free };
}
