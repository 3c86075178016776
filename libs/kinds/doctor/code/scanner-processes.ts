// The parsers are native code. A file can crash them, which no `catch` survives, and they free their trees only when
// the garbage collector runs. So they run in child processes, which also puts the other cores to work.
// They start through child_process, because loading execa would add about 30 ms to every run of the doctor.

import { spawn, type ChildProcess } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { isMainThread } from 'node:worker_threads';
import { VerigraphError } from '../../../core/error.ts';
import { packageFile } from '../../../core/package-files.ts';
import type { FileScan, ScanTarget } from './scan-text.ts';

export interface ScanJob extends ScanTarget {
  root: string;
}

export type ScanAnswer = { scan: FileScan } | { error: string };

interface Request {
  job: ScanJob;
  size: number;
  resolve(scan: FileScan | undefined): void;
  reject(error: Error): void;
}

interface Scanner {
  child: ChildProcess;
  /** It answers in order. */
  unanswered: Request[];
  waitingBytes: number;
  idleTimer?: NodeJS.Timeout;
}

// One core is left to this thread. A worker thread is one of a pool that fills the cores already.
const MOST_SCANNERS = isMainThread ? Math.min(availableParallelism() - 1, 4) : 1;
/** Another process is worth starting when this much text waits for each of the present ones. */
const BYTES_WORTH_A_PROCESS = 1_000_000;
// A scanner lives for a second or two. V8's optimiser and its helper threads cost more in that time than they save.
const NODE_FLAGS = ['--expose-gc', '--no-opt', '--single-threaded-gc', '--min-semi-space-size=16'];
const IDLE_MS = 1000;
const CRASH = /^SIG(?:SEGV|BUS|ABRT|ILL|TRAP)$/;

const scanners = new Set<Scanner>();

/** Resolves to nothing if the file crashes the parser. */
export function scanInChildProcess(job: ScanJob, size: number): Promise<FileScan | undefined> {
  return new Promise((resolve, reject) => send(leastBusy(), { job, size, resolve, reject }));
}

function leastBusy(): Scanner {
  const [best] = [...scanners].sort((a, b) => a.waitingBytes - b.waitingBytes);
  if (best && (best.waitingBytes < BYTES_WORTH_A_PROCESS || scanners.size >= MOST_SCANNERS)) return best;
  const scanner = start();
  scanners.add(scanner);
  return scanner;
}

function start(): Scanner {
  const child = spawn(process.execPath, [...NODE_FLAGS, packageFile('dist', 'doctor-scanner.cjs')], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const scanner: Scanner = { child, unanswered: [], waitingBytes: 0 };
  child.on('message', (answer: ScanAnswer) => receive(scanner, answer));
  child.on('error', (error) => child.pid === undefined && recover(scanner, error.message));
  child.on('close', (code, signal) => recover(scanner, signal ?? `exit code ${code}`));
  return scanner;
}

function send(scanner: Scanner, request: Request): void {
  clearTimeout(scanner.idleTimer);
  scanner.child.ref();
  scanner.child.channel?.ref();
  scanner.unanswered.push(request);
  scanner.waitingBytes += request.size;
  scanner.child.send?.(request.job);
}

function receive(scanner: Scanner, answer: ScanAnswer): void {
  const request = scanner.unanswered.shift() as Request;
  scanner.waitingBytes -= request.size;
  if ('scan' in answer) request.resolve(answer.scan);
  else request.reject(new VerigraphError(`The scan broke off: ${answer.error}`, { file: request.job.path }));
  if (scanner.unanswered.length > 0) return;
  // An idle scanner does not keep this process alive. It exits when its channel closes.
  scanner.child.unref();
  scanner.child.channel?.unref();
  scanner.idleTimer = setTimeout(() => {
    scanners.delete(scanner);
    if (scanner.child.connected) scanner.child.disconnect();
  }, IDLE_MS).unref();
}

/** A scanner finishes writing each answer before it takes the next file, so the first one unanswered crashed it. */
function recover(scanner: Scanner, cause: string): void {
  scanners.delete(scanner);
  const [first, ...rest] = scanner.unanswered.splice(0);
  if (!first) return;
  if (CRASH.test(cause)) {
    first.resolve(undefined);
    for (const request of rest) send(leastBusy(), request);
    return;
  }
  const error = new VerigraphError(`The process that parses code ended early: ${cause}.`, { file: first.job.path });
  for (const request of [first, ...rest]) request.reject(error);
}
