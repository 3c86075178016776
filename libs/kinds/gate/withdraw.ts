import { parseJsonc } from '../../repo/settings/jsonc.ts';
import { CONFIG_FILE, leavesRoot, relativePath } from '../../repo/files/paths.ts';
import type { Workspace } from '../../core/workspace.ts';
import { withdrawPass } from './markers.ts';
import { LOGOS_REPORT, OWN_REPORT } from './plan.ts';
import { isPassingReport, unjudgedReport, writeReport } from './report.ts';

const CAUSE = 'The configuration is not valid, so the gate was not judged. `verigraph gate` names the mistake.';

/** Takes back the marker and the report of an earlier pass, when the configuration cannot say where they are. */
export function withdraw(workspace: Workspace): void {
  withdrawPass(workspace);
  const named = attempt(() => {
    const { gate } = parseJsonc(workspace.readText(CONFIG_FILE), CONFIG_FILE) as { gate: { report: string } };
    return relativePath(workspace.root, gate.report);
  });
  for (const path of named && !leavesRoot(named) ? [named] : [LOGOS_REPORT, OWN_REPORT]) {
    if (!isPassingReport(attempt(() => workspace.readText(path)) ?? '')) continue;
    writeReport(workspace, path, unjudgedReport([{ id: 'gate/config', level: 'error', message: CAUSE }]));
  }
}

function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
