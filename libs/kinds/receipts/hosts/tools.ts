import { isOneOf } from '../one-of.ts';
import { DELEGATED, type EditStep, type Step, type Turn } from '../turn.ts';
import { listAt, textAt, valueAt } from './records.ts';

export interface ToolResult {
  output: string;
  exit?: number;
  failed?: boolean;
}

// The hosts name their tools alike, apart from letter case and underscores.
const SHELL = 'bash|powershell|shell|shellcommand|execcommand|localshell|runterminalcmd';
const EDIT = 'write|edit|multiedit|notebookedit|editnotebook|strreplace|searchreplace|editfile|delete|deletefile';
const LOOK = 'read|readfile|grep|glob|ls|list|listdir|semanticsearch|codebasesearch|webfetch|websearch|viewimage';
const BOOKKEEPING =
  /^(?:todo(?:write|read)|task(?:create|update|list|get)|updateplan|createplan|(?:enter|exit)planmode|askuserquestion|askquestion|question|requestuserinput|toolsearch|schedulewakeup)$/;

/** The steps that a call to a tool amounts to. A tool that is not known may have done anything. */
export function stepsOfTool(name: string, input: unknown, result: ToolResult | undefined): Step[] {
  const tool = name.toLowerCase().replaceAll('_', '');
  const field = (...keys: string[]): string => keys.map((key) => textAt(input, key)).find(Boolean) ?? '';
  const path = field('file_path', 'filePath', 'path', 'notebook_path', 'target_file');
  const failed = result?.failed;

  if (isOneOf(tool, SHELL)) {
    const command = field('command', 'cmd') || commandLine(listAt(input, 'command'));
    const patch = /^apply_patch\b/.test(command) ? editsOfPatch(command, result?.exit !== 0) : undefined;
    return (
      patch ??
      (command ? [{ kind: 'command', command, output: result?.output ?? '', exit: result?.exit }] : [DELEGATED])
    );
  }
  if (/^(?:apply)?patch$/.test(tool))
    return editsOfPatch(typeof input === 'string' ? input : field('patchText', 'patch', 'input'), failed);
  if (isOneOf(tool, EDIT) && path) {
    const edits = listAt(input, 'edits').length > 0 ? listAt(input, 'edits') : [input];
    return edits.map((edit) => {
      const text = (...keys: string[]): string | undefined =>
        keys.map((key) => valueAt(edit, key)).find((value) => typeof value === 'string');
      return {
        kind: 'edit',
        path,
        before: text('old_string', 'oldString'),
        after: text('new_string', 'newString', 'content', 'contents'),
        failed,
      };
    });
  }
  // Our own MCP tools. Taken for unknown ones, a call to be audited would silence the audit.
  if (tool.endsWith('verifylastturn')) return [];
  if (tool.endsWith('verigraphrunchecks'))
    return [{ kind: 'command', command: 'verigraph verify', output: result?.output ?? '' }];
  if (isOneOf(tool, LOOK))
    return failed ? [] : [{ kind: 'look', text: tool.startsWith('read') ? path : (result?.output ?? '') }];
  return BOOKKEEPING.test(tool) ? [] : [DELEGATED];
}

/** Adds steps to a turn. What the agent said before them was commentary, not its report. */
export function addSteps(turn: Turn, steps: readonly Step[]): void {
  if (steps.length === 0) return;
  for (const step of steps) turn.steps.push(step);
  turn.message = '';
}

export function addSpeech(turn: Turn, text: string, line: number | undefined): void {
  if (text.trim() === '') return;
  turn.message = turn.message ? `${turn.message}\n\n${text}` : text;
  turn.line = line;
}

function commandLine(words: readonly unknown[]): string {
  return /^-\w*c$/.test(String(words[1])) ? String(words[2]) : words.join(' ');
}

function editsOfPatch(patch: string, failed: boolean | undefined): EditStep[] {
  const edits: Required<EditStep>[] = [];
  for (const line of patch.split('\n')) {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/.exec(line)?.[1];
    const edit = edits.at(-1);
    if (path) edits.push({ kind: 'edit', path: path.trim(), before: '', after: '', failed: failed === true });
    else if (edit && line.startsWith('-')) edit.before += `${line.slice(1)}\n`;
    else if (edit && line.startsWith('+')) edit.after += `${line.slice(1)}\n`;
  }
  return edits;
}
