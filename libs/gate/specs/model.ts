export interface Place {
  file: string;
  line: number;
}

export interface Case extends Place {
  manual: boolean;
}

export interface ChecklistItem extends Place {
  text: string;
  checked: boolean;
}

export interface Criterion extends Place {
  id: string;
  description: string;
  links: string[];
}

/** What the test case specs say, over all their files. */
export interface Specs {
  files: string[];
  cases: Map<string, Case>;
  checklist: ChecklistItem[];
  criteria: Criterion[];
  /** Where each ID first appears in running text. */
  mentions: Map<string, Place>;
}

export function emptySpecs(files: string[]): Specs {
  return { files, cases: new Map(), checklist: [], criteria: [], mentions: new Map() };
}
