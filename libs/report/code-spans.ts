const CODE_SPAN = /(?<!\S)`([^`\s][^`\n]*)`(?=[.,;:)]?(?:\s|$))/;

/** Renders a remedy, in which commands and names stand between backticks. */
export function withCodeSpans<Part>(
  advice: string,
  prose: (text: string) => Part,
  code: (text: string) => Part,
): Part[] {
  return advice.split(CODE_SPAN).map((part, index) => (index % 2 === 0 ? prose(part) : code(part)));
}
