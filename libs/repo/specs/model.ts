export interface Place {
  file: string;
  line: number;
}

/** `test-cases` is Markdown that lists IDs such as UT-S01-01, as openlogos writes it. */
export type SpecFormat = 'test-cases' | 'spec-kit' | 'kiro' | 'openspec' | 'gherkin';

/** What an ID belongs to: one spec file, with the files that its format keeps beside it. */
export interface Feature {
  name: string;
  format: SpecFormat;
  file: string;
}

/** Something that a test must prove: a test case, a requirement, a criterion or a scenario. */
export interface Case extends Place {
  /** What tests call it: `UT-S01-01`, `FR-001`, `1.2`, `Property 3`, or a scenario's title. */
  id: string;
  feature: Feature;
  /** What the spec says about it, as Markdown. Empty when the ID says it all. */
  text: string;
  manual: boolean;
  /** Its position in `Specs.cases`. */
  index: number;
  /** The requirement or rule that holds a scenario. */
  group?: string;
  /** For a Gherkin outline, the title of each example. Every one of them must have a result. */
  examples?: string[];
  /** On the first case with an ID: the later ones, where other features use that ID too. */
  namesakes?: Case[];
}

export interface ChecklistItem extends Place {
  text: string;
  checked: boolean;
}

export interface Criterion extends Place {
  id: string;
  description: string;
  /** The IDs of the cases that cover it. */
  links: string[];
}

/** What the specs say, over all their files. Every format gives this same model. */
export interface Specs {
  /** The files that define cases, or could. Task lists and checklists are not among them. */
  files: string[];
  cases: Case[];
  /** The first case with each ID. `casesWithId` gives them all. */
  byId: Map<string, Case>;
  checklist: ChecklistItem[];
  criteria: Criterion[];
  /** Where each ID first appears in running text. */
  mentions: Map<string, Place>;
  /** Parts of a spec that look like requirements, and gave no case. */
  warnings: (Place & { message: string })[];
}

export function emptySpecs(): Specs {
  return { files: [], cases: [], byId: new Map(), checklist: [], criteria: [], mentions: new Map(), warnings: [] };
}

/** A case that is defined again counts once, and is manual if any of its definitions says so. */
export function addCase(specs: Specs, added: Omit<Case, 'index'>, isSame = isInSameSpec): void {
  const first = specs.byId.get(added.id);
  const known = first && casesWithId(specs, added.id).find((other) => isSame(other, added));
  if (known) return void (known.manual ||= added.manual);
  const { id, feature, text, manual, file, line, group, examples } = added;
  const defined = { id, feature, text, manual, file, line, group, examples, index: specs.cases.length };
  specs.cases.push(defined);
  if (first) (first.namesakes ??= []).push(defined);
  else specs.byId.set(id, defined);
}

export function casesWithId({ byId }: Specs, id: string): Case[] {
  const first = byId.get(id);
  return first ? [first, ...(first.namesakes ?? [])] : [];
}

/** The case's ID, with as much of its place as tells it from the other cases that have the same ID. */
export function uniqueName(specs: Specs, defined: Case): string {
  const namesakes = casesWithId(specs, defined.id);
  if (namesakes.length <= 1) return defined.id;
  const forms: ((it: Case) => string)[] = [
    ({ feature, id }) => `${feature.name}/${id}`,
    ({ feature, group, id }) => [feature.name, group, id].filter(Boolean).join('/'),
    ({ file, id }) => `${file}/${id}`,
  ];
  const form = forms.find((nameOf) => namesakes.every((it) => it === defined || nameOf(it) !== nameOf(defined)));
  return form ? form(defined) : `${defined.file}:${defined.line}/${defined.id}`;
}

function isInSameSpec(known: Case, added: Omit<Case, 'index'>): boolean {
  return known.feature.file === added.feature.file;
}
