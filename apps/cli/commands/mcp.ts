import type { Command } from 'commander';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { interruptible } from '../../../libs/runtime/pool/interruptible.ts';
import { conclude } from '../conclude.ts';
import { withRunFlags, type RunFlags } from '../run-flags.ts';

export function addMcp(program: Command): void {
  withRunFlags(program.command('mcp'))
    .description('serve the checks and the claim watchdog to a coding agent, over MCP on stdio')
    .argument('[dir]', 'the repository (default: the one that holds the current folder)')
    .action((root: string | undefined, { jobs, sandbox }: RunFlags) =>
      conclude({ tool: 'mcp' }, async () => {
        const { serveOnStdio } = await import('../../mcp/server.ts');
        await interruptible((signal) => serveOnStdio({ root, jobs, sandbox, signal }));
        return EXIT.passed;
      }),
    );
}
