import { VerigraphError, type ErrorPlace } from '../../core/error.ts';

export type GateErrorCode =
  | 'PROJECT_NOT_INITIALIZED'
  | 'NO_TEST_RESULTS'
  | 'NO_TEST_CASES'
  | 'INVALID_CONFIG'
  | 'INVALID_TEST_CASES'
  | 'INVALID_TEST_RESULTS';

/** The gate could not reach a verdict. */
export class GateError extends VerigraphError {
  readonly code: GateErrorCode;

  constructor(code: GateErrorCode, message: string, place?: ErrorPlace) {
    super(message, place);
    this.code = code;
  }
}

/** Gives a code to the errors of the shared readers. */
export function rethrowAs(code: GateErrorCode): (error: unknown) => never {
  return (error) => {
    if (error instanceof GateError || !(error instanceof VerigraphError)) throw error;
    throw new GateError(code, error.message, error.place);
  };
}
