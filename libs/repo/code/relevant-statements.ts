// Building a JavaScript tree costs far more than skimming the text, and most statements hold nothing of interest. This
// file blanks them before the parse. It only guesses at regular expressions and JSX, so the caller parses the whole text
// if the result has an error.

/** A bracket that is open, or the top level. */
interface Level {
  opener: string;
  start: number;
  /** Where the current statement starts, once a keyword has shown that. */
  statement?: number;
}

const KEYWORD = String.raw`(?:export|import|const|let|function|class|interface|type|async|await|return|throw|case) +[\w{[*'"]|(?:if|for|while|switch) *\(|try *\{|else\b`;
const TEST_CALL = String.raw`(?:await +)?(?:it|test|describe|expect)[.(]`;
const REGEX = String.raw`/(?<=(?:[(,=:[!&|?;{>]|return)\s{0,40}/)(?![/*>])(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]){1,999}/`;
const TOKEN = new RegExp(
  String.raw`[()[\]{}\x60]|\n[ \t]*(?=${KEYWORD}|${TEST_CALL})|//.*|/\*[^]*?\*/|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|${REGEX}`,
  'g',
);
const TEMPLATE_STOP = /\\[^]|`|\$\{/g;
const STARTS_TEST_CALL = new RegExp(TEST_CALL, 'y');
const ANY_STATEMENT = /(?!else\b|case\b|while\b)/y;
/** These may be the second half of the statement before them, which must then stay. */
const SECOND_HALF = /^(?:else|while)\b/;
/** After one of these, the next line goes on with the same statement. */
const UNFINISHED = /[=,(+\-*&|?:.<]\s*$|=>\s*$|\b(?:export|default)\s*$/;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '`': '}' };
const SHORTEST_WORTH_BLANKING = 20;

/**
 * The text with spaces in place of code that holds none of the offsets, which are in order. Offsets stay the same.
 * With `only test calls`, declarations and conditions stay, for a caller that looks names up.
 */
export function blankCodeWithout(
  text: string,
  offsets: readonly number[],
  what: 'any code' | 'only test calls',
): string {
  const droppable = what === 'any code' ? ANY_STATEMENT : STARTS_TEST_CALL;
  const blanks: { start: number; end: number; filler: string }[] = [];
  let passed = 0;
  const blank = (start: number, end: number, filler: string): void => {
    while ((offsets[passed] ?? Infinity) < end) passed += 1;
    if ((offsets[passed - 1] ?? -1) >= start || end - start < SHORTEST_WORTH_BLANKING) return;
    while ((blanks.at(-1)?.start ?? -1) >= start) blanks.pop();
    blanks.push({ start, end, filler });
  };
  const endStatement = ({ statement }: Level, end: number): void => {
    droppable.lastIndex = statement ?? 0;
    if (statement === undefined || !droppable.test(text)) return;
    // An indented statement may be the body of an `if`, so an empty block takes its place. A method needs none.
    const mayBeBody = /[ \t]/.test(text[statement - 1] ?? '') && !text.startsWith('async', statement);
    blank(statement, end, mayBeBody ? '{}' : '');
  };

  const levels: Level[] = [{ opener: '{', start: 0, statement: text.startsWith('import ') ? 0 : undefined }];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { index } = match;
    const mark = text[index] as string;
    const level = levels.at(-1) as Level;
    let isInTemplate = mark === '`';
    if (mark === '(' || mark === '[' || mark === '{') levels.push({ opener: mark, start: index });
    else if (mark === ')' || mark === ']' || mark === '}') {
      if (levels.length === 1 || CLOSERS[level.opener] !== mark) return text;
      levels.pop();
      endStatement(level, index);
      // JSX does not allow empty braces after `=`.
      if (what === 'any code' && level.opener === '{' && text[level.start - 1] !== '=')
        blank(level.start + 1, index, '');
      isInTemplate = level.opener === '`';
    } else if (mark === '\n' && level.opener === '{' && !continuesStatement(text, index)) {
      if (!SECOND_HALF.test(text.slice(TOKEN.lastIndex, TOKEN.lastIndex + 6))) endStatement(level, index);
      level.statement = TOKEN.lastIndex;
    }
    if (!isInTemplate) continue;
    TEMPLATE_STOP.lastIndex = index + 1;
    let stop;
    do stop = TEMPLATE_STOP.exec(text)?.[0];
    while (stop?.startsWith('\\'));
    if (!stop) return text;
    TOKEN.lastIndex = TEMPLATE_STOP.lastIndex;
    if (stop === '${') levels.push({ opener: '`', start: index });
  }
  if (levels.length > 1) return text;
  endStatement(levels[0] as Level, text.length);

  const parts = blanks.map(
    ({ start, end, filler }, at) => text.slice(blanks[at - 1]?.end ?? 0, start) + filler.padEnd(end - start),
  );
  return parts.join('') + text.slice(blanks.at(-1)?.end ?? 0);
}

function continuesStatement(text: string, lineEnd: number): boolean {
  const before = text.slice(Math.max(lineEnd - 200, 0), lineEnd);
  // A comment may end in any character.
  return UNFINISHED.test(before.slice(-12)) && !/(?:^|\n)\s*\/\/.*\s*$|\*\/\s*$/.test(before);
}
