import type { Finding } from '../../core/finding.ts';
import type { Workspace } from '../../core/workspace.ts';
import { readIfValid } from '../../repo/packages/read-manifest.ts';
import { SettingsFiles } from '../../repo/settings/settings-files.ts';
import { isInTestFolder } from '../../repo/tests/path-roles.ts';
import { codeFiles, type CodeFile } from './code/code-files.ts';
import { scanFiles } from './code/scan-files.ts';
import type { FileScan } from './code/scan-text.ts';
import { exemptionFinder, type ExemptionFinder } from './exemptions.ts';
import type { Exemption } from './settings.ts';
import { unreadableFinding, unreadableProblem, type Problem } from './unreadable.ts';

/** The facts that the checks judge: the project's settings, its code, and what a scan of that code found. */
export class Survey extends SettingsFiles {
  readonly code: readonly CodeFile[];
  readonly exemptionFor: ExemptionFinder;
  readonly #scans = new Map<string, FileScan>();
  readonly #unparsed = new Map<string, Problem>();

  constructor(workspace: Workspace, files: readonly string[], exemptions?: readonly Exemption[]) {
    super(workspace, files);
    this.exemptionFor = exemptionFinder(exemptions);
    this.code = codeFiles(workspace, files);
  }

  /** Makes `scanOf` answer for the files. It parses only those for which `stored` has no scan. */
  async scan(files = this.code, stored?: (file: CodeFile) => FileScan | undefined): Promise<this> {
    const missing = files.filter((file) => {
      const scan = file.language && stored?.(file);
      if (scan) this.#scans.set(file.path, scan);
      return file.language && !scan;
    });
    const scans = await scanFiles(this.workspace, missing);
    missing.forEach(({ path }, index) => this.#scans.set(path, scans[index] as FileScan));
    return this;
  }

  scanOf(path: string): FileScan {
    const scan = this.#scans.get(path);
    if (!scan) throw new Error(`A check asked for ${path}, which its stage did not scan.`);
    if (scan.problem) this.#unparsed.set(path, scan.problem);
    return scan;
  }

  /** A file that packages share through links holds its debt once, under its real name. */
  isLinkToOtherCode({ path, isTest }: CodeFile): boolean {
    const target = this.workspace.linkTarget(path);
    return target !== undefined && this.code.some((file) => file.path === target && file.isTest === isTest);
  }

  /** Findings for the settings and the code that could not be read since the last call. */
  takeUnreadable(): { settings: Finding[]; code: Finding[] } {
    const settings = [...this.unreadable]
      // A broken manifest among the tests is sample data.
      .filter(([file]) => !isInTestFolder(file) && !this.#unparsed.has(file))
      .map(([file, error]) =>
        unreadableFinding(file, unreadableProblem(error, readIfValid(this.workspace, file, String) ?? '')),
      );
    const code = [...this.#unparsed].map(([file, problem]) => unreadableFinding(file, problem));
    this.unreadable.clear();
    this.#unparsed.clear();
    return { settings, code };
  }
}
