// What the hooks load only for a run that concerns our targets.
export { wantsBatchMode } from './batch-mode.ts';
export { inputVariables } from './input-variables.ts';
export { recordBuilds } from './record-builds.ts';
export { refuseReplacedInputs } from './replaced-inputs.ts';
export { reportRun } from './report-run.ts';
export { NxRunContext } from './run-context.ts';
