import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { VerigraphError } from '../../core/error.ts';
import { packageVersion } from '../../core/package-files.ts';
import { writeAtomic } from '../../repo/files/write.ts';
import { fold, rawFindings, verdictOf } from './findings.ts';
import { readManifest } from './manifest.ts';
import { recordName, recordText, selfCheck, type AuditSummary, type Recommendation } from './record.ts';
import { scanInChildProcess } from './scan-in-child-process.ts';
import { SelfCheckFailure } from './self-check-failure.ts';

export interface AuditOptions {
  /** The package's folder. */
  plugin: string;
  /** The folder to write the record to. It is made if absent, and a record in it is never replaced. */
  out?: string;
  /** `yyyyMMdd-HHmmss`, for the record's name. Default: the local time. */
  stamp?: string;
  /** In place of the scan's own, which is never `approve`. It leaves the verdict alone. */
  recommendation?: Recommendation;
}

export interface Audit extends AuditSummary {
  /** The record, as Markdown. */
  record: string;
}

export async function auditPackage({ plugin, out, recommendation, ...options }: AuditOptions): Promise<Audit> {
  const now = new Date();
  const stamp = options.stamp === undefined ? localStamp(now) : checkedStamp(options.stamp);
  const manifest = readManifest(plugin);
  const { hits, scanned } = await scanInChildProcess(plugin);
  const findings = fold(rawFindings(hits));
  const verdict = verdictOf(findings);
  const recommended = recommendation ?? (verdict === 'critical' ? 'reject' : 'review');
  const filename = recordName(manifest, stamp, recommended);
  const summary: AuditSummary = {
    tool: 'audit-kit',
    filename,
    plugin: manifest.name,
    version: manifest.version,
    recommendation: recommended,
    verdict,
    findings,
    scanned,
    scannedAt: now.toISOString(),
    outPath: out === undefined ? null : resolve(out, filename),
  };

  const generator = `verigraph ${packageVersion()} audit`;
  const record = recordText(summary, { generator, stamp, isForced: recommendation !== undefined });
  const problems = selfCheck(record, summary);
  if (problems.length > 0) {
    throw new SelfCheckFailure(`The record failed its self-check, so none was made: ${problems.join('; ')}.`, {
      advice: 'Look for a line break in the "name" or "version" of package.json.',
    });
  }
  if (summary.outPath !== null) writeNew(summary.outPath, record);
  return { ...summary, record };
}

function writeNew(file: string, record: string): void {
  if (existsSync(file)) {
    throw new VerigraphError('This record exists already.', {
      file,
      advice: 'Give another --stamp, or another --out.',
    });
  }
  writeAtomic(file, record);
}

function localStamp(now: Date): string {
  return stampOf(new Date(now.getTime() - now.getTimezoneOffset() * 60_000));
}

function stampOf(time: Date): string {
  return time.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
}

function checkedStamp(stamp: string): string {
  const time = new Date(stamp.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5:$6Z'));
  if (!Number.isNaN(time.getTime()) && stampOf(time) === stamp) return stamp;
  throw new VerigraphError(`The stamp "${stamp}" is not a time.`, { advice: 'Write it as yyyyMMdd-HHmmss.' });
}
