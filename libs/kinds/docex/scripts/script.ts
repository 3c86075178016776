import type { Example } from '../document/read-document.ts';
import type { Claims } from '../results/find-claims.ts';

/** An example in the form that its interpreter is given. */
export interface ExampleScript extends Partial<Claims> {
  example: Example;
  source: string;
  extension: string;
  /** It reports to our runner for its language, which must then be loaded with it. */
  needsRunner?: boolean;
  /** It runs in the one process that the document's other such examples of its language run in. */
  isShared?: boolean;
}
