// The package's entry: Nx finds a plugin by the package's name, so the hooks stand beside the API.
export * from '../../apps/api/index.ts';
export { postTasksExecution } from './after-run.ts';
export { preTasksExecution } from './before-run.ts';
export { createDependencies } from './create-dependencies.ts';
export { createNodes, createNodes as createNodesV2 } from './create-nodes.ts';

export const name = 'verigraph';
