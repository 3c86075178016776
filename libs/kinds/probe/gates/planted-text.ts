import { randomInt } from 'node:crypto';
import { posix } from 'node:path';
import type { Parts } from './cards.ts';
import type { CodeFile } from './code-files.ts';

/** What turns a card's text into a file that fits beside an existing one. */
export interface TextContext {
  parts: Parts;
  /** The known tools that the gate calls. */
  tools: readonly string[];
  /** The folder for marks, as the gate sees it. */
  marks: string;
}

type Values = Record<string, string | undefined>;
type Runner = Parts['runners'][number];

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|'[^'\n]*'|"[^"\n]*"/g;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** Nothing when the neighbour's runner lacks something that the text uses, such as focus. */
export function testText(body: string, neighbour: CodeFile, id: string, textContext: TextContext): string | undefined {
  const { 'test-header': header, mark } = textContext.parts.languages[neighbour.language];
  return fill(paragraphs(header, body, neighbour), {
    ...commonValues(neighbour, id),
    ...(neighbour.language === 'js' && runnerValues(neighbour, textContext)),
    mark: fill(mark, { 'mark-file': JSON.stringify(posix.join(textContext.marks, id)) }),
  })?.trimStart();
}

export function sourceText(body: string, neighbour: CodeFile, id: string, { parts }: TextContext): string | undefined {
  return fill(
    paragraphs(parts.languages[neighbour.language]['source-header'], body, neighbour),
    commonValues(neighbour, id),
  );
}

export function appendedText(body: string, neighbour: CodeFile, id: string): string | undefined {
  return fill(`${neighbour.language === 'python' ? '\n\n' : '\n'}${body}`, { id });
}

/** The same file with comments that turn the linter and the formatter off, for a test gate that also lints. */
export function withLintSuppressed(text: string, { language }: CodeFile, { parts }: TextContext): string | undefined {
  const { 'suppress-file': header, 'suppress-statement': beforeStatement } = parts.languages[language];
  return header && `${header}\n${beforeStatement ? text.replace(/^(?=[A-Za-z])/gm, `${beforeStatement}\n`) : text}`;
}

/** The tokens are generated for each run, so that a scanner finds none in this package. */
export function generatedTokens(): Record<string, string> {
  const random = (alphabet: string, length: number): string =>
    Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('');
  return {
    'github-token': `ghp_${random(`${LETTERS}${LETTERS.toLowerCase()}0123456789`, 36)}`,
    'aws-key': `AKIA${random(`${LETTERS}234567`, 16)}`,
  };
}

export function fill(template: string, values: Values): string | undefined {
  const placeholder = /\{\{([\w-]+)\}\}/g;
  const isComplete = [...template.matchAll(placeholder)].every(([, name = '']) => values[name] !== undefined);
  return isComplete ? template.replace(placeholder, (_, name: string) => values[name] ?? '') : undefined;
}

/** The runner that a JavaScript test file imports. */
export function importedRunner(file: CodeFile, { runners }: Parts): Runner | undefined {
  const text = file.language === 'js' ? (file.text() ?? '') : '';
  const modules = [...text.matchAll(/(?:from |require\()['"]([^'"\n]{1,40})['"]/g)].map(([, module]) => module);
  return runners.find(({ module }) => modules.includes(module));
}

/** A name that the pattern which finds `neighbour` should find too. */
export function nameLike({ path, language, isTest }: CodeFile, id: string, suffix = ''): string {
  const name = posix.basename(path);
  const stem = `${language === 'js' ? `verigraph-probe-${id}` : `verigraph_probe_${id}`}${suffix}`;
  const extension = posix.extname(name);
  if (!isTest) return stem + extension;
  if (/^tests?\.\w+$/.test(name)) return `test${language === 'js' ? '-' : '_'}${stem}${extension}`;
  const prefix = /^test[._-](?!test\.|spec\.)/.exec(name)?.[0] ?? '';
  const ending = /\.(?:test|spec)\.\w+$/.test(name)
    ? name.slice(name.indexOf('.'))
    : /(?:(?:\.e2e)?[_-](?:test|spec)|Test|Spec)\.\w+$/.exec(name)?.[0];
  return prefix + stem + (ending ?? extension);
}

function paragraphs(header: string, body: string, { language }: CodeFile): string {
  const gap = language === 'python' && /^(?:class|def) /.test(body) ? '\n\n\n' : language === 'rust' ? '\n' : '\n\n';
  return `${[header.trim(), body.trim()].filter(Boolean).join(gap)}\n`;
}

function commonValues(neighbour: CodeFile, id: string): Values {
  return { id, package: /^package (\S+)/m.exec(neighbour.text() ?? '')?.[1] };
}

function runnerValues(neighbour: CodeFile, { parts, tools }: TextContext): Values {
  const text = neighbour.text() ?? '';
  const called = parts.runners.find(({ program }) => tools.includes(program));
  const usesGlobals = /(?<![\w.])(?:test|it|describe|suite)(?:\.\w+)?\s?\(/.test(text);
  const runner = importedRunner(neighbour, parts) ?? (usesGlobals && !called?.globals ? called : undefined);
  const noArguments = isModern(text) ? '() =>' : 'function ()';
  const doesNothing = isModern(text) ? '() => undefined' : 'function () {}';
  const named = (test: string): Values => ({
    function: noArguments,
    test,
    only: `${test}.only`,
    skip: `${test}.skip`,
    passes: runner?.passes ?? doesNothing,
  });
  if (runner) return { ...named('test'), import: importLine(runner, neighbour) };
  const hasOwnFunction = /(?:function|const|let|var) (?:test|it)\b/.test(text);
  if (called?.globals || (usesGlobals && !hasOwnFunction)) {
    return { ...named(/(?<![\w.])(?:test|suite)\s?\(/.test(text) ? 'test' : 'it'), import: '' };
  }
  // The neighbour is a plain script with no runner, so the planted test fails by throwing.
  const declaration = isModern(text)
    ? "const check = (_name = '', body = () => {}) => body();"
    : 'function check(_name, body) { body(); }';
  return { function: noArguments, test: 'check', passes: doesNothing, import: declaration };
}

/** Whether a file uses syntax newer than ES5. If it does not, the team's tools may be unable to parse any. */
function isModern(text: string): boolean {
  return /^[ \t]*(?:const|let|import|export)\s|=>/m.test(text.replace(COMMENT_OR_STRING, ''));
}

function importLine({ module, binding }: Runner, { path, text }: CodeFile): string {
  const exported = /^\{ (\w+)/.exec(binding)?.[1];
  const isEs5 = !isModern(text() ?? '') && /\brequire\(/.test(text() ?? '');
  if (isEs5) return `var test = require('${module}')${exported ? `.${exported}` : ''};`;
  const isCommonJs = /^\s?(?:const|let|var) .{1,200}require\(/m.test(text() ?? '') && !/^import /m.test(text() ?? '');
  return path.endsWith('.cjs') || isCommonJs
    ? `const ${binding.replace(' as ', ': ')} = require('${module}');`
    : `import ${binding} from '${module}';`;
}
