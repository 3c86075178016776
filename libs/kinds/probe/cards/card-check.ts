import { posix } from 'node:path';
import type { Check, Inputs } from '../../../core/check.ts';
import { VerigraphError } from '../../../core/error.ts';
import { SANDBOX_VARIABLES } from '../../../runtime/sandbox/mode.ts';
import { leavesRoot } from '../../../repo/files/paths.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { inputPatterns, namedFiles } from './card-inputs.ts';
import type { Card } from './card-schema.ts';
import type { CardOptions } from './card-options.ts';
import { readCard } from './read-card.ts';

export function cardCheck(workspace: Workspace, options: CardOptions): Check<CardOptions> {
  const path = posix.join(options.folder, options.file);
  const check = { id: `probe:${path}`, kind: 'probe', description: `Run the probe card ${path}`, options, file: path };
  const card = runnableCard(workspace, options);
  if (!card) return { ...check, inputs: { files: [path] } };

  const folders = { root: workspace.root, toys: workspace.absolute(options.toys) };
  const inputs: Inputs = {
    files: [path, ...namedFiles(card, folders).filter((file) => !leavesRoot(file))],
    ...(card.inputs.length > 0 && { diskGlobs: inputPatterns(card, folders) }),
    env: SANDBOX_VARIABLES,
    sandbox: options.sandbox,
    tools: [...new Set([...card.deps, 'node', 'bwrap'])],
  };
  // Each trial has a time limit of its own.
  return { ...check, inputs, timeoutSeconds: 0 };
}

function runnableCard(workspace: Workspace, { folder, file }: CardOptions): Card | undefined {
  try {
    const read = readCard(workspace.absolute(folder), file, folder);
    return read.format === 'verigraph' ? read.card : undefined;
  } catch (error) {
    // One bad card must not stop the others. Its own check reads it again, and says what is wrong.
    if (error instanceof VerigraphError) return undefined;
    throw error;
  }
}
