// The child process of scanner-processes.ts. It scans one file for each message, and answers in order.

import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../../core/error.ts';
import { memoised } from '../../../core/collections.ts';
import { readCode } from '../../../repo/code/read-code.ts';
import { skipTrialParses } from '../../../repo/code/trial-parse.ts';
import { freeTreesIfMany } from '../../../repo/code/tree-sitter.ts';
import { FolderWorkspace } from '../../../repo/files/folder-workspace.ts';
import { scanText } from './scan-text.ts';
import type { ScanAnswer, ScanJob } from './scanner-processes.ts';

const workspaces = new Map<string, FolderWorkspace>();
let queue = Promise.resolve();

skipTrialParses();
process.on('disconnect', () => process.exit());
process.on('message', (job: ScanJob) => {
  queue = queue.then(async () => {
    await new Promise((resolve) => process.send?.(answerTo(job), resolve));
    // Native memory is released between turns of the event loop.
    if (freeTreesIfMany()) await setImmediate();
  });
});

function answerTo(job: ScanJob): ScanAnswer {
  try {
    const workspace = memoised(workspaces, job.root, () => new FolderWorkspace(job.root));
    return { scan: scanText(job, readCode(workspace, job.path)) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
