const words = (text: string): Set<string> => new Set(text.split(/\s+/));

const DIAGRAMS = words(`mermaid math latex katex plantuml puml uml graphviz dot d2 ditaa nomnoml wavedrom kroki markmap
  flowchart sequence vega vega-lite geojson topojson stl svgbob goat pikchr toc eval_rst mdx-code-block`);
/** MyST directives that show code in the language that they take as an argument. */
export const CODE_DIRECTIVES = words('code code-block sourcecode code-cell');
/** Any other name in braces is a MyST directive such as `{note}`. These are Quarto cells or Sphinx's tests. */
const CODE_IN_BRACES = words(`doctest testcode testoutput python r julia bash sh js javascript ts typescript ojs sql
  node go rust ruby c cpp java scala perl`);
/** A baseline entry does not keep the braces, so there a directive is known only by its name. */
const COMMON_DIRECTIVES = words(`toctree eval-rst include literalinclude contents glossary figure image table list-table
  csv-table admonition attention caution danger error hint important note seealso tip todo warning versionadded
  versionchanged deprecated dropdown tab-set tab-item grid card raw only rubric`);

/** Whether the reader sees a diagram or a part of the page, not code. `directive` is the name in braces, or empty. */
export function isMarkupFence(language: string, directive: string): boolean {
  const isDirective =
    directive !== '' && !CODE_DIRECTIVES.has(directive) && !CODE_IN_BRACES.has(directive.toLowerCase());
  return isDirective || DIAGRAMS.has(language);
}

/** Whether a baseline entry, which reads "language: code", is from a release in which markup needed a label. */
export function isMarkupEntry({ content }: { content: string }): boolean {
  const [language = ''] = content.split(':', 1);
  return DIAGRAMS.has(language) || COMMON_DIRECTIVES.has(language);
}
