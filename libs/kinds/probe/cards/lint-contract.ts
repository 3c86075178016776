import { statSync } from 'node:fs';
import { basename } from 'node:path';
import type { core } from 'zod';
import { VerigraphError } from '../../../core/error.ts';
import { packageVersion } from '../../../core/package-files.ts';
import { requireCardFiles } from './card-files.ts';
import { cardSchema } from './card-schema.ts';
import * as rules from './contract-rules.ts';
import { probeKitSchema } from './probe-kit-schema.ts';
import { readCardDocument, type CardDocument } from './read-card.ts';

interface ContractHit {
  file: string;
  line?: number;
  /** The card's id. */
  id: string;
  check: number;
  rule: string;
  title: string;
  field: string;
  message: string;
}

interface ContractCheck {
  id: number;
  rule: string;
  title: string;
  scope: string;
  hits: number;
  status: 'ok' | 'hit' | 'partial';
  parts?: { part: string; status: 'ok' | 'hit' | 'skipped'; reason?: string }[];
}

/** card-contract-lint's JSON. */
export interface ContractLint {
  tool: string;
  version: string;
  contract: string;
  cards_dir: string;
  toys_dir: string | null;
  card_count: number;
  cards_read: number;
  read_errors: { file: string; line?: number; message: string }[];
  checks: ContractCheck[];
  not_checked: { rule: string; title: string }[];
  hits: ContractHit[];
  totals: { hits: number; read_errors: number; all: number; checks_run: number; checks_skipped: number };
  exit_code: number;
}

type Test = (card: CardDocument) => rules.Violation[];

interface Definition extends Pick<ContractCheck, 'rule' | 'title' | 'scope'> {
  /** A string says why the part cannot be checked. */
  parts: Record<string, Test | string>;
}

const UNPROVED = { rule: '§6-8', title: 'The injection is proved' };
const NOT_CHECKED = [
  { rule: '§6-4', title: "It works outside its author's repository" },
  { rule: '§6-6', title: 'It shows more than that the checker starts' },
  { rule: '§6-9', title: `"expect" does not trust the checker's own figures` },
  { rule: '§6-12', title: '"limits" names the known differences between platforms' },
];

export function lintContract(folder: string, toys: string | undefined): ContractLint {
  if (toys !== undefined && !statSync(toys, { throwIfNoEntry: false })?.isDirectory()) {
    throw new VerigraphError('The folder of toys does not exist.', { file: toys });
  }
  const files = requireCardFiles(folder);
  const readErrors: ContractLint['read_errors'] = [];
  const cards = files.flatMap((file) => {
    try {
      return readCardDocument(folder, file);
    } catch (error) {
      if (!(error instanceof VerigraphError)) throw error;
      readErrors.push({ file, line: error.place.line, message: error.message });
      return [];
    }
  });

  const applied = definitions(cards, toys).map((definition, index) => apply(definition, index + 1, cards));
  const checks = applied.map(({ check }) => check);
  const hits = applied.flatMap((one) => one.hits);
  const partial = checks.filter(({ parts }) => parts?.some(({ status }) => status === 'skipped')).length;
  const all = hits.length + readErrors.length;
  return {
    tool: 'card-contract-lint',
    version: packageVersion(),
    contract: 'verigraph-card 1; probe-kit v1.2',
    cards_dir: folder,
    toys_dir: toys ?? null,
    card_count: files.length,
    cards_read: cards.length,
    read_errors: readErrors,
    checks,
    not_checked: cards.some(({ format }) => format === 'probe-kit')
      ? NOT_CHECKED.toSpliced(2, 0, UNPROVED)
      : NOT_CHECKED,
    hits,
    totals: {
      hits: hits.length,
      read_errors: readErrors.length,
      all,
      checks_run: checks.length - partial,
      checks_skipped: partial,
    },
    exit_code: all > 0 ? 1 : 0,
  };
}

/** The first seven are card-contract-lint's, in its order. */
function definitions(cards: CardDocument[], toys: string | undefined): Definition[] {
  const whole = (rule: string, title: string, scope: string, test: Test): Definition => ({
    rule,
    title,
    scope,
    parts: { [title]: test },
  });
  const toysExist: Test | string = toys === undefined ? 'no --toys was given' : (card) => rules.absentToys(card, toys);
  return [
    whole('§6-3', 'A trial is recorded', 'verify', rules.noTrial),
    whole('§6-2', '"expect" can be decided', 'expect', rules.undecidable),
    whole('§6-10', 'There are two specimens, or a reason', 'verify', rules.loneSpecimen),
    whole('§6-7', '"evidence" can be traced', 'evidence', rules.untraceable),
    whole('§6-5', 'It needs no network and no install', 'scripts, deps', rules.needsNetwork),
    {
      rule: '§6-11',
      title: '"run" fits the toys',
      scope: 'run, verify',
      parts: { 'the toys exist': toysExist, '"run" calls the specimen': rules.runMisfits },
    },
    whole('§6-1', '"inject" can be run', 'scripts', rules.unrunnable),
    whole('schema', 'It follows the schema', 'all fields', schemaBreaches),
    whole('unique-id', 'Its id is unique', 'id', (card) => repeatedId(card, cards)),
    ...(cards.some(({ format }) => format === 'verigraph')
      ? [whole(UNPROVED.rule, UNPROVED.title, 'proof, in cards with our version key', rules.unproved)]
      : []),
  ];
}

function apply(
  { parts, ...about }: Definition,
  id: number,
  cards: CardDocument[],
): { check: ContractCheck; hits: ContractHit[] } {
  const hits: ContractHit[] = [];
  const results = Object.entries(parts).map(([part, test]): NonNullable<ContractCheck['parts']>[number] => {
    if (typeof test === 'string') return { part, status: 'skipped', reason: test };
    const found = cards.flatMap((card) =>
      test(card).map(({ path, message }) => ({
        file: basename(card.file),
        line: card.lineOf(path),
        id: typeof card.value.id === 'string' ? card.value.id : '',
        check: id,
        rule: about.rule,
        title: about.title,
        field: String(path[0] ?? ''),
        message,
      })),
    );
    for (const hit of found) hits.push(hit);
    return { part, status: found.length > 0 ? 'hit' : 'ok' };
  });
  const status = hits.length > 0 ? 'hit' : results.some((part) => part.status === 'skipped') ? 'partial' : 'ok';
  return { check: { id, ...about, hits: hits.length, status, ...(results.length > 1 && { parts: results }) }, hits };
}

function schemaBreaches({ value, format }: CardDocument): rules.Violation[] {
  const schema = format === 'verigraph' ? cardSchema : probeKitSchema;
  const issues: core.$ZodIssue[] = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  return issues.flatMap((issue) => {
    const { path } = issue;
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({ path: [...path, key], message: `Unknown key "${[...path, key].join('.')}".` }));
    }
    const problem = issue.input === undefined ? 'is missing.' : `is not valid. ${issue.message}`;
    return { path, message: `"${path.join('.')}" ${problem}` };
  });
}

function repeatedId(card: CardDocument, cards: CardDocument[]): rules.Violation[] {
  const first = cards.find(({ value }) => value.id !== undefined && value.id === card.value.id);
  return first && first !== card ? [{ path: ['id'], message: `${basename(first.file)} has the same id.` }] : [];
}
