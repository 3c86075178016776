// The child process of scanner-processes.ts. It scans one file for each message, and answers in order.

import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../../../core/error.ts';
import { readCode } from '../../../repo/code/read-code.ts';
import { skipTrialParses } from '../../../repo/code/trial-parse.ts';
import { freeTreesIfMany } from '../../../repo/code/tree-sitter.ts';
import { readText } from '../../../repo/files/read.ts';
import { scanText } from './scan-text.ts';
import type { ScanAnswer, ScanJob } from './scanner-processes.ts';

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
    const folder = { readText: (path: string) => readText(join(job.root, path), { name: path }) };
    return { scan: scanText(job, readCode(folder, job.path)) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
