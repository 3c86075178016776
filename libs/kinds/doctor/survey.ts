import type { VerigraphError } from '../../core/error.ts';
import type { Finding } from '../../core/finding.ts';
import type { Workspace } from '../../core/workspace.ts';
import { Lines } from '../../repo/code/lines.ts';
import { nameOf } from '../../repo/files/matcher.ts';
import { SettingsFiles } from '../../repo/settings/settings-files.ts';
import { codeFiles, type CodeFile } from './code/code-files.ts';
import { governing } from './code/signal.ts';
import { exemptionFinder, type ExemptionFinder } from './exemptions.ts';
import { finding } from './rules.ts';
import type { Exemption } from './settings.ts';

export type { Reader } from '../../repo/settings/settings-files.ts';

export class Survey extends SettingsFiles {
  readonly code: readonly CodeFile[];
  readonly exemptionFor: ExemptionFinder;
  readonly #findings = new Map<VerigraphError, Finding>();

  constructor(workspace: Workspace, files: readonly string[], exemptions?: readonly Exemption[]) {
    super(workspace, files);
    this.exemptionFor = exemptionFinder(exemptions);
    this.code = codeFiles(this.paths.map((path) => ({ path, name: nameOf(path) })));
  }

  takeUnreadable(): Finding[] {
    const problems = [...this.unreadable].map(([file, error]) => {
      const { line, advice } = error.place;
      const code = line === undefined || advice ? '' : new Lines(this.workspace.readText(file)).textOf(line);
      const content = governing(error.message.replace(/\d+/g, 'N'), code);
      const problem = finding('unreadable-file', `Not examined. ${error.message}`, { file, line }, { content });
      if (!this.#findings.has(error))
        this.#findings.set(error, advice ? { ...problem, advice: `${advice} ${problem.advice}` } : problem);
      return this.#findings.get(error) as Finding;
    });
    this.unreadable.clear();
    return problems;
  }
}
