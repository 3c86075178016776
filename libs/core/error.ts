import type { Finding } from './finding.ts';

export const COULD_NOT_RUN = 'could-not-run';

export interface ErrorPlace {
  file?: string;
  line?: number;
  advice?: string;
}

/** A problem that the user can fix, shown without a stack trace. */
export class VerigraphError extends Error {
  override readonly name = 'VerigraphError';
  readonly place: ErrorPlace;

  constructor(message: string, place: ErrorPlace = {}) {
    super(message);
    this.place = place;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** A system error's code, such as EACCES, which unlike its message holds no path. Otherwise the message. */
export function briefCauseOf(error: unknown): string {
  return errorCodeOf(error) ?? messageOf(error);
}

export function couldNotRunFinding(error: unknown): Finding {
  const place = error instanceof VerigraphError ? error.place : {};
  return { rule: COULD_NOT_RUN, level: 'error', message: messageOf(error), ...place };
}
