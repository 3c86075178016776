import { groupBy } from '../../../libs/core/collections.ts';
import type { Run } from '../../../libs/core/result.ts';
import { shellQuote } from '../../../libs/repo/shell/quote.ts';
import type { Colours } from '../../../libs/report/colours.ts';
import { mark, printable } from '../../../libs/report/finding-text.ts';
import { runText } from '../../../libs/report/text.ts';
import type { ProbeGateRow } from '../../api/probe-gate-rows.ts';
import type { SuggestedGate } from '../../../libs/kinds/probe/index.ts';

/** The table of faults by gates, then each miss with its cause and remedy, then the verdict. */
export function probeText(
  rows: readonly ProbeGateRow[],
  run: Run,
  suggestions: readonly SuggestedGate[],
  colours: Colours,
): string {
  if (run.results.length === 0) return suggestionText(suggestions);
  const planted = rows.filter(({ fault }) => fault);
  const excuses = planted
    .filter(({ status }) => status === 'not-applicable')
    .map(({ fault, gate, message }) => `${fault} does not apply to the ${gate} gate. ${message}`);
  return (planted.length > 0 ? `${table(planted, colours)}\n\n` : '') + runText({ ...run, notes: excuses }, colours);
}

function table(rows: readonly ProbeGateRow[], colours: Colours): string {
  const gates = [...groupBy(rows, ({ gate }) => gate)];
  const faults = [
    ...groupBy(
      rows.toSorted((a, b) => (a.number ?? 0) - (b.number ?? 0)),
      ({ fault }) => fault,
    ).values(),
  ];
  const wordsOf = ({ status, accepted }: ProbeGateRow): string => (accepted ? `${status} (accepted)` : status);
  const names = faults.map(([row]) => `${String(row?.number).padStart(2)} ${row?.fault}`);
  const nameWidth = Math.max(...names.map((name) => name.length));
  const columns = gates.map(([gate, ofGate]) => {
    const width = Math.max(printable(gate).length, ...ofGate.map((row) => wordsOf(row).length + 2));
    const cells = faults.map((ofFault) => {
      const row = ofFault.find((candidate) => candidate.gate === gate);
      return row ? `${mark(row.level, colours)} ${wordsOf(row).padEnd(width - 2)}` : ''.padEnd(width);
    });
    return [printable(gate).padEnd(width), ...cells];
  });
  return ['   fault', ...names]
    .map((name, line) => [name.padEnd(nameWidth), ...columns.map((cells) => cells[line])].join('  ').trimEnd())
    .join('\n');
}

function suggestionText(suggestions: readonly SuggestedGate[]): string {
  const none = 'No gate is configured, so nothing was probed.';
  if (suggestions.length === 0)
    return `${none} Name one:\n\n  verigraph probe gate --kind test --command 'make test'\n`;
  const entries = suggestions.map(
    ({ name, kind, command }) => `      "${name}": { "kind": "${kind}", "command": ${JSON.stringify(command)} }`,
  );
  return [
    `${none} This repository seems to have these:\n`,
    ...suggestions.map(({ kind, command }) => `  verigraph probe gate --kind ${kind} --command ${shellQuote(command)}`),
    '\nTo keep them, add this to verigraph.json:\n',
    `  "probe": {\n    "gates": {\n${entries.join(',\n')}\n    }\n  }\n`,
  ].join('\n');
}
