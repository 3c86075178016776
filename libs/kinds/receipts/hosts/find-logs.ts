import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { VerigraphError } from '../../../core/error.ts';
import type { Environment } from '../../../core/workspace.ts';
import { firstRecord, recordsBackwards } from './log-file.ts';
import { textAt } from './records.ts';
import { turnsBackwards } from './turns.ts';

/** A session that is calling a tool has written to its log at least this recently. */
const FRESH_MINUTES = 10;
/** Hosts write their logs in the background, so the call may reach us before it reaches the log. */
const WAIT = { times: 10, milliseconds: 200 };

/** For each host that keeps logs in files, those of the sessions in one of the folders, the newest first. */
export function logsByHost(folders: readonly string[], env: Environment, sinceMinutes: number): string[][] {
  const home = env.HOME || homedir();
  const recent = (pattern: string, cwd: string): string[] =>
    globSync(pattern, { cwd, absolute: true })
      .map((path) => ({ path, age: Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) }))
      .filter(({ age }) => age < sinceMinutes * 60_000)
      .sort((a, b) => a.age - b.age)
      .map(({ path }) => path);
  const startsWith =
    (values: readonly string[], ...field: string[]) =>
    (path: string): boolean =>
      values.includes(textAt(firstRecord(path), ...field));

  const claudeProjects = join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects');
  const hashes = folders.map((folder) => createHash('sha256').update(folder).digest('hex'));
  return [
    [...new Set(folders.map((folder) => folder.replace(/[^A-Za-z0-9]/g, '-')))].flatMap((name) =>
      recent('{*,*/subagents/*}.jsonl', join(claudeProjects, name)),
    ),
    recent('sessions/*/*/*/rollout-*.jsonl', env.CODEX_HOME || join(home, '.codex')).filter(
      startsWith(folders, 'payload', 'cwd'),
    ),
    recent('tmp/*/chats/*.jsonl', join(env.GEMINI_CLI_HOME || home, '.gemini')).filter(
      startsWith(hashes, 'projectHash'),
    ),
    recent('session-state/*/events.jsonl', env.COPILOT_HOME || join(home, '.copilot')).filter(
      startsWith(folders, 'data', 'context', 'cwd'),
    ),
  ];
}

/**
 * The log of the session that is calling `verify_last_turn` with this draft: the only one that shows that call with no
 * answer yet. Any other log could clear a false claim, so without such a log this throws.
 */
export async function callersLog(folders: readonly string[], draft: string, env: Environment): Promise<string> {
  const isWaiting = (path: string): boolean => {
    try {
      const [turn] = turnsBackwards(recordsBackwards(path));
      return turn?.pendingDrafts.includes(draft) ?? false;
    } catch {
      // Another session's damaged log is no reason to refuse this one.
      return false;
    }
  };
  for (let tries = 1; ; tries += 1) {
    const [log, ...others] = logsByHost(folders, env, FRESH_MINUTES).flat().filter(isWaiting);
    if (log && others.length === 0) return log;
    if (log || tries === WAIT.times) {
      const cause = log
        ? 'Several sessions in this folder are making this call'
        : 'No log of this folder shows this call';
      throw new VerigraphError(`${cause}, so nothing was verified.`, {
        advice: "Give the path of your own session's log as transcript_path.",
      });
    }
    await new Promise((done) => setTimeout(done, WAIT.milliseconds));
  }
}
