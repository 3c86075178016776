import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { hasError, type Finding } from '../../../libs/core/finding.ts';
import { packageVersion } from '../../../libs/core/package-files.ts';
import { plural } from '../../../libs/core/plural.ts';
import { EXPLANATION } from '../../../libs/kinds/receipts/explanation.ts';
import { HOSTS, type Host } from '../../../libs/kinds/receipts/turn.ts';
import { coloursFor } from '../../../libs/report/colours.ts';
import { findingText } from '../../../libs/report/finding-text.ts';
import { envelope, jsonText, rowOf } from '../../../libs/report/rows.ts';
import { conclude } from '../conclude.ts';

interface InitFlags {
  host: Host;
  strict?: boolean;
  local?: boolean;
  remove?: boolean;
}

const TOOL = 'receipts';

export function addReceipts(program: Command): void {
  const receipts = program.command(TOOL).description("catch a coding agent's false claims");
  receipts
    .command('init')
    .description("add the hook to an agent's settings in this folder")
    .addOption(new Option('--host <host>', 'the agent').choices(HOSTS).default('claude-code'))
    .option('--strict', 'hand findings back to the agent instead of warning you')
    .option('--local', "use Claude Code's personal settings, which are not committed")
    .option('--remove', 'take the hook out again')
    .action((flags: InitFlags) => conclude({ tool: TOOL }, () => init(flags)));
  // Only for the help: bin.ts starts the hook before this file is loaded.
  receipts
    .command('hook')
    .description('judge the turn that has just ended, given its event on stdin; always exits 0')
    .option('--strict', 'hand findings back to the agent instead of warning you');
  receipts
    .command('check')
    .description('audit every turn of a saved log, by the log alone')
    .argument('<transcript>', 'a log of Claude Code, Codex or Cursor, or an export of OpenCode')
    .option('--json', 'print one JSON object')
    .action((transcript: string, { json }: { json?: boolean }) =>
      conclude({ tool: TOOL, json, target: resolve(transcript) }, () => check(transcript, json)),
    );
  receipts
    .command('doctor')
    .description('test the engine and the packs, and see whether the hook is installed')
    .option('--json', 'print one JSON object')
    .action(({ json }: { json?: boolean }) => conclude({ tool: TOOL, json }, () => doctor(json)));
  receipts
    .command('explain')
    .description('say what is checked, and what is not')
    .action(() => void process.stdout.write(EXPLANATION));
}

async function init({ host, strict = false, local, remove }: InitFlags): Promise<number> {
  const { installHook, removeHook } = await import('../../../libs/kinds/receipts/install/install.ts');
  const installation = { folder: process.cwd(), host, local };
  const { file, changed, notes } = remove ? removeHook(installation) : installHook(installation, strict);
  const done = remove ? `Removed the hook from ${file}.` : `Installed the hook in ${file}.`;
  console.log([changed ? done : `The hook is ${remove ? 'not' : 'already'} in ${file}.`, ...notes].join('\n'));
  return EXIT.passed;
}

async function check(file: string, json = false): Promise<number> {
  const { checkTranscript } = await import('../../api/receipts.ts');
  const { host, turns, claims, receipts, damagedLines } = await checkTranscript(file);
  const rows = receipts.map(({ rule, message, line, turn, claim, evidence }) => ({
    ...rowOf({ rule, level: 'error', message, file, line }),
    turn,
    claim,
    evidence: evidence.join('\n'),
  }));
  if (json)
    process.stdout.write(jsonText({ ...envelope(TOOL, resolve(file), rows), turns, claims, host, damagedLines }));
  else {
    print(
      rows.map(({ id, turn, claim, evidence, ...row }) => ({
        ...row,
        rule: id,
        message: `Turn ${turn}: ${row.message}\nclaim: ${claim}\n${evidence}`,
      })),
    );
    console.log(
      `${plural(turns, 'turn')} of ${host}, ${plural(claims, 'claim')}: ${rows.length || 'none'} contradicted.`,
    );
  }
  const [line] = damagedLines;
  if (line !== undefined) {
    const message = `This line is not valid JSON, so its turn was not judged (${plural(damagedLines.length, 'such line')}).`;
    console.error(
      findingText({ rule: 'damaged-log', level: 'warn', message, file, line }, coloursFor(process.stderr, process.env)),
    );
  }
  return rows.length > 0 ? EXIT.findings : line === undefined ? EXIT.passed : EXIT.couldNotRun;
}

async function doctor(json = false): Promise<number> {
  const { diagnose } = await import('../../../libs/kinds/receipts/install/diagnose.ts');
  const findings = await diagnose(process.cwd());
  if (json) process.stdout.write(jsonText(envelope(TOOL, process.cwd(), findings.map(rowOf))));
  else {
    console.log(`verigraph receipts ${packageVersion()}`);
    print(findings);
  }
  return hasError(findings) ? EXIT.findings : EXIT.passed;
}

function print(findings: readonly Finding[]): void {
  for (const finding of findings) console.log(findingText(finding, coloursFor(process.stdout, process.env)));
}
