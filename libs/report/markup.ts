import { printable } from './finding-text.ts';

/** HTML or XML that is safe as it stands. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = string | number | Markup | false | undefined | readonly Content[];

/** A template for HTML and XML in which every value stays text, inside an element or a quoted attribute. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.reduce((source, literal, index) => source + sourceOf(values[index - 1]) + literal));
}

/** Lines of users' text. The breaks are references, so that none of the text starts a line in a CI log. */
export function textLines(lines: readonly string[]): Markup {
  return new Markup(lines.map(sourceOf).join('&#10;'));
}

function sourceOf(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return printable(String(content))
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[&<>"'\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}
