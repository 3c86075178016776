import { memoised } from '../../../core/collections.ts';
import { VerigraphError } from '../../../core/error.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { ALWAYS_SAFE_LENGTH } from '../../../repo/code/nesting.ts';
import { readCode } from '../../../repo/code/read-code.ts';
import { scanInChildProcess } from './scanner-processes.ts';
import { failedScan, scanText, scanWithoutParsing, type FileScan, type ScanTarget } from './scan-text.ts';

/** In a repository with this few files, parsing the short ones here costs less than starting a process. */
const FEW_FILES = 100;

/** The stages share their scans, so that a file is parsed once in a thread. */
const known = new WeakMap<Workspace, Map<string, FileScan | Promise<FileScan>>>();

/** Scans files of a folder on disk, in the order given. */
export function scanFiles(workspace: Workspace, targets: readonly ScanTarget[]): Promise<FileScan[]> {
  const scans = memoised(known, workspace, () => new Map());
  const scan = (target: ScanTarget): FileScan | Promise<FileScan> => {
    const text = scanWithoutParsing(workspace, target);
    if (typeof text !== 'string') return text;
    if (text.length <= ALWAYS_SAFE_LENGTH && workspace.files.length <= FEW_FILES) return scanText(target, text);
    const job = { root: workspace.root, path: target.path, isTest: target.isTest };
    return scanInChildProcess(job, text.length).then((answer) => answer ?? afterCrash(workspace, target));
  };
  return Promise.all(targets.map((target) => memoised(scans, target.path, () => scan(target))));
}

function afterCrash(workspace: Workspace, target: ScanTarget): FileScan {
  const message = 'The parser crashed on this file. It may chain or nest thousands of operators or statements.';
  return failedScan(target, readCode(workspace, target.path), new VerigraphError(message));
}
