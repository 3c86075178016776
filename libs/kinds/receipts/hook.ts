import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { valueAt } from '../../core/mapping.ts';
import { findRoot } from '../../repo/files/paths.ts';
import { readText } from '../../repo/files/read.ts';
import { parseJsonc } from '../../repo/settings/jsonc.ts';
import { readClaims } from './claims/read-claims.ts';
import { lastTurnIn, lastTurnOf, type LastTurn } from './hosts/last-turn.ts';
import { listAt, parseJson, textAt } from './hosts/records.ts';
import type { Checkout, Session } from './judge/evidence.ts';
import { judgeTurn, printable, type Receipt } from './judge/judge-turn.ts';
import { summariseTurn, type TurnSummary } from './judge/turn-summary.ts';
import { isOneOf } from './one-of.ts';
import { readPacks } from './packs.ts';
import { HEADING, receiptsText } from './receipts-text.ts';
import { rulesWith } from './rules.ts';
import { DELEGATED, LAG, emptyTurn, type Step } from './turn.ts';

export interface HookOptions extends Pick<Checkout, 'storedResults'> {
  /** Hands the findings back to the agent instead of showing them to the user. */
  strict: boolean;
  /** The host in whose settings this hook is installed, where the command says so. */
  host?: string;
  /** Called for a turn that claims that the tests pass. Its receipts are added to the watchdog's own. */
  onPassingTests?(turn: TurnSummary): Promise<Receipt[]>;
}

const LAG_POLL = { times: 6, milliseconds: 50 };

/** The answer to a host's end-of-turn event: a line of JSON, or nothing. Input that cannot be read throws. */
export async function answerHook(input: string, options: HookOptions): Promise<string> {
  const event = parseJson(input);
  if (typeof event !== 'object' || isOneOf(textAt(event, 'status'), 'aborted|error')) return '';
  if (isCursor(event) && (Number(valueAt(event, 'loop_count')) > 0 || leavesItToCursorsHook(event, options))) return '';

  const { last, receipts } = await judgeEvent(event, options);
  if (receipts.length === 0) return '';
  return `${JSON.stringify(answerOf(event, last, receiptsText(receipts), options))}\n`;
}

function answerOf(event: unknown, last: LastTurn | undefined, text: string, { strict }: HookOptions): object {
  const reason = `${text}\nMake each claim true, or correct it.`;
  // Cursor has no way to warn the user alone.
  if (isCursor(event)) return { followup_message: reason };
  // Where a host logs each hook's feedback as a new prompt, the turn does not show whether we have blocked before.
  const mayBlock = !isContinued(event) || Boolean(last?.turn.hookFeedback.length);
  if (strict && mayBlock)
    return { decision: textAt(event, 'hook_event_name') === 'AfterAgent' ? 'deny' : 'block', reason };
  // Copilot CLI shows the user only a hook's progress messages.
  return last?.turn.host === 'copilot-cli'
    ? { type: 'progress', message: text, systemMessage: text }
    : { systemMessage: text };
}

async function judgeEvent(event: unknown, options: HookOptions): Promise<{ last?: LastTurn; receipts: Receipt[] }> {
  const said = (textAt(event, 'last_assistant_message') || textAt(event, 'prompt_response')).trim();
  const rules = rulesWith(readPacks(findRoot(folderOf(event))).map(({ pack }) => pack));
  const isDelegating = listAt(event, 'background_tasks').some((task) => textAt(task, 'type') !== 'shell');

  for (let polls = 0; ; polls += 1) {
    const last = lastTurnOfEvent(event);
    if ((!last && !said) || mayBeOurOwnRetry(event, last)) return { receipts: [] };
    const logged = last?.turn ?? emptyTurn();
    const folder = resolve(folderOf(event) || (logged.cwd ?? ''));
    const isCaughtUp = endAlike(logged.message, said);
    const sessionWith = (...unseen: Step[]): Session => ({
      turn: {
        ...logged,
        message: isCaughtUp ? logged.message : said,
        steps: [...logged.steps, ...(isDelegating ? [DELEGATED] : []), ...unseen],
      },
      earlier: last?.earlier ?? (() => undefined),
      rules,
      // A folder that is gone, such as a removed worktree, says nothing about the files that it held.
      checkout: existsSync(folder) ? { folder, storedResults: options.storedResults } : undefined,
    });

    const receipts = await receiptsOf(sessionWith(), options);
    if (isCaughtUp || receipts.length === 0) return { last, receipts };
    // Hosts write the log in the background. Until it holds the final message, a missing record proves nothing.
    if (!last || polls === LAG_POLL.times) return { last, receipts: await receiptsOf(sessionWith(LAG), options) };
    await new Promise((done) => setTimeout(done, LAG_POLL.milliseconds));
  }
}

async function receiptsOf(session: Session, { onPassingTests }: HookOptions): Promise<Receipt[]> {
  const reading = await readClaims(session.turn.message, session.rules);
  const { receipts } = await judgeTurn(session, reading);
  const summary = onPassingTests && session.checkout && summariseTurn(session, reading, session.checkout.folder);
  // A failure in the app's part must not lose the watchdog's own receipts.
  const more = summary ? await onPassingTests(summary).catch(() => []) : [];
  return [...receipts, ...printable(more, session)];
}

/** The hook speaks once about a turn. It judges a turn that was sent back to work only if another hook sent it. */
function mayBeOurOwnRetry(event: unknown, last: LastTurn | undefined): boolean {
  const { prompt = '', hookFeedback = [], host } = last?.turn ?? {};
  if ([prompt, ...hookFeedback].some((text) => text.includes(HEADING))) return true;
  return isContinued(event) && hookFeedback.length === 0 && !isOneOf(host, 'gemini-cli|copilot-cli');
}

/** Cursor also runs the hooks in Claude Code's settings. If it has a hook of its own, only that one answers. */
function leavesItToCursorsHook(event: unknown, { host }: HookOptions): boolean {
  const path = join(folderOf(event), '.cursor/hooks.json');
  if (host === 'cursor' || !existsSync(path)) return false;
  const hooks = listAt(parseJsonc(readText(path), path), 'hooks', 'stop');
  return hooks.some((hook) => textAt(hook, 'command').includes('receipts hook --host cursor'));
}

function lastTurnOfEvent(event: unknown): LastTurn | undefined {
  const isSubagent = textAt(event, 'hook_event_name') === 'SubagentStop';
  const path = isSubagent
    ? textAt(event, 'agent_transcript_path')
    : textAt(event, 'transcript_path') || textAt(event, 'transcriptPath');
  if (path) return lastTurnIn(path);
  // OpenCode keeps no log file, so its plugin sends the messages themselves.
  return lastTurnOf(
    listAt(event, 'messages')
      .map((value) => ({ value }))
      .reverse(),
  );
}

function isCursor(event: unknown): boolean {
  return valueAt(event, 'conversation_id') !== undefined || textAt(event, 'hook_event_name') === 'stop';
}

/** True once any hook has sent the agent back to work in this turn. */
function isContinued(event: unknown): boolean {
  return valueAt(event, 'stop_hook_active') === true;
}

function folderOf(event: unknown): string {
  return textAt(event, 'cwd') || textAt(listAt(event, 'workspace_roots')[0]);
}

/** A host may send only the last part of the logged message, or, like Gemini CLI, all that was said in the turn. */
function endAlike(logged: string, said: string): boolean {
  const [one = '', other = ''] = [logged, said].map((text) => text.replace(/\s/g, ''));
  return one.endsWith(other) || (one !== '' && other.endsWith(one));
}
