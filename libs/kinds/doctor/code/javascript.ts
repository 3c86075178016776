import { isComponent, splitComponent, type Component } from '../../../repo/code/component.ts';
import { holdsOffset, parseShortened, walk, type Script } from '../../../repo/code/javascript.ts';
import { Lines } from '../../../repo/code/lines.ts';
import { blankCodeWithout } from '../../../repo/code/relevant-statements.ts';
import { VerigraphError } from '../../../core/error.ts';
import { bindingsOf } from '../../../repo/code/javascript-bindings.ts';
import {
  DETERMINISM_SITE,
  determinismSignal,
  importsMockLibrary,
  mayBeNondeterministic,
  ignoresFakeClock,
} from './javascript-determinism.ts';
import { DIRECTIVE_HINT, anyTypes, directiveIn, possibleAnys, type Directive } from './javascript-hatches.ts';
import { MARK_HINT, testMarks } from '../../../repo/tests/javascript-marks.ts';
import { callIdentity, identityOfCodeAt, identityOfStatementAt } from './javascript-identity.ts';
import { evidence, type Identity, type Signal } from './signal.ts';

type Part = Omit<Component['scripts'][number], 'dialect'> & Partial<Component['scripts'][number]>;

const DIRECTIVE_SITES = new RegExp(DIRECTIVE_HINT, 'g');
const TEST_SITES = new RegExp(`${MARK_HINT.source}|${DETERMINISM_SITE.source}`, 'g');
/** White space, comments, and the brace that closes a comment in JSX. */
const UP_TO_CODE = /\}?(?:\s+|\/\/.*|\{?\/\*[^]*?\*\/\}?)*/y;
/** These files are only type-checked, so nothing in them can make a test flaky. */
const TYPE_TEST = /\.(?:test-d|spec-d|tst)\.\w+$|(?:^|\/)test-d\//;

export function mayHoldHatches(text: string, path: string): boolean {
  return DIRECTIVE_HINT.test(text) || (mayHoldTypes(path) && possibleAnys(text).length > 0);
}

export function mayHoldTestFaults(text: string): boolean {
  return MARK_HINT.test(text) || mayBeNondeterministic(text);
}

export function scanJavaScriptSource(text: string, path: string): Signal[] {
  const lines = new Lines(text);
  const { scripts, comments } = partsOf(text, path);
  const directiveAt = (comment: string, offset: number): Directive | undefined =>
    directiveIn(comment, lines.lineOf(offset), lines.lineOf(offset) + comment.split('\n').length - 1, lines);
  const inMarkup = comments.flatMap((comment) => {
    const directive = directiveAt(comment.text, comment.offset);
    return directive ? { ...directive.signal, syntax: directive.name } : [];
  });
  const inScripts = scripts.flatMap((part) => {
    const anys = mayHoldTypes(path) ? possibleAnys(part.text) : [];
    // A directive needs the code around it too: the start of its line, and of the next line of code.
    const nearDirectives = [...part.text.matchAll(DIRECTIVE_SITES)].flatMap(({ index }) => {
      const lineEnd = part.text.indexOf('\n', index);
      return [part.text.lastIndexOf('\n', index) + 1, index, startOfCode(part.text, lineEnd === -1 ? index : lineEnd)];
    });
    const sites = [...anys, ...nearDirectives].sort((a, b) => a - b);
    if (sites.length === 0) return [];
    const script = parse(part, path, lines, blankCodeWithout(part.text, sites, 'any code'));
    const directives = (nearDirectives.length > 0 ? script.comments : []).flatMap((comment) => {
      const directive = directiveAt(comment.value, part.offset + comment.start);
      return directive ? { ...directive.signal, ...directiveIdentity(directive, comment, script, part.text) } : [];
    });
    const lineOf = (offset: number): number => lines.lineOf(part.offset + offset);
    return [...directives, ...(anys.length > 0 ? anyTypes(script.program, anys, part.text, lineOf) : [])];
  });
  return [...inMarkup, ...inScripts];
}

function directiveIdentity(
  { name, appliesTo }: Directive,
  comment: { start: number; end: number },
  script: Script,
  text: string,
): Identity {
  if (appliesTo === 'rest of file') return { syntax: name };
  const { declaration, syntax } =
    appliesTo === 'next line'
      ? identityOfCodeAt(script.program, startOfCode(text, comment.end), text)
      : identityOfStatementAt(script.program, text.slice(0, comment.start).trimEnd().length - 1, text);
  return { declaration, syntax: `${name} ${syntax}` };
}

function startOfCode(text: string, from: number): number {
  UP_TO_CODE.lastIndex = from;
  return UP_TO_CODE.test(text) ? UP_TO_CODE.lastIndex : from;
}

export function scanJavaScriptTest(text: string, path: string): Signal[] {
  const isRun = !TYPE_TEST.test(path);
  const lines = new Lines(text);
  return partsOf(text, path).scripts.flatMap((part) => {
    const sites = Array.from(part.text.matchAll(TEST_SITES), ({ index }) => index);
    const { program } = parse(part, path, lines, blankCodeWithout(part.text, sites, 'only test calls'));
    const bindings = bindingsOf(program, sites);
    const scope = { bindings, text: part.text, lineOf: (offset: number) => lines.lineOf(part.offset + offset) };
    const signals: Signal[] = importsMockLibrary(bindings) ? [evidence('network-mock')] : [];
    const stubbed = new Set<Signal['kind']>();
    walk(program, (node, ancestors) => {
      if (!holdsOffset(node, sites)) return false;
      const signal = isRun ? determinismSignal(node, ancestors, scope) : undefined;
      if (signal?.stub) stubbed.add(signal.kind);
      for (const found of [...testMarks(node, ancestors, scope), ...(signal && !signal.stub ? [signal] : [])])
        signals.push({ ...found, ...callIdentity([...ancestors, node], part.text) });
      if (signal?.kind === 'fake-clock') stubbed.add('real-clock').add('fixed-wait');
      return true;
    });
    return signals.filter((signal) => !stubbed.has(signal.kind) || ignoresFakeClock(signal));
  });
}

// Flow's `any` in a JavaScript file is counted too, as verify-doctor counted it.
function mayHoldTypes(path: string): boolean {
  return !/\.[cm]js$/.test(path);
}

export function partsOf(text: string, path: string): { scripts: Part[]; comments: Component['comments'] } {
  return isComponent(path) ? splitComponent(text, path) : { scripts: [{ text, offset: 0 }], comments: [] };
}

function parse({ text, offset, dialect }: Part, path: string, lines: Lines, shortened: string): Script {
  try {
    return parseShortened(shortened, text, path, dialect);
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    throw new VerigraphError(error.message, { file: path, line: lines.lineOf(offset) + (error.place.line ?? 1) - 1 });
  }
}
