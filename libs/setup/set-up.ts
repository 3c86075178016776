import { RULES_FILE } from '../ratchet/baseline-store.ts';
import { readDecoded, encode, type Decoded } from '../repo/files/read.ts';
import type { Workspace } from '../core/workspace.ts';
import { writeAtomic } from '../repo/files/write.ts';
import { CONFIG_FILE } from '../repo/files/paths.ts';
import { detectSandbox } from '../runtime/sandbox/detect.ts';
import { setupChanges } from './changes.ts';
import { gateOffer } from './gate-offer.ts';
import { githubWorkflow } from './github-workflow.ts';
import { installNx } from './install-nx.ts';
import { installedVersion, outdatedNx } from './installed.ts';
import { NX_JSON } from './nx-json.ts';
import { documentsWithPackageReadmes } from './package-readmes.ts';
import { workflowNotes } from './workflow-notes.ts';

const WORKFLOW_FILE = '.github/workflows/verigraph.yml';

export interface Wishes {
  /** Also write `nx.json` and install Nx, where they are missing. */
  nx?: boolean;
  /** Also write a pull-request workflow. */
  ci?: 'github';
}

export interface Setup {
  /** The files that were made or changed. */
  written: string[];
  /** Those among them that were there before. */
  edited: string[];
  notes: string[];
  hasBaseline: boolean;
}

export function setUp(workspace: Workspace, { nx = false, ci }: Wishes): Setup {
  const read = (path: string): Decoded | undefined =>
    workspace.isFile(path) ? readDecoded(workspace.absolute(path), { name: path }) : undefined;
  const written: string[] = [];
  const edited: string[] = [];
  const write = (path: string, text: string): void => {
    if (workspace.isFile(path)) edited.push(path);
    writeAtomic(workspace.absolute(path), encode({ encoding: 'utf-8', ...read(path), text }));
    written.push(path);
  };

  const outdated = nx || workspace.isFile(NX_JSON) ? outdatedNx(workspace) : undefined;
  const isPackage = installedVersion(workspace, 'verigraph') !== undefined;
  const plugin = outdated ? 'never' : nx ? 'always' : 'with-nx';
  const schema = isPackage || workspace.isFile('package.json');
  const choices = { plugin, schema, documents: documentsWithPackageReadmes(workspace) } as const;
  for (const { path, text } of setupChanges((path) => read(path)?.text, choices)) write(path, text);
  const notes = nx ? installNx(workspace) : [];
  if (outdated) notes.push(`${outdated} Use \`verigraph verify\`, and run \`verigraph init\` again after upgrading.`);
  else if (workspace.isFile(NX_JSON) && !isPackage)
    notes.push('Nx loads the plugin from this repository: add verigraph to its dev dependencies.');
  if (written.includes(CONFIG_FILE) && !edited.includes(CONFIG_FILE)) notes.push(...sandboxNotes(workspace));
  notes.push(...gateOffer(workspace));

  if (ci) {
    const workflow = githubWorkflow(workspace);
    const existing = read(WORKFLOW_FILE)?.text;
    if (existing === undefined) write(WORKFLOW_FILE, workflow);
    else if (existing !== workflow) notes.push(`${WORKFLOW_FILE} is left as it is. Delete it to get a new one.`);
    if (existing === undefined || existing === workflow) notes.push(...workflowNotes(workspace));
  }
  return { written, edited, notes, hasBaseline: workspace.isFile(RULES_FILE) };
}

/** Running code unconfined is the user's decision, so `init` explains the choice and never writes a mode. */
function sandboxNotes({ env }: Workspace): string[] {
  const { unavailable } = detectSandbox(env);
  if (!unavailable || env.VERIGRAPH_SANDBOX) return [];
  return [
    `Examples and probe cards will not run on this machine, since ${unavailable.cause}. ${unavailable.remedy} Or, to run them with all your rights, set docex.sandbox and probe.cardSandbox to "auto" in ${CONFIG_FILE}.`,
  ];
}
