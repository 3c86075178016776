import { execa } from 'execa';
import { VerigraphError } from '../../core/error.ts';
import { packageFile } from '../../core/package-files.ts';
import type { PackageScan } from './scan-package.ts';

const MOST_CRASHES = 10;

/**
 * Scans in a process of its own. The parser is native code, and a stranger's file can overflow its stack, which no
 * `catch` survives. The scan then starts again without that file.
 */
export async function scanInChildProcess(root: string): Promise<PackageScan> {
  const fatal: string[] = [];
  for (;;) {
    const ended = await execa(process.execPath, [packageFile('dist', 'audit-scan.cjs'), root, ...fatal], {
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      maxBuffer: Infinity,
      reject: false,
    });
    if (!ended.failed) return JSON.parse(ended.stdout) as PackageScan;
    const file = ended.stdio[3]?.split('\0').at(-2);
    const isCrash = ['SIGSEGV', 'SIGBUS', 'SIGABRT', 'SIGILL'].includes(ended.signal ?? '');
    if (!isCrash || file === undefined || fatal.push(file) > MOST_CRASHES) {
      throw new VerigraphError(`The scan broke off: ${ended.signal ?? ended.stderr}`, { file });
    }
  }
}
