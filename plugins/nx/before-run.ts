import type { PreTasksExecution } from '@nx/devkit';
import { randomUUID } from 'node:crypto';
import { Workspace } from '../../libs/workspace/workspace.ts';
import { BUILD, factsOf } from './facts.ts';
import { planOfGraph } from './plan.ts';
import { sceneOf } from './scene.ts';

/** When the facts were taken, in milliseconds. No input: the executor compares files' change times with it. */
export const STARTED_VARIABLE = 'VERIGRAPH_RUN_STARTED';

export const preTasksExecution: PreTasksExecution = async (options, { workspaceRoot }) => {
  // Nx passes on only what is assigned to `process.env` here.
  process.env[STARTED_VARIABLE] = String(Date.now());
  try {
    const workspace = new Workspace(workspaceRoot);
    const { checks } = await planOfGraph(workspace, options);
    const scene = await sceneOf(workspace, checks);
    const facts = new Map(checks.flatMap(factsOf).map((fact) => [fact.variable, fact]));
    await Promise.all(
      [...facts].map(async ([variable, fact]) => {
        const value = await fact.value(scene);
        // An outer Nx run may have left one behind.
        if (value !== undefined || variable in process.env) process.env[variable] = value ?? '';
      }),
    );
  } catch {
    // The host's tasks must still run. Ours miss the cache, and meet the cause themselves.
    await new Promise(setImmediate);
    process.env[BUILD.variable] = randomUUID();
  }
};
