import fc from 'fast-check';
import { fingerprintOf } from '../../core/finding.ts';
import { RESULT_VERSION } from '../../core/result.ts';

export const SEEDED = { seed: 20, numRuns: 150 };

export function finding(fields = {}) {
  const plain = { rule: 'rule', level: 'error', message: 'It broke.', file: 'a.md', line: 3, ...fields };
  return { ...plain, fingerprint: fingerprintOf(plain) };
}

export function result(check, findings = [], fields = {}) {
  const status = findings.some(({ level }) => level === 'error') ? 'failed' : 'passed';
  const kind = check.split(':')[0];
  return { version: RESULT_VERSION, check, kind, status, findings, fixed: [], examined: { files: 1 }, ...fields };
}

export function run(results, fields = {}) {
  return { root: '/somewhere/shop', results, notRun: [], notApplicable: [], notes: [], ...fields };
}

export const MARKUP_PIECES = [
  ...String.raw`<script>alert(1)</script> </pre> </details> <b> <!-- --> ]]> &amp; &#10; & " ' | \| \ * ** _ ~~ #
    [a](b) ![a](b) [^1] @team #12 :tada: $x$ https://example.com www.example.com {0} %0A % , : ::error::x ##[error]x
    - + = 1. > 文档 😀 word`.split(/\s+/),
  ...[
    '`',
    ' `a|<b>` ',
    '```',
    '~~~',
    ' ',
    '    ',
    '\t',
    '\n',
    '\n\n',
    '\r',
    '\0',
    '\u001B[31m',
    '\u0085',
    '\uD800',
    '\uFFFE',
  ],
];

/** Text made of what means something in one of the formats. */
export const awkwardText = fc
  .array(fc.constantFrom(...MARKUP_PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''));

/** A run with the same text in every place that users can reach. */
export function runWith(text) {
  const words = { message: text, advice: text, file: `f${text}`, project: `p${text}`, owners: [`@${text}`] };
  const findings = [
    finding({ ...words, ratchet: 'new', expected: `${text}\nbefore`, actual: `${text}\nafter` }),
    finding({ ...words, level: 'warn', actual: `${text}.` }),
    finding({ ...words, level: 'info', ratchet: 'known' }),
    finding({ ...words, level: 'info', waiver: text }),
  ];
  const table = { columns: ['One', 'Two'], rows: [{ cells: [text, text] }] };
  const tables = [
    { ...table, title: 'Steps', layout: 'ladder' },
    { ...table, title: 'Rows' },
  ];
  const results = [
    result(`docex:${text}`, findings, { tables, fixed: [{ rule: 'rule', file: `f${text}`, content: text }] }),
    result(`gate:${text}`, [], { status: 'empty', empty: text }),
  ];
  return run(results, {
    root: `/somewhere/r${text.replaceAll('\0', '')}`,
    notRun: [{ check: `docex:other${text}`, reason: text }],
    notApplicable: [{ kind: 'probe', reason: text }],
    notes: [text],
  });
}
