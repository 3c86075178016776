import { InvalidArgumentError, type Command } from 'commander';
import { VerigraphError } from '../../../libs/core/error.ts';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { jsonText } from '../../../libs/report/rows.ts';
import type { ProbeCardsOptions } from '../../api/probe-cards.ts';
import { conclude } from '../conclude.ts';
import { fromTerminal, positiveInteger, withRunFlags } from '../run-flags.ts';

interface OutputFlags {
  json?: boolean;
  quiet?: boolean;
}

interface CardRunFlags extends OutputFlags, ProbeCardsOptions {
  report?: string;
  jsonOut?: string;
}

const MOST_ROUNDS = 10;

export function addProbeCards(probe: Command): void {
  withOutputFlags(withRunFlags(probe.command('run')))
    .description("plant each card's fault, and see whether its checkers behave as recorded")
    .option('--cards <dir>', 'the cards (default with --subject: those that ship with verigraph)')
    .option('--toys <dir>', 'the folder that "toys/" in a card stands for')
    .option('--subject <command>', "try your own checker, a file or a shell command, in place of the cards' specimens")
    .option('--only <cards>', 'run only these, by file name or its start, such as p2,p28', names)
    .option('--applies-to <kind>', 'run only the cards for this kind of checker')
    .option('--set <NAME=VALUE>', "change one of the cards' variables; may be repeated", assignment)
    .option('--work <dir>', "where to make scratch folders (default: the system's temporary folder)")
    .option('--repeat <n>', `run each card up to ${MOST_ROUNDS} times, and report those whose result changes`, rounds)
    .option('--report <file>', 'also write a Markdown report')
    .option('--json-out <file>', 'also write the JSON object')
    .action((flags: CardRunFlags) => conclude({ tool: 'probe-runner', json: flags.json }, () => run(flags)));

  withOutputFlags(probe.command('lint-yaml'))
    .description('parse each card as YAML')
    .option('-d, --dir <dir>', 'the cards', 'cards')
    .option('--strict-escapes', 'also report legal escapes that become invisible characters')
    .action((flags: OutputFlags & { dir: string; strictEscapes?: boolean }) =>
      conclude({ tool: 'card-yaml-lint', json: flags.json }, async () => {
        const lint = await (await import('../../api/probe-cards.ts')).lintCardYaml(flags);
        print(flags, lint, (await import('../print/probe-lint.ts')).yamlLintText);
        return lint.hits > 0 ? EXIT.findings : EXIT.passed;
      }),
    );

  withOutputFlags(probe.command('lint-contract'))
    .description("check each card against the schema and the contract's rules")
    .requiredOption('--cards <dir>', 'the cards')
    .option('--toys <dir>', 'also check that the toys which the cards name are here')
    .action((flags: OutputFlags & { cards: string; toys?: string }) =>
      conclude({ tool: 'card-contract-lint', json: flags.json }, async () => {
        const lint = await (await import('../../api/probe-cards.ts')).lintCardContract(flags);
        print(flags, lint, (await import('../print/probe-lint.ts')).contractLintText);
        return lint.exit_code;
      }),
    );
}

async function run(flags: CardRunFlags): Promise<number> {
  if (flags.cards === undefined && flags.subject === undefined) {
    throw new VerigraphError('Name the cards with --cards, or aim the shipped ones at a checker with --subject.');
  }
  const { probeCards } = await import('../../api/probe-cards.ts');
  const { cardRunMarkdown, cardRunText } = await import('../print/probe-run.ts');
  const { writeAtomic } = await import('../../../libs/repo/files/write.ts');
  const result = await fromTerminal(flags, (options) => probeCards({ ...flags, ...options }));
  if (flags.report !== undefined) writeAtomic(flags.report, cardRunMarkdown(result));
  if (flags.jsonOut !== undefined) writeAtomic(flags.jsonOut, jsonText(result));
  print(flags, result, cardRunText);
  return result.passed ? EXIT.passed : EXIT.findings;
}

function withOutputFlags(command: Command): Command {
  return command.option('-q, --quiet', 'print only the counts').option('--json', 'print one JSON object');
}

function print<Value>(
  { json, quiet = false }: OutputFlags,
  value: Value,
  asText: (value: Value, quiet: boolean, colours: ReturnType<typeof coloursFor>) => string,
): void {
  process.stdout.write(json ? jsonText(value) : asText(value, quiet, coloursFor(process.stdout, process.env)));
}

function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',')];
}

function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

function rounds(text: string): number {
  if (positiveInteger(text) > MOST_ROUNDS) throw new InvalidArgumentError(`Give a number from 1 to ${MOST_ROUNDS}.`);
  return Number(text);
}
