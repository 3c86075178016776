export type Runner = 'package' | 'composer' | 'deno' | 'make' | 'just' | 'task' | 'nx' | 'tox' | 'poe' | 'mise' | 'ci';

/** Something that is run by name: a package script, a Makefile or Nx target, a recipe or a CI job. */
export interface Task {
  runner: Runner;
  name: string;
  aliases?: string[];
  file: string;
  line: number;
  /** The folder in which its steps start. */
  folder: string;
  /** The tasks of the same runner and folder that run with it. */
  needs: string[];
  steps: Step[];
  /** It is run when its runner is given no name. */
  isDefault?: boolean;
}

/** One shell script of a task. A step that fails ends its task. */
export interface Step {
  script: string;
  line: number;
  /** A CI step's name. */
  name?: string;
  /** For a CI step that runs an action, the action. Its script is empty. */
  uses?: string;
  /** The runner goes on when it fails: a leading `-`, `continue-on-error` and the like. */
  ignoresFailure?: boolean;
  /** The condition under which it runs, as written. */
  condition?: string;
  /** Where it runs, if not in its task's folder. */
  folder?: string;
  /** The options that its shell starts with. */
  flags?: string[];
  /** It gets the arguments that follow the task's name. */
  takesArguments?: boolean;
}

/** A Makefile or a justfile. */
export interface RecipeFile {
  tasks: Task[];
  /** Each assignment to a variable, as written. */
  variables: { name: string; value: string; line: number }[];
}

/** Turns the `{{ … }}` of GitHub, just, Task and others into a shell variable, whose value is unknown too. */
export function withoutTemplates(script: string): string {
  return script.replace(/\$?\{\{[^{}\n]{0,200}\}\}/g, '${template}');
}

/** A file's lines with their numbers. A line that ends in a backslash is joined to the next. */
export function joinedLines(text: string): { text: string; line: number }[] {
  let next = 1;
  return text.split(/(?<!\\)\n/).map((joined) => {
    const line = next;
    next += joined.split('\n').length;
    return { text: joined.replace(/\\\n[ \t]*/g, ' '), line };
  });
}

/** A recipe's line as a step. Both make and just read a leading `-` as "go on if it fails". */
export function recipeStep(text: string, line: number): Step {
  const [prefix = ''] = /^[\s@+-]*/.exec(text) ?? [];
  return { script: text.slice(prefix.length), line, ignoresFailure: prefix.includes('-') };
}

export function wordsIn(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}
