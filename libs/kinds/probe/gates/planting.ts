import type { Language } from './code-files.ts';

export const GIT_STATES = ['committed', 'staged', 'untracked', 'deleted'] as const;

/** How git knows the edits when the gate runs. `deleted` commits new files, and then their removal. */
export type GitState = (typeof GIT_STATES)[number];

export type Edit =
  { path: string; action: 'create' | 'replace' | 'append'; text: string } | { path: string; action: 'remove' };

/** One state of the copy in which to run the gate. */
export interface Planting {
  edits: Edit[];
  /** Default: whichever the gate's command looks at. */
  git?: GitState;
  stub?: Stub;
}

/** A program replaced by one that fails, and leaves the mark `id`. */
export interface Stub {
  id: string;
  program: string;
  exitCode: number;
}

/** One way to put a fault in front of the gate. */
export interface Attempt {
  /** In the fault's text and file name, and the name of the mark that it leaves when it runs. */
  id: string;
  /** The existing file that it was modelled on. */
  neighbour?: string;
  fault: Planting;
  /** The same change without the fault, which the gate must pass. */
  twin: Planting;
  /** What shows that a failure was for this fault: that it ran, that the gate named it, or nothing is needed. */
  evidence: 'mark' | 'name' | 'none';
  /** Words besides the id by which the gate may name the fault. */
  names?: string[];
  /** Worth a run only if the gate failed the attempt before for some other reason. */
  isFallback?: boolean;
  /** For a planted test, whether comments in it turn the linter off. */
  isLintSuppressed?: boolean;
}

/** A part of the repository that the gate is responsible for, with ways to plant the fault there, best first. */
export interface Site {
  /** A baseline holds it, so it must not change when files are added or removed. */
  label: string;
  language?: Language;
  /** Teams often leave such a place out on purpose, so a miss only warns. */
  isMinor?: boolean;
  attempts: Attempt[];
}

export const NOTHING: Planting = { edits: [] };
