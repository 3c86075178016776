import type { Command } from 'commander';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { findRoot } from '../../../libs/repo/files/paths.ts';
import { printable } from '../../../libs/report/finding-text.ts';
import { envelope, jsonText } from '../../../libs/report/rows.ts';
import { conclude } from '../conclude.ts';

export function addInputs(program: Command): void {
  program
    .command('inputs')
    .description("print what a check's hash is made of, to compare two machines")
    .argument('<check>', "the check's id, such as docex:README.md")
    .option('--json', 'print one JSON object')
    .action((check: string, { json }: { json?: boolean }) =>
      conclude({ tool: 'inputs', json }, async () => {
        const { listInputs } = await import('../../api/verify.ts');
        const inputs = await listInputs({ check });
        const rows = inputs.map(({ name, value }) => ({ id: name, level: 'info' as const, message: value }));
        const lines = inputs.map(({ name, value }) => `${printable(`${name}: ${value}`)}\n`);
        process.stdout.write(json ? jsonText(envelope('inputs', findRoot('.'), rows)) : lines.join(''));
        return EXIT.passed;
      }),
    );
}
