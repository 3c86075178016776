import { Option, type Command } from 'commander';
import { coloursFor } from '../../../libs/report/colours.ts';
import { envelope, jsonText } from '../../../libs/report/rows.ts';
import { GATE_KINDS, type GateKind } from '../../../libs/core/gate-kinds.ts';
import { conclude } from '../conclude.ts';
import { fromTerminal, positiveInteger, sandboxFlag, type RunFlags } from '../run-flags.ts';

interface Flags extends RunFlags {
  kind?: GateKind;
  command?: string;
  all?: boolean;
  fault?: string[];
  timeout?: number;
  json?: boolean;
}

const TOOL = 'probe-gate';

export function addProbeGate(probe: Command): void {
  probe
    .command('gate')
    .description('plant faults in a copy of the repository, and see whether its own gates fail')
    .argument('[name]', 'a gate in verigraph.json (default: all of them)')
    .addOption(new Option('--kind <kind>', 'what the command checks').choices(GATE_KINDS))
    .option('--command <command>', 'probe this shell command instead of a configured gate')
    .option('--all', 'plant every fault, not only the quick set')
    .addOption(
      new Option('--fault <names>', 'plant only these faults, separated by commas')
        .argParser((text) => text.split(','))
        .conflicts('all'),
    )
    .option('--timeout <seconds>', 'how long one run of the gate may take (default: 600)', positiveInteger)
    .option('--jobs <n>', 'gates to probe at once (default: 1)', positiveInteger)
    .addOption(sandboxFlag())
    .option('--json', 'print one JSON object')
    .action((name: string | undefined, flags: Flags) =>
      conclude({ tool: TOOL, json: flags.json }, async () => {
        const { probeGates } = await import('../../api/probe-gate.ts');
        const { probeText } = await import('../print/probe-gate.ts');
        const { kind, command, timeout: timeoutSeconds } = flags;
        const choice = { name, kind, command, timeoutSeconds, faults: flags.all ? ('all' as const) : flags.fault };
        const { exitCode, rows, run, suggestions } = await fromTerminal(flags, (options) =>
          probeGates({ ...options, ...choice }),
        );
        process.stdout.write(
          flags.json
            ? jsonText({ ...envelope(TOOL, run.root, rows), ...(run.results.length === 0 && { suggestions }) })
            : probeText(rows, run, suggestions, coloursFor(process.stdout, process.env)),
        );
        return exitCode;
      }),
    );
}
