import { readFileSync } from 'node:fs';
import { parseSync } from 'oxc-parser';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../core/package-files.ts';
import { chooseCards, readGateCards, readParts } from './cards.ts';
import { GATE_KINDS } from '../../../core/gate-kinds.ts';
import { sourceText, testText } from './wording.ts';

const cards = readGateCards();
const wording = { parts: readParts(), tools: [], marks: '/marks' };

describe('the shipped gate cards', () => {
  it('give every kind of gate a quick fault whose miss is an error', () => {
    const levels = GATE_KINDS.map((kind) => chooseCards(cards, kind, 'quick')[0]?.level);
    expect(levels).toEqual(GATE_KINDS.map(() => 'error'));
  });

  it('are each in the manual, in bold if quick', () => {
    const manual = readFileSync(packageFile('docs/probe-gates.md'), 'utf8').split('\n');
    const undocumented = cards.filter(({ id, number, quick }) => {
      return !manual.some((line) => line.startsWith(`| ${number} |`) && line.includes(quick ? `**${id}**` : ` ${id}`));
    });
    expect(undocumented).toEqual([]);
  });

  it.each(cards.filter(({ fault }) => fault.js))('$id has a syntax error only if that is its fault', (card) => {
    const anchor = { path: 'a.ts', language: 'js', text: () => "import { test } from 'node:test';" };
    const text = (card.gates.includes('test') ? testText : sourceText)(card.fault.js, anchor, 'abc', wording);
    expect(parseSync('a.ts', text).errors.length > 0).toBe([card.id, card['fault-from']].includes('syntax-error'));
  });
});
