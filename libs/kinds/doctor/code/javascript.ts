import { isComponent, splitComponent, type Component } from '../../../repo/code/component.ts';
import { holdsOffset, parseScriptThrough, walk, type Script } from '../../../repo/code/javascript.ts';
import { Lines } from '../../../repo/code/lines.ts';
import { VerigraphError } from '../../../core/error.ts';
import { bindingsOf } from '../../../repo/code/javascript-bindings.ts';
import {
  DETERMINISM_SITE,
  determinismSignal,
  importsMockLibrary,
  mayBeUnsteady,
  outlastsFakeClock,
} from './js-determinism.ts';
import { DIRECTIVE_HINT, anyTypes, directiveIn, possibleAnys } from './js-hatches.ts';
import { MARK_HINT, testMarks } from '../../../repo/tests/javascript-marks.ts';
import type { Signal } from './signal.ts';

type Part = Omit<Component['scripts'][number], 'dialect'> & Partial<Component['scripts'][number]>;

const DIRECTIVE_SITES = new RegExp(DIRECTIVE_HINT, 'g');
const TEST_SITES = new RegExp(`${MARK_HINT.source}|${DETERMINISM_SITE.source}`, 'g');

export function scanJavaScriptSource(text: string, path: string): Signal[] {
  const hasDirectives = DIRECTIVE_HINT.test(text);
  if (!hasDirectives && (!mayHoldTypes(path) || possibleAnys(text).length === 0)) return [];
  const lines = new Lines(text);
  const { scripts, comments } = partsOf(text, path);
  const anys = scripts.flatMap((part) => {
    const offsets = mayHoldTypes(path) ? possibleAnys(part.text) : [];
    const directives = hasDirectives ? Array.from(part.text.matchAll(DIRECTIVE_SITES), ({ index }) => index) : [];
    const last = Math.max(offsets.at(-1) ?? -1, directives.at(-1) ?? -1);
    if (last === -1) return [];
    const script = parse(part, path, lines, last);
    for (const { value, start } of hasDirectives ? script.comments : []) {
      comments.push({ text: value, offset: part.offset + start });
    }
    const lineOf = (offset: number): number => lines.lineOf(part.offset + offset);
    return offsets.length > 0 ? anyTypes(script.program, offsets, part.text, lineOf) : [];
  });
  const directives = comments.flatMap(
    ({ text: comment, offset }) =>
      directiveIn(comment, lines.lineOf(offset), lines.lineOf(offset) + comment.split('\n').length - 1, lines) ?? [],
  );
  return [...directives, ...anys];
}

/** Skips a file that shows no sign of a fault, unless `always`: some callers ask what a file mocks or freezes. */
export function scanJavaScriptTest(text: string, path: string, always = false): Signal[] {
  if (!always && !MARK_HINT.test(text) && !mayBeUnsteady(text)) return [];
  const lines = new Lines(text);
  return partsOf(text, path).scripts.flatMap((part) => {
    const { program } = parse(part, path, lines);
    const sites = Array.from(part.text.matchAll(TEST_SITES), ({ index }) => index);
    const bindings = bindingsOf(program, sites);
    const scope = { bindings, text: part.text, lineOf: (offset: number) => lines.lineOf(part.offset + offset) };
    const signals: Signal[] = importsMockLibrary(bindings) ? [{ kind: 'network-mock', line: 1, text: '' }] : [];
    const stubbed = new Set<Signal['kind']>();
    walk(program, (node, ancestors) => {
      if (!holdsOffset(node, sites)) return false;
      signals.push(...testMarks(node, ancestors, scope));
      const signal = determinismSignal(node, ancestors, scope);
      if (signal?.stub) stubbed.add(signal.kind);
      else if (signal) signals.push(signal);
      if (signal?.kind === 'fake-clock') stubbed.add('real-clock').add('fixed-wait');
      return true;
    });
    return signals.filter((signal) => !stubbed.has(signal.kind) || outlastsFakeClock(signal));
  });
}

// Flow's `any` in a JavaScript file is counted too, as verify-doctor counted it.
function mayHoldTypes(path: string): boolean {
  return !/\.[cm]js$/.test(path);
}

function partsOf(text: string, path: string): { scripts: Part[]; comments: Component['comments'] } {
  return isComponent(path) ? splitComponent(text, path) : { scripts: [{ text, offset: 0 }], comments: [] };
}

function parse({ text, offset, dialect }: Part, path: string, lines: Lines, through = text.length): Script {
  try {
    return parseScriptThrough(through, text, path, dialect);
  } catch (error) {
    if (!(error instanceof VerigraphError)) throw error;
    throw new VerigraphError(error.message, { file: path, line: lines.lineOf(offset) + (error.place.line ?? 1) - 1 });
  }
}
