import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { hasError } from '../../../libs/core/finding.ts';
import { HOSTS, loadDiagnosis, loadInstaller, type HookHost } from '../../../libs/kinds/receipts/index.ts';
import { conclude } from '../conclude.ts';
import { EXPLANATION, printAudit, printDiagnosis, printInstallation } from '../print/receipts.ts';

interface InitFlags {
  host: HookHost;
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
    .addOption(hostOption())
    .option('--strict', 'hand findings back to the agent instead of warning you')
    .option('--local', "use Claude Code's personal settings, which are not committed")
    .option('--remove', 'take the hook out again')
    .action((flags: InitFlags) => conclude({ tool: TOOL }, () => init(flags)));
  // Only for the help: bin.ts starts the hook before this file is loaded.
  receipts
    .command('hook')
    .description('judge the turn that has just ended, given its event on stdin; always exits 0')
    .option('--host <host>', 'the agent whose settings hold this hook; init sets it where two hooks could answer')
    .option('--strict', 'hand findings back to the agent instead of warning you');
  receipts
    .command('check')
    .description('audit every turn of a saved log, by the log alone')
    .argument(
      '<transcript>',
      'a log of Claude Code, Codex, Copilot CLI, Cursor or Gemini CLI, or an export of OpenCode',
    )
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

/** Gemini CLI's own command is `gemini`, so that name is taken too. */
function hostOption(): Option {
  const option = new Option('--host <host>', 'the agent').choices(HOSTS).default('claude-code');
  const { parseArg } = option;
  return option.argParser((name) => parseArg?.(name === 'gemini' ? 'gemini-cli' : name, undefined));
}

async function init({ host, strict = false, local, remove }: InitFlags): Promise<number> {
  const { installHook, removeHook } = await loadInstaller();
  const installation = { folder: process.cwd(), host, local };
  printInstallation(remove ? removeHook(installation) : installHook(installation, strict), remove);
  return EXIT.passed;
}

async function check(file: string, json = false): Promise<number> {
  const { checkTranscript } = await import('../../api/receipts.ts');
  const audit = await checkTranscript(file);
  printAudit(file, audit, json);
  if (audit.receipts.length > 0) return EXIT.findings;
  return audit.damagedLines.length > 0 ? EXIT.couldNotRun : EXIT.passed;
}

async function doctor(json = false): Promise<number> {
  const findings = await (await loadDiagnosis()).diagnose(process.cwd(), process.env);
  printDiagnosis(findings, json);
  return hasError(findings) ? EXIT.findings : EXIT.passed;
}
