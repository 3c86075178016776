import { VerigraphError } from '../../core/error.ts';

/** The record did not have audit-kit's shape. The command has an exit code of its own for this. */
export class SelfCheckFailure extends VerigraphError {}
