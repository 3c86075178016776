import { Option, type Command } from 'commander';
import { VerigraphError, errorCodeOf, messageOf, couldNotRunFinding } from '../../../libs/core/error.ts';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { packageVersion } from '../../../libs/core/package-files.ts';
import { DOCUMENTED_CODES } from '../../../libs/kinds/gate/error.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { findingText, printable } from '../../../libs/report/finding-text.ts';
import { Interrupted, interruptible } from '../../../libs/runtime/pool/interruptible.ts';
import type { GateOptions } from '../../api/gate.ts';
import { conclude } from '../conclude.ts';
import { sandboxFlag, type RunFlags } from '../run-flags.ts';

interface Flags extends Pick<RunFlags, 'sandbox'> {
  format: 'text' | 'json';
  strict?: boolean;
}

export function addGate(program: Command): void {
  program
    .command('gate')
    .description('check that every specified test case and acceptance criterion is met (Gate 3.5)')
    .addOption(new Option('--format <format>', 'how to print the verdict').choices(['text', 'json']).default('text'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .option('--strict', 'fail on an absent checklist or criteria table, a skipped link, and stale results')
    .addOption(sandboxFlag())
    .action((flags: Flags) => conclude({ tool: 'gate' }, () => judge(flags).catch((error) => refuse(error, flags))));
}

async function judge({ format, strict, sandbox }: Flags): Promise<number> {
  const { gate } = await import('../../api/gate.ts');
  const shown: GateOptions = { onStart: announce, onOutput: (chunk) => process.stdout.write(chunk) };
  const data = await interruptible((signal) => gate({ strict, sandbox, signal, ...(format === 'text' && shown) }));
  if (format === 'json') process.stdout.write(jsonLine({ data }));
  else {
    const { summaryText } = await import('../../../libs/kinds/gate/summary-text.ts');
    process.stdout.write(summaryText(data, coloursFor(process.stdout, process.env)));
  }
  return data.gate.result === 'PASS' ? EXIT.passed : EXIT.findings;
}

function announce({ specs, results }: { specs: string[]; results: string[] }): void {
  const read = [
    `Reading test results: ${results.join(', ') || 'the outputs of "dependsOn"'}`,
    `Reading test cases: ${specs.join(', ')}`,
  ];
  process.stdout.write(`🔍 Test Verification\n\n${read.map(printable).join('\n')}\n\n`);
}

/** As in openlogos, errors go to stderr, in the envelope if one was asked for. */
function refuse(error: unknown, { format }: Flags): number {
  const isKnown = error instanceof VerigraphError;
  if (error instanceof Interrupted || (!isKnown && format === 'text')) throw error;
  const code = (isKnown && errorCodeOf(error)) || 'COULD_NOT_RUN';
  const place = isKnown ? error.place : {};
  const where = place.file ? `${place.file}${place.line ? `:${place.line}` : ''}: ` : '';
  if (format === 'json')
    process.stderr.write(jsonLine({ error: { code, message: where + messageOf(error), ...place } }));
  else
    console.error(findingText({ ...couldNotRunFinding(error), rule: code }, coloursFor(process.stderr, process.env)));
  return DOCUMENTED_CODES.some((documented) => documented === code) ? EXIT.findings : EXIT.couldNotRun;
}

function jsonLine(body: object): string {
  return `${JSON.stringify({ command: 'verify', version: packageVersion(), timestamp: new Date().toISOString(), ...body })}\n`;
}
