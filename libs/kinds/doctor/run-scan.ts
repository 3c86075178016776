import type { Outcome, Result } from '../../core/result.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { CodeFile } from './code/code-files.ts';
import { scanFiles } from './code/scan-files.ts';
import type { FileScan } from './code/scan-text.ts';
import { codeByProject } from './project-scans.ts';

/** The scan of each file, by its path. A file that holds nothing of interest has `0`. */
interface ScanDetails {
  sources: Record<string, FileScan | 0>;
  tests: Record<string, FileScan | 0>;
}

/** A scan has no findings of its own. The stages judge what it saw, so their baselines don't depend on projects. */
export async function runScan(workspace: Workspace, folder: string): Promise<Outcome<ScanDetails>> {
  const files = codeByProject(workspace).get(folder) ?? [];
  const scans = await scanFiles(workspace, files);
  const details: ScanDetails = { sources: {}, tests: {} };
  files.forEach(({ path, isTest }, index) => {
    const scan = scans[index] as FileScan;
    details[isTest ? 'tests' : 'sources'][path] =
      scan.signals.length > 0 || scan.isGenerated || scan.problem ? scan : 0;
  });
  return { findings: [], examined: { 'code files scanned': files.length }, details };
}

/** Looks a file up in the results of the projects' scans. */
export function storedScans(results: readonly Result[]): (file: CodeFile) => FileScan | undefined {
  const all = results.flatMap(({ details }) => (details as ScanDetails | undefined) ?? []);
  const sources = new Map(all.flatMap((details) => Object.entries(details.sources)));
  const tests = new Map(all.flatMap((details) => Object.entries(details.tests)));
  return ({ path, isTest }) => {
    const scan = (isTest ? tests : sources).get(path);
    return scan === 0 ? { signals: [] } : scan;
  };
}
