interface Place {
  file: string;
  line: number;
}

export interface Case extends Place {
  manual: boolean;
  /** Its position among the cases, from 0. */
  index: number;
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

/** An ID that is defined again counts once, and is manual if any of its definitions says so. */
export function addCase({ cases }: Specs, id: string, file: string, line: number, manual: boolean): void {
  const known = cases.get(id);
  if (known) known.manual ||= manual;
  else cases.set(id, { file, line, manual, index: cases.size });
}
