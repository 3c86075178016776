import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { plural } from '../../core/plural.ts';
import { recordsBackwards } from './hosts/log-file.ts';
import { listAt, parseJson, textAt, valueAt, type LogRecord } from './hosts/records.ts';
import type { Present } from './judge/evidence.ts';
import { judgeTurn, type Receipt } from './judge/judge-turn.ts';
import { lastTurnOf } from './last-turn.ts';
import { isOneOf } from './one-of.ts';
import { configuredRules } from './packs.ts';
import { DELEGATED, LAG, type Turn } from './turn.ts';

export interface HookOptions extends Pick<Present, 'storedResults'> {
  /** Hands the findings back to the agent instead of showing them to the user. */
  strict: boolean;
}

const HEADING = 'verigraph receipts:';
const MOST_SHOWN = 8;
const LAG_POLL = { times: 6, milliseconds: 50 };

/** The answer to a host's end-of-turn event: a line of JSON, or nothing. Input that cannot be read throws. */
export async function answerHook(input: string, { strict, storedResults }: HookOptions): Promise<string> {
  const event = parseJson(input);
  const isCursor = valueAt(event, 'conversation_id') !== undefined || textAt(event, 'hook_event_name') === 'stop';
  const isRepeat = valueAt(event, 'stop_hook_active') === true || Number(valueAt(event, 'loop_count')) > 0;
  if (typeof event !== 'object' || isRepeat || isOneOf(textAt(event, 'status'), 'aborted|error')) return '';

  const receipts = await receiptsOf(event, storedResults);
  if (receipts.length === 0) return '';
  const text = receiptsText(receipts);
  const reason = `${text}\nMake each claim true, or correct it.`;
  // Cursor has no way to warn the user alone.
  const answer = isCursor
    ? { followup_message: reason }
    : strict
      ? { decision: 'block', reason }
      : { systemMessage: text };
  return `${JSON.stringify(answer)}\n`;
}

export function receiptsText(receipts: readonly Receipt[]): string {
  const lines = receipts
    .slice(0, MOST_SHOWN)
    .flatMap(({ message, claim, evidence }) => [
      `  ✗ ${message}`,
      ...[`claim: ${claim}`, ...evidence].map((line) => `      • ${line}`),
    ]);
  const more = receipts.length > MOST_SHOWN ? [`  … and ${receipts.length - MOST_SHOWN} more`] : [];
  return [`${HEADING} the facts contradict ${plural(receipts.length, 'claim')}`, ...lines, ...more].join('\n');
}

async function receiptsOf(event: unknown, storedResults: HookOptions['storedResults']): Promise<Receipt[]> {
  const said = textAt(event, 'last_assistant_message').trim();
  const given = textAt(event, 'cwd') || textAt(listAt(event, 'workspace_roots')[0]);
  const rules = await configuredRules(resolve(given));

  for (let polls = 0; ; polls += 1) {
    const last = lastTurnOf(recordsOf(event));
    if (!last && !said) return [];
    const logged: Turn = last?.turn ?? { prompt: '', steps: [], message: '' };
    // Whatever the host says about loops, our own words coming back as a prompt end it.
    if (logged.prompt.includes(HEADING)) return [];
    const folder = resolve(given || (logged.cwd ?? ''));
    const background = listAt(event, 'background_tasks').some((task) => textAt(task, 'type') !== 'shell')
      ? [DELEGATED]
      : [];
    const isCaughtUp = squeezed(logged.message).endsWith(squeezed(said));
    const judge = async (...unseen: Turn['steps']): Promise<Receipt[]> => {
      const turn = {
        ...logged,
        message: isCaughtUp ? logged.message : said,
        steps: [...logged.steps, ...background, ...unseen],
      };
      return (
        await judgeTurn({
          turn,
          earlier: last?.earlier ?? (() => undefined),
          rules,
          // A folder that is gone, such as a removed worktree, says nothing about the files that it held.
          present: existsSync(folder) ? { folder, storedResults } : undefined,
        })
      ).receipts;
    };

    const receipts = await judge();
    if (isCaughtUp || receipts.length === 0) return receipts;
    // Hosts write the log in the background. Until it holds the final message, a missing record proves nothing.
    if (!last || polls === LAG_POLL.times) return judge(LAG);
    await new Promise((done) => setTimeout(done, LAG_POLL.milliseconds));
  }
}

function recordsOf(event: unknown): Iterable<LogRecord> {
  const path = textAt(
    event,
    textAt(event, 'hook_event_name') === 'SubagentStop' ? 'agent_transcript_path' : 'transcript_path',
  );
  // OpenCode keeps no log file, so its plugin sends the messages themselves.
  return path
    ? recordsBackwards(path)
    : listAt(event, 'messages')
        .map((value) => ({ value }))
        .reverse();
}

function squeezed(text: string): string {
  return text.replace(/\s/g, '');
}
