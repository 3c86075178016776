import { Linter } from 'eslint';
import { readFileSync } from 'node:fs';
import { parseSync } from 'oxc-parser';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../core/package-files.ts';
import { chooseCards, readGateCards, readParts } from './cards.ts';
import { GATE_KINDS } from '../../../core/gate-kinds.ts';
import { sourceText, testText } from './planted-text.ts';

const cards = readGateCards();
const textContext = { parts: readParts(), tools: [], marks: '/marks' };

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
    const neighbour = { path: 'a.ts', language: 'js', text: () => "import { test } from 'node:test';" };
    const text = (card.gates.includes('test') ? testText : sourceText)(card.fault.js, neighbour, 'abc', textContext);
    expect(parseSync('a.ts', text).errors.length > 0).toBe([card.id, card['fault-from']].includes('syntax-error'));
  });

  it.each(["it('a', function () {});", "var test = require('tape');", "var a = require('assert'); // let a => b"])(
    'plant only ES5 beside %s',
    (neighbourText) => {
      const neighbour = { path: 'a.js', language: 'js', text: () => neighbourText };
      const bodies = chooseCards(cards, 'test', 'all').flatMap(({ fault }) => fault.js ?? []);
      const texts = [...bodies, textContext.parts.languages.js['harmless-test']].flatMap(
        (body) => testText(body, neighbour, 'abc', textContext) ?? [],
      );
      const es5 = { languageOptions: { ecmaVersion: 5, sourceType: 'script' } };
      expect(texts.length).toBeGreaterThan(5);
      expect(texts.flatMap((text) => new Linter().verify(text, es5))).toEqual([]);
    },
  );
});
