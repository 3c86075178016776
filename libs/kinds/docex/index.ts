import type { Finding } from '../../core/finding.ts';
import type { Kind } from '../../core/kind.ts';
import type { Workspace } from '../../core/workspace.ts';
import type { tryAdoption } from './adopt/adopt.ts';
import type { writeProposal } from './adopt/write-proposal.ts';
import { discoverDocuments, documentSettings, type Options } from './discover/checks.ts';
import type { ListedFence } from './document/list-fences.ts';
import { isMarkupEntry } from './document/markup.ts';
import type { StatedExample } from './document/stated-examples.ts';
import { MOST_DOCUMENT_BYTES, settingsSchema, type Settings } from './settings.ts';
import type { Details } from './verdict.ts';

export { checksFor, nothingRunsNotes } from './discover/checks.ts';
export { documentsOf as checkedDocuments, selectDocuments } from './discover/select-documents.ts';
export { isLabelViolation, UPDATED } from './verdict.ts';
export type { FenceStatus } from './verdict.ts';
export type { Details, ListedFence, Options, Settings };

const PER_FENCE_DEBT = ['unlabelled', 'syntax-error', 'type-error'];

export const docex: Kind<Settings, Options, Details> = {
  name: 'docex',
  settings: settingsSchema,
  ratchetedRules: PER_FENCE_DEBT,
  isCounted: (entry) => PER_FENCE_DEBT.includes(entry.rule) && !isMarkupEntry(entry),
  discover: discoverDocuments,
  run: async (check, context) => (await import('./check-document.ts')).checkDocument(check.options, context),
  previewDebt: async (check, workspace) =>
    (await import('./check-document.ts')).findingsWithoutRun(check.options, workspace),
};

/** The two steps of `docex adopt`. */
export async function loadAdoption(): Promise<{
  tryAdoption: typeof tryAdoption;
  writeProposal: typeof writeProposal;
}> {
  return { ...(await import('./adopt/adopt.ts')), ...(await import('./adopt/write-proposal.ts')) };
}

/** A document's fences with their labels, and the slips in its Markdown. It runs nothing. */
export async function fencesIn(
  workspace: Workspace,
  settings: Settings,
  file: string,
): Promise<{ fences: ListedFence[]; findings: Finding[] }> {
  const { listFences } = await import('./document/list-fences.ts');
  return listFences(workspace.readText(file, MOST_DOCUMENT_BYTES), documentSettings(settings)(file));
}

/** The fences that a document checks, with what it says of each. It runs nothing, so it also works on a commit. */
export async function examplesIn(workspace: Workspace, settings: Settings, file: string): Promise<StatedExample[]> {
  const { statedExamples } = await import('./document/stated-examples.ts');
  return statedExamples(workspace.readText(file, MOST_DOCUMENT_BYTES), documentSettings(settings)(file));
}
