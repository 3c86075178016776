import { entriesAt, stringsAt, valueAt } from '../../../core/mapping.ts';
import type { Workspace } from '../../../core/workspace.ts';
import { readIfValid } from '../../../repo/packages/read-manifest.ts';
import { readDocument } from '../../../repo/settings/document.ts';
import { commandsOfTask, type FinalCommand } from '../../../repo/tasks/follow.ts';
import type { Step, Task } from '../../../repo/tasks/task.ts';
import { allTasks } from '../../../repo/tasks/tasks.ts';
import type { Tool } from '../../../repo/tasks/tools.ts';
import { ignoresOwnStatus } from './check-options.ts';

/** One command that a task or a CI job finally runs. */
export interface Invocation {
  text: string;
  /** The arguments after the program. */
  args: string[];
  folder: string;
  file: string;
  line: number;
  /** Set for a command that is known to check something. */
  tool?: Tool;
  /** The step of the task through which it is reached. */
  step: Step;
  isIgnored: boolean;
  isConditional: boolean;
}

/** A task, a CI job, or all of CI, with what it runs. */
export interface Entry {
  /** For the middle of a sentence. */
  label: string;
  name: string;
  file: string;
  line: number;
  isCi: boolean;
  invocations: Invocation[];
}

const DOES_NOTHING = /^(?:|echo|printf|true|:|exit|cd|set|export|sleep|rm|mkdir|cat|ls|test|\[)$/;
const REWRITES_OR_WATCHES = /^(?:--write|--fix|--watch|-w|--version|--help)$/;
const NEVER = /(?:^|&& )(?:\$\{\{ *)?false\b|when: (?:manual|never)/;
const CHECKING_ACTIONS: [RegExp, string, Tool['kind'], Tool['language']][] = [
  [/golangci-lint/, 'golangci-lint', 'lint', 'go'],
  [/ruff/, 'ruff', 'lint', 'python'],
  [/clippy/, 'cargo clippy', 'lint', 'other'],
  [/pyright/, 'pyright', 'types', 'python'],
  [/eslint/, 'eslint', 'lint', 'js'],
];

/** Every task and CI job, by a key that is the same on both sides of a change. */
export function entriesOf(workspace: Workspace): Map<string, Entry> {
  const tasks = allTasks(workspace).filter((task) => task.runner !== 'ci' || runsForChanges(workspace, task.file));
  return new Map(
    tasks.map((task) => {
      const { runner, name, file, line, folder } = task;
      const isCi = runner === 'ci';
      const label = isCi ? `the CI job "${name}"` : `the task "${name}"`;
      return [
        `${runner} ${isCi ? file : folder} ${name}`,
        { label, name, file, line, isCi, invocations: invocationsOf(workspace, task) },
      ];
    }),
  );
}

function invocationsOf(workspace: Workspace, task: Task): Invocation[] {
  const steps = task.steps.length > 0 ? task.steps : [{ script: '', line: task.line }];
  return steps.flatMap((step, index) => {
    if (NEVER.test(step.condition ?? '')) return [];
    if (step.uses) return actionOf(step, task);
    const commands = commandsOfTask(workspace, { ...task, steps: [step], needs: index === 0 ? task.needs : [] });
    // Nothing runs after a bare `exit`, or after `true ||`.
    const isCutOff = ({ isConditional }: FinalCommand, at: number): boolean =>
      isConditional &&
      commands
        .slice(0, at)
        .some((it) => !it.isConditional && (it.program === 'exit' || (it.program === 'true' && it.then === '||')));
    return commands.flatMap((command, at) =>
      DOES_NOTHING.test(command.program) || isCutOff(command, at) ? [] : invocationOf(command, step, task),
    );
  });
}

function invocationOf(command: FinalCommand, step: Step, task: Task): Invocation {
  const { words, folder = task.folder, place = task, ignored, isConditional } = command;
  const tool = command.tool ?? ownTool(command);
  const isCheck = tool && tool.kind !== 'build' && !words.some((word) => REWRITES_OR_WATCHES.test(word));
  return {
    text: words.join(' '),
    args: words.slice(1),
    folder,
    file: place.file,
    line: place.line,
    ...(isCheck && { tool }),
    step,
    isIgnored: ignored !== undefined || ignoresOwnStatus(words),
    isConditional,
  };
}

/** verigraph's commands are checks too, and so are the Nx targets that stand for them. */
function ownTool({ program, words }: FinalCommand): Tool | undefined {
  const name = words
    .flatMap((word) => word.split(/[,=]/))
    .find((word) => /^(?:verify|review|guard|gate|docex|doctor)$/.test(word));
  if (!name || (program !== 'verigraph' && program !== 'nx')) return undefined;
  return {
    name: `verigraph ${name === 'guard' ? 'baseline guard' : name}`,
    kind: 'other',
    language: 'other',
    implies: [],
  };
}

function actionOf(step: Step, { file, folder }: Task): Invocation {
  const text = step.uses?.replace(/@.*/, '') ?? '';
  const [, name, kind, language] = CHECKING_ACTIONS.find(([pattern]) => pattern.test(text)) ?? [];
  return {
    text,
    args: [],
    folder,
    file,
    line: step.line,
    ...(name && kind && language && { tool: { name, kind, language, implies: [] } }),
    step,
    isIgnored: step.ignoresFailure === true,
    isConditional: step.condition !== undefined,
  };
}

/** A workflow that runs only by hand or on a schedule guards no change. */
function runsForChanges(workspace: Workspace, file: string): boolean {
  if (!file.startsWith('.github/workflows/')) return true;
  const triggers = valueAt(readIfValid(workspace, file, readDocument)?.data, 'on');
  const names = [...stringsAt(triggers), ...entriesAt(triggers).map(([name]) => name)];
  return names.some((name) => /^(?:pull_request(?:_target)?|push|merge_group|workflow_call)$/.test(name));
}
