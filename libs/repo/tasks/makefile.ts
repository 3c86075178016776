import { posix } from 'node:path';
import { memoised } from '../../core/collections.ts';
import { readIfValid, type FileReader } from '../packages/read-manifest.ts';
import { joinedLines, recipeStep, wordsIn, type RecipeFile, type Step, type Task } from './task.ts';

/** In the order in which make looks for them. */
export const MAKEFILE_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

// A target may stand before a variable that holds for it alone.
const ASSIGNMENT = /^(?:[\w.%/-]+: +)?(?:export |override )?([\w.-]+)[ \t]*(:{1,3}|[?+!])?=(.*)/;
const RULE = /^([^:#=]+)::?([^;#]*)(?:;(.*))?/;
const MOST_INCLUDES = 50;
/** Variables that repeat each other can grow without bound, so one line's expansion stops after this many. */
const MOST_EXPANSIONS = 200;

/**
 * Reads a Makefile without running anything. Both branches of a conditional are kept, each step with its condition.
 * With a workspace, the files that it includes are read too.
 */
export function readMakefile(text: string, file: string, workspace?: FileReader): RecipeFile {
  const reader = new MakefileReader(posix.dirname(file), workspace);
  reader.read(text, file);
  return reader.finish();
}

class MakefileReader {
  readonly #folder: string;
  readonly #workspace: FileReader | undefined;
  readonly #tasks = new Map<string, Task>();
  readonly #assignments: RecipeFile['variables'] = [];
  readonly #values = new Map(Object.entries({ MAKE: 'make', CC: 'cc', CXX: 'c++', RM: 'rm -f', CURDIR: '.' }));
  readonly #included = new Set<string>();

  constructor(folder: string, workspace?: FileReader) {
    this.#folder = folder;
    this.#workspace = workspace;
  }

  read(source: string, file: string): void {
    const conditions: string[] = [];
    let rule: Task[] = [];
    let definition: { name: string; lines: string[] } | undefined;
    const addStep = (text: string, line: number): void => {
      for (const task of rule) task.steps.push({ script: text, line, condition: conditions.join(', ') || undefined });
    };
    for (const { text, line } of joinedLines(source)) {
      const content = text.trim();
      const [keyword = '', ...operands] = wordsIn(content);
      const assignment = ASSIGNMENT.exec(content);
      if (definition) {
        if (keyword === 'endef') this.#values.set(definition.name, definition.lines.join('\n'));
        definition.lines.push(content);
        if (keyword === 'endef') definition = undefined;
      } else if (text.startsWith('\t') && rule.length > 0) addStep(content, line);
      else if (/^ifn?(?:eq|def)\b/.test(keyword)) conditions.push(content);
      else if (keyword === 'else') conditions.push(`not ${conditions.pop()}`);
      else if (keyword === 'endif') conditions.pop();
      else if (keyword === 'define') definition = { name: operands[0] ?? '', lines: [] };
      else if (assignment) {
        this.#assign(assignment, line, conditions.length > 0);
        rule = [];
      } else if (/^[s-]?include$/.test(keyword)) this.#include(operands.join(' '));
      else {
        const [, names, needs = '', inline] = RULE.exec(this.#expandBeforeRecipe(content)) ?? [];
        if (names === undefined) continue;
        rule = wordsIn(names).map((name) => this.#task(name, file, line));
        for (const task of rule) task.needs.push(...wordsIn(needs).filter((name) => !/^\||\$/.test(name)));
        if (inline) addStep(inline, line);
      }
    }
  }

  finish(): RecipeFile {
    const ignored = this.#tasks.get('.IGNORE')?.needs;
    const flags = wordsIn(this.#expand(this.#values.get('.SHELLFLAGS') ?? ''));
    flags.push(...wordsIn(this.#values.get('SHELL') ?? '').slice(1));
    const tasks = [...this.#tasks.values()].filter(({ name }) => !/^\.[A-Z_]+$/.test(name));
    const goal = this.#values.get('.DEFAULT_GOAL') ?? tasks.find(({ name }) => !/^\.|%/.test(name))?.name;
    for (const task of tasks) {
      const steps = task.steps.flatMap((step) => this.#expandStep(step, task.name));
      const [first] = steps;
      const script = steps.map((step) => step.script).join('\n');
      task.steps = first && this.#tasks.has('.ONESHELL') ? [{ ...first, script }] : steps;
      for (const step of task.steps) {
        step.flags = flags;
        step.ignoresFailure ||= ignored !== undefined && (ignored.length === 0 || ignored.includes(task.name));
      }
      task.isDefault = task.name === goal;
    }
    return { tasks, variables: this.#assignments };
  }

  #task(name: string, file: string, line: number): Task {
    const folder = this.#folder;
    return memoised(this.#tasks, name, (): Task => ({
      runner: 'make',
      name,
      file,
      line,
      folder,
      needs: [],
      steps: [],
    }));
  }

  #assign([, name = '', operator, text = '']: RegExpExecArray, line: number, isConditional: boolean): void {
    const value = text.replace(/(?<!\\)#.*/, '').trim();
    const earlier = this.#values.get(name);
    this.#assignments.push({ name, value, line });
    if (operator === '+') this.#values.set(name, `${earlier ?? ''} ${value}`.trim());
    // Which branch of a conditional applies is unknown, so the first value stands.
    else if (earlier !== undefined && (operator === '?' || isConditional)) return;
    else if (operator === '!') this.#values.set(name, `$(shell ${value})`);
    else this.#values.set(name, earlier === undefined ? value : value.replace(`$(${name})`, () => earlier));
  }

  #include(names: string): void {
    for (const path of wordsIn(this.#expand(names)).map((name) => posix.join(this.#folder, name))) {
      if (!this.#workspace || this.#included.has(path) || this.#included.size >= MOST_INCLUDES) continue;
      this.#included.add(path);
      readIfValid(this.#workspace, path, (text) => this.read(text, path));
    }
  }

  /** A recipe is expanded only once the whole file is read, because its variables may be set below it. */
  #expandBeforeRecipe(rule: string): string {
    return rule.replace(/^[^;#]*/, (head) => this.#expand(head, undefined, false));
  }

  #expandStep({ script, line, condition }: Step, target: string): Step[] {
    return this.#expand(script, target)
      .split('\n')
      .map((text) => ({ ...recipeStep(text, line), condition }))
      .filter((step) => step.script !== '');
  }

  /** Replaces make's variables with their values. One whose value is unknown becomes a shell variable. */
  #expand(text: string, target?: string, keepsShell = true, budget = { left: MOST_EXPANSIONS }): string {
    let result = '';
    let at = 0;
    for (let dollar = text.indexOf('$'); dollar !== -1; dollar = text.indexOf('$', at)) {
      const end = endOfReference(text, dollar);
      const name = end > dollar + 2 ? text.slice(dollar + 2, end - 1) : text.charAt(dollar + 1);
      const inner = (value: string): string =>
        (budget.left -= 1) < 0 ? '${unknown}' : this.#expand(value, target, keepsShell, budget);
      const value = name === '@' ? target : this.#values.get(/^call +([\w.-]+)/.exec(name)?.[1] ?? name);
      result += text.slice(at, dollar);
      at = end;
      // These only print a message.
      if (/^(?:info|warning) /.test(name)) continue;
      if (name === '$') result += '$';
      else if (value !== undefined) result += inner(value);
      else if (keepsShell && name.startsWith('shell ')) result += `$(${inner(name.slice('shell '.length))})`;
      else result += /^\w+$/.test(name) ? `\${${name}}` : '${unknown}';
    }
    return result + text.slice(at);
  }
}

/** The offset after `$x`, `$(…)` or `${…}`. */
function endOfReference(text: string, dollar: number): number {
  const open = text[dollar + 1];
  if (open !== '(' && open !== '{') return dollar + 2;
  const close = open === '(' ? ')' : '}';
  for (let at = dollar + 1, depth = 0; at < text.length; at += 1) {
    depth += Number(text[at] === open) - Number(text[at] === close);
    if (depth === 0) return at + 1;
  }
  return text.length + 1;
}
