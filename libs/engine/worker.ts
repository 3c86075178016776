import { workerData } from 'piscina';
import type { Result } from '../core/result.ts';
import { FolderWorkspace, type WorkspaceOptions } from '../repo/files/folder-workspace.ts';
import { executeCheck, type CheckTask } from './execute-check.ts';

export interface WorkerData extends WorkspaceOptions {
  root: string;
}

const { root, ...options } = workerData as WorkerData;
const workspace = new FolderWorkspace(root, options);

export default function runTask(task: CheckTask): Promise<Result> {
  return executeCheck(workspace, task);
}
