import { valueAt } from '../../../core/mapping.ts';
import { isOneOf } from '../one-of.ts';
import { DELEGATED, type EditStep, type LoggedTurn, type Step, type Turn } from '../turn.ts';
import { listAt, textAt } from './records.ts';

export interface ToolResult {
  output: string;
  exit?: number;
  failed?: boolean;
}

export interface ToolCall {
  name: string;
  input: unknown;
  /** Absent when the log holds no answer to the call. */
  result?: ToolResult;
}

// These are the hosts' names for their tools, in lower case and without underscores.
const SHELL = 'bash|powershell|shell|shellcommand|runshellcommand|execcommand|localshell|runterminalcmd';
const EDIT =
  'write|writefile|create|edit|editfile|multiedit|notebookedit|editnotebook|replace|strreplace|searchreplace|' +
  'delete|deletefile';
const OPEN_FILE = 'read|readfile|view';
const SEARCH =
  'grep|rg|grepsearch|searchfilecontent|glob|ls|list|listdir|listdirectory|readmanyfiles|semanticsearch|' +
  'codebasesearch|codesearch|lsp|webfetch|websearch|googlewebsearch|webrun|viewimage|listmcpresources|' +
  'readmcpresource';
/** These neither run a command nor change a file. */
const BOOKKEEPING =
  'todowrite|todoread|writetodos|updatetodo|taskcreate|taskupdate|tasklist|taskget|taskstop|killshell|killbash|' +
  'stopbash|updateplan|createplan|enterplanmode|exitplanmode|askuserquestion|askquestion|askuser|question|' +
  'requestuserinput|toolsearch|schedulewakeup|pushnotification|croncreate|crondelete|cronlist|teamcreate|teamdelete|' +
  'closeagent|listagents|reportintent|updatetopic|savememory|activateskill|structuredoutput';
/** These start other work, or bring back its result. */
const DELEGATION =
  'agent|task|invokeagent|spawnagent|waitagent|sendinput|taskoutput|bashoutput|readbash|writestdin|' +
  'monitor|skill|workflow';
const MENTIONS_A_CHECK = /test|lint|build|check|diagnos|\b(?:vet|clippy|ruff|tsc|mypy|make)\b/i;
const READ_ONLY_AGENT = /^(?:explore|plan)$/i;
/** An MCP tool that only reads has one of these verbs at the start or the end of its own name. */
const READ_ONLY_MCP_TOOL =
  /^mcp_.*(?:__(?:get|list|search|read|find|fetch|query|resolve|view)(?:(?!__).)*|_(?:read|search))$/i;

/** Adds a tool's call to the turn. A tool that is not known may have done anything. */
export function addToolCall(turn: LoggedTurn, call: ToolCall): Step[] {
  const known = stepsOf(call);
  const steps = known ?? stepsOfUnknownTool(call);
  turn.toolCalls.push({ name: call.name, isUnderstood: known !== undefined });
  if (call.name.endsWith('verify_last_turn') && !call.result) turn.pendingDrafts.push(textAt(call.input, 'message'));
  addSteps(turn, steps);
  return steps;
}

/** What the agent said before a step was commentary, so a step clears the turn's message. */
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

/** The text of a command that was logged as words, such as `['bash', '-lc', 'npm test']`. */
export function commandLine(words: readonly unknown[]): string {
  return /^-\w*c$/.test(String(words[1])) ? String(words[2]) : words.join(' ');
}

/** Reads Codex's patch format, or the body of a unified diff under such a heading. */
export function editsOfPatch(patch: string, failed: boolean | undefined): EditStep[] {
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

/** Undefined for a tool, or a shape of input, that is not known. */
function stepsOf({ name, input, result }: ToolCall): Step[] | undefined {
  const tool = name.toLowerCase().replaceAll('_', '');
  const path = firstText(input, 'file_path', 'filePath', 'path', 'notebook_path', 'target_file');
  const { output = '', exit, failed } = result ?? {};

  if (isOneOf(tool, SHELL)) {
    const command = firstText(input, 'command', 'cmd') || commandLine(listAt(input, 'command'));
    if (/^apply_patch\b/.test(command)) return editsOfPatch(command, exit !== 0);
    return command ? [{ kind: 'command', command, output, exit }] : undefined;
  }
  if (isOneOf(tool, 'patch|applypatch'))
    return editsOfPatch(firstText(input, 'patchText', 'patch', 'input') ?? textAt(input), failed);
  if (isOneOf(tool, EDIT) && path) {
    const edits = listAt(input, 'edits');
    return (edits.length > 0 ? edits : [input]).map((edit) => ({
      kind: 'edit',
      path,
      before: firstText(edit, 'old_string', 'oldString', 'old_str'),
      after: firstText(edit, 'new_string', 'newString', 'new_str', 'content', 'contents', 'file_text'),
      failed,
    }));
  }
  // If our own MCP tools counted as unknown, asking for an audit would silence it.
  if (tool.endsWith('verifylastturn') || tool.endsWith('verigraphreview')) return [];
  if (tool.endsWith('verigraphrunchecks')) return [{ kind: 'command', command: 'verigraph verify', output }];
  // An editor's diagnostics are a lint and a type check that no command shows.
  if (/(?:readlints|diagnostics)$/.test(tool)) return [DELEGATED];
  if (isOneOf(tool, OPEN_FILE)) return failed ? [] : [{ kind: 'read', path, output }];
  if (
    isOneOf(tool, SEARCH) ||
    READ_ONLY_MCP_TOOL.test(name) ||
    /web_?(?:search|fetch)|docs$/.test(name) ||
    READ_ONLY_AGENT.test(textAt(input, 'subagent_type'))
  )
    return failed ? [] : [{ kind: 'read', output }];
  if (isOneOf(tool, BOOKKEEPING) || (tool === 'skill' && /^(?:Launching skill|<skill_content)/.test(output))) return [];
  // A message to another agent is answered later.
  if (tool === 'sendmessage') return [{ ...DELEGATED, report: '' }];
  return isOneOf(tool, DELEGATION) ? [{ ...DELEGATED, report: result?.output }] : undefined;
}

function stepsOfUnknownTool(call: ToolCall): Step[] {
  // A tool that is named for a check may have run it, whatever it answers. So may a script that names one.
  const report = MENTIONS_A_CHECK.test(`${call.name} ${textAt(call.input, 'script')}`) ? undefined : withoutEcho(call);
  return [...commandsGivenTo(call), { ...DELEGATED, report }];
}

/** A tool that stores the agent's own report, as a notebook does, may repeat it in its answer. */
function withoutEcho({ input, result }: ToolCall): string | undefined {
  const given = Object.values(input ?? {}).filter(
    (value): value is string => typeof value === 'string' && value.includes(' '),
  );
  return result && given.reduce((rest, text) => rest.replace(text, ''), result.output);
}

/** An unknown tool, such as an MCP server's, that is given a shell command most likely runs it. */
function commandsGivenTo({ input, result }: ToolCall): Step[] {
  const commands = [input, ...listAt(input, 'commands')].flatMap(
    (part) => firstText(part, 'command', 'cmd', ...(/sh/.test(textAt(part, 'language')) ? ['code'] : [])) ?? [],
  );
  return commands.length > 0 ? [{ kind: 'command', command: commands.join('\n'), output: result?.output ?? '' }] : [];
}

function firstText(value: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => valueAt(value, key)).find((found) => typeof found === 'string');
}
