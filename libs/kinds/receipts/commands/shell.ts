import { isOneOf } from '../one-of.ts';

export interface SimpleCommand {
  words: string[];
  /** The files that its output is sent to. */
  writes: string[];
  /** The operator after it. Empty after the last command. */
  then: '' | ';' | '&&' | '||' | '|' | '&';
}

const PIECE = /[^\s'"\\;&|<>()`#]+|[^\S\n]+|'[^']*'?|\\[^]?|&&|\|\||\|&|<<<|<<-?|[<>]&[\d-]?|&>>?|>[>|]?|[^]/y;
const KEYWORDS = 'if|then|elif|else|fi|do|done|while|until|esac|!|{|}';

/**
 * The simple commands of a script, in order. It never fails, and reads what it cannot parse as plain words. A full
 * shell parser takes longer to load than the hook may take in all.
 */
export function simpleCommands(script: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  const hereDocuments: string[] = [];
  let current: SimpleCommand = { words: [], writes: [], then: '' };
  let word: string | undefined;
  let redirect: string | undefined;

  const endWord = (): void => {
    if (word === undefined) return;
    if (redirect === '<<' || redirect === '<<-') hereDocuments.push(word);
    else if (redirect?.includes('>')) current.writes.push(word);
    else if (!redirect && (current.words.length > 0 || !isOneOf(word, KEYWORDS))) current.words.push(word);
    word = redirect = undefined;
  };
  const endCommand = (then: SimpleCommand['then']): void => {
    endWord();
    const last = commands.at(-1);
    if (current.words.length > 0 || current.writes.length > 0) commands.push({ ...current, then });
    // The operator after a closing bracket belongs to the last command inside it.
    else if (last?.then === ';') last.then = then;
    current = { words: [], writes: [], then: '' };
  };

  for (let at = 0; at < script.length;) {
    PIECE.lastIndex = at;
    const piece = PIECE.exec(script)?.[0] ?? script.charAt(at);
    at += piece.length;
    if (piece === '"') {
      const end = endOfQuote(script, at);
      word = (word ?? '') + script.slice(at, end).replace(/\\(["\\$`])/g, '$1');
      at = end + 1;
    } else if (piece === '#' && word === undefined) at = endOfLine(script, at);
    else if (piece === '\n') {
      endCommand(';');
      for (const delimiter of hereDocuments.splice(0)) at = afterHereDocument(script, at, delimiter);
    } else if (piece === '&&' || piece === '||' || piece === '&') endCommand(piece);
    else if (piece === '|' || piece === '|&') endCommand('|');
    else if (';()`'.includes(piece)) endCommand(';');
    else if (/^&?[<>]/.test(piece)) {
      if (word !== undefined && /^\d$/.test(word)) word = undefined;
      endWord();
      if (piece[1] !== '&') redirect = piece;
    } else if (piece.trim() === '' || piece === '\\\n') endWord();
    else word = (word ?? '') + (piece[0] === "'" ? piece.slice(1).replace(/'$/, '') : piece.replace(/^\\/, ''));
  }
  endCommand(';');
  const last = commands.at(-1);
  if (last?.then === ';') last.then = '';
  return commands;
}

function endOfLine(script: string, from: number): number {
  const end = script.indexOf('\n', from);
  return end === -1 ? script.length : end;
}

function endOfQuote(script: string, from: number): number {
  let at = from;
  while (at < script.length && script[at] !== '"') {
    // A commit message in "$(cat <<'EOF' … EOF)" may hold quotes of its own.
    const delimiter = script.startsWith('$(cat <<', at) && /<<-? ?['"]?(\w+)/.exec(script.slice(at, at + 60))?.[1];
    if (delimiter) at = afterHereDocument(script, endOfLine(script, at) + 1, delimiter);
    else at += script[at] === '\\' ? 2 : 1;
  }
  return at;
}

function afterHereDocument(script: string, from: number, delimiter: string): number {
  for (let at = from; at < script.length;) {
    const end = endOfLine(script, at);
    if (script.slice(at, end).trim() === delimiter) return end + 1;
    at = end + 1;
  }
  return script.length;
}
