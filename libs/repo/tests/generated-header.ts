const HEADER_LENGTH = 2000;
const LEADING_COMMENTS = /^(?:\s*(?:\/\/.*|#(?!\[).*|\/\*[^]*?\*\/|<!--[^]*?-->|"""[^]*?"""|['"]use \w+['"];?))+/;
const GENERATED_MARK =
  /@generated\b|\bdo not (?:edit|modify)\b(?! the (?!file|class|code|content))|\bthis (?:file|code) (?:is|was|has been) (?:auto-?|automatically )?generated|^\W*(?:auto-?|automatically )generated\b/im;

/** True when the comments at the top of a file say that a program wrote it. */
export function hasGeneratedHeader(text: string): boolean {
  const start = text.slice(0, HEADER_LENGTH);
  if (!/generated/i.test(start)) return false;
  const header = LEADING_COMMENTS.exec(start)?.[0] ?? '';
  return /generated/i.test(header) && GENERATED_MARK.test(header);
}
