import type { Dialect } from './javascript.ts';

export interface Span {
  text: string;
  /** Where the text starts in the file. */
  offset: number;
}

export interface Component {
  scripts: (Span & { dialect: Dialect })[];
  /** The `<!-- -->` comments of the markup, without their marks. */
  comments: Span[];
}

const FRONT_MATTER_START = /^\s*---[ \t]*\n/;
const NOT_CODE = /\btype\s*=\s*["']?(?!module|(?:text|application)\/(?:java|type)script|ts\b)\w/i;
const LANGUAGE = /\blang\s*=\s*["']?(\w+)/i;

export function isComponent(file: string): boolean {
  return /\.(?:vue|svelte|astro)$/i.test(file);
}

/** Splits a Vue, Svelte or Astro file into its scripts and the comments of its markup. */
export function splitComponent(text: string, file: string): Component {
  const component: Component = { scripts: [], comments: [] };
  const isAstro = /\.astro$/i.test(file);
  const opening = /<!--|<script(?=[\s>])/gi;
  const frontMatter = isAstro ? FRONT_MATTER_START.exec(text)?.[0].length : undefined;
  if (frontMatter !== undefined) {
    opening.lastIndex = indexOrEnd(text, /^---/gm, frontMatter);
    component.scripts.push({ text: text.slice(frontMatter, opening.lastIndex), offset: frontMatter, dialect: 'ts' });
  }
  for (let match; (match = opening.exec(text));) {
    const start = opening.lastIndex;
    if (match[0] === '<!--') {
      opening.lastIndex = indexOrEnd(text, /-->/g, start);
      component.comments.push({ text: text.slice(start, opening.lastIndex), offset: start });
      continue;
    }
    const offset = endOfTag(text, start) + 1;
    const attributes = text.slice(start, offset);
    opening.lastIndex = attributes.endsWith('/>') ? offset : indexOrEnd(text, /<\/script\s*>/gi, offset);
    if (NOT_CODE.test(attributes)) continue;
    const language = LANGUAGE.exec(attributes)?.[1]?.toLowerCase() ?? (isAstro ? 'ts' : 'js');
    const dialect = language === 'tsx' ? 'tsx' : language === 'ts' || language === 'typescript' ? 'ts' : 'jsx';
    component.scripts.push({ text: text.slice(offset, opening.lastIndex), offset, dialect });
  }
  return component;
}

// An attribute may hold `>`, as in `generic="T extends Array<string>"`.
function endOfTag(text: string, from: number): number {
  for (let index = from; ; index = indexOrEnd(text, text[index] === '"' ? /"/g : /'/g, index + 1) + 1) {
    index = indexOrEnd(text, /["'>]/g, index);
    if (text[index] !== '"' && text[index] !== "'") return index;
  }
}

function indexOrEnd(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
