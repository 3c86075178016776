import { digest } from '../../../core/digest.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Workspace } from '../../../core/workspace.ts';
import type { CommitWorkspace } from '../../../repo/git/commit-workspace.ts';
import { readWaiver, waiverFiles, type WaivedError, type Waiver } from './waiver-file.ts';

/** A finding, with the entry that would waive it. */
export interface Waivable {
  finding: Finding;
  entry: WaivedError;
}

export function waivable(finding: Finding, boundTo = ''): Waivable {
  const { rule, file, expected, actual } = finding;
  const message = finding.content ?? finding.message;
  // Layout is left out, so that running a formatter keeps a waiver valid.
  const content = [expected, actual, boundTo].map((text = '') => text.replace(/\s+/g, ''));
  return {
    finding,
    entry: { rule, ...(file && { file }), message, digest: digest(JSON.stringify([rule, file, message, content])) },
  };
}

/** The waivers that the change brings, by file. Those that the base has are spent, and excuse nothing. */
export function liveWaivers(base: CommitWorkspace, head: Workspace): Map<string, Waiver> {
  const merged = waiverFiles(base);
  // The search is by text, so that a damaged waiver in the base cannot block every later change.
  const isMerged = ({ id }: Waiver): boolean => {
    base.preload(merged);
    return merged.some((file) => base.readBytes(file).includes(JSON.stringify(id)));
  };
  const files = waiverFiles(head).filter((file) => !base.has(file));
  return new Map(
    files.map((file) => [file, readWaiver(head, file)] as const).filter(([, waiver]) => !isMerged(waiver)),
  );
}

/** Lowers each waived error to a remark with its reason. One entry excuses one error. */
export function applyWaivers(found: readonly Waivable[], waivers: ReadonlyMap<string, Waiver>): Waivable[] {
  const unused = [...waivers.values()].flatMap(({ reason, waives }) => waives.map((entry) => ({ ...entry, reason })));
  return found.map(({ finding, entry }) => {
    const index = finding.level === 'error' ? unused.findIndex((it) => it.digest === entry.digest) : -1;
    const [waived] = index === -1 ? [] : unused.splice(index, 1);
    return {
      finding: waived ? { ...finding, level: 'info', waiver: waived.reason, advice: undefined } : finding,
      entry,
    };
  });
}
