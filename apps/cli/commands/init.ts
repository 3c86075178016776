import { Option, type Command } from 'commander';
import { existsSync } from 'node:fs';
import { EXIT } from '../../../libs/core/exit-code.ts';
import { envelope, jsonText, type Row } from '../../../libs/report/rows.ts';
import { findRoot } from '../../../libs/repo/files/paths.ts';
import type { InitOptions } from '../../api/init.ts';
import { conclude } from '../conclude.ts';

const NEXT_STEP = 'Next: `verigraph baseline init` records the debt that is there, and `verigraph verify` checks.';

export function addInit(program: Command): void {
  program
    .command('init')
    .description('write the configuration, and register the Nx plugin where there is an nx.json')
    .option('--nx', 'also set Nx up, where it is missing')
    .addOption(new Option('--ci <host>', 'also write a pull-request workflow').choices(['github']))
    .option('--json', 'print one JSON object')
    .action(({ json, ...wishes }: InitOptions & { json?: boolean }) =>
      conclude({ tool: 'init', json }, async () => {
        const { init } = await import('../../api/init.ts');
        // An Nx workspace may lie below the root of its git repository.
        const root = existsSync('nx.json') ? process.cwd() : findRoot('.');
        const { written, edited, notes, hasBaseline } = await init({ ...wishes, root });
        const rows: Row[] = [
          ...written.map((file): Row => ({
            id: 'written',
            level: 'ok',
            message: `${edited.includes(file) ? 'Updated' : 'Wrote'} ${file}.`,
            file,
          })),
          ...notes.map((message): Row => ({ id: 'note', level: 'info', message })),
        ];
        const closing = [
          ...(rows.length === 0 ? ['Everything was set up already.'] : []),
          ...(hasBaseline ? [] : [NEXT_STEP]),
        ];
        const lines = [...rows.map((row) => row.message), ...closing, ''];
        process.stdout.write(json ? jsonText(envelope('init', root, rows)) : lines.join('\n'));
        return EXIT.passed;
      }),
    );
}
