import { Option, type Command } from 'commander';
import { VerigraphError, errorCodeOf, messageOf, couldNotRunFinding } from '../../../libs/core/error.ts';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { packageVersion } from '../../../libs/core/package-files.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { findingText } from '../../../libs/report/finding-text.ts';
import { Interrupted, interruptible } from '../../../libs/runtime/pool/interruptible.ts';
import type { GateOptions } from '../../api/gate.ts';
import { conclude } from '../conclude.ts';
import { announcement, summaryText } from '../print/gate.ts';
import { sandboxFlag, type RunFlags } from '../run-flags.ts';

interface Flags extends Pick<RunFlags, 'sandbox'> {
  format: 'text' | 'json';
  strict?: boolean;
}

/** The errors that `openlogos verify` documents, on which it exits 1. */
const DOCUMENTED_CODES = ['PROJECT_NOT_INITIALIZED', 'NO_TEST_RESULTS', 'NO_TEST_CASES'];

export function addGate(program: Command): void {
  program
    .command('gate')
    .description('check that every specified test case and acceptance criterion is met (Gate 3.5)')
    .addOption(new Option('--format <format>', 'how to print the verdict').choices(['text', 'json']).default('text'))
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .option('--strict', 'also fail on an absent checklist or criteria table, and on any skipped test of a criterion')
    .addOption(sandboxFlag())
    .action((flags: Flags) => conclude({ tool: 'gate' }, () => judge(flags).catch((error) => refuse(error, flags))));
}

async function judge({ format, strict, sandbox }: Flags): Promise<number> {
  const { gate } = await import('../../api/gate.ts');
  const shown: GateOptions = {
    onStart: (paths) => process.stdout.write(announcement(paths)),
    onOutput: (chunk) => process.stdout.write(chunk),
  };
  const data = await interruptible((signal) => gate({ strict, sandbox, signal, ...(format === 'text' && shown) }));
  if (format === 'json') process.stdout.write(jsonLine({ data }));
  else process.stdout.write(summaryText(data, coloursFor(process.stdout, process.env)));
  return data.gate.result === 'PASS' ? EXIT.passed : EXIT.findings;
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
  return DOCUMENTED_CODES.includes(code) ? EXIT.findings : EXIT.couldNotRun;
}

function jsonLine(body: object): string {
  return `${JSON.stringify({ command: 'verify', version: packageVersion(), timestamp: new Date().toISOString(), ...body })}\n`;
}
