import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { VerigraphError } from '../../libs/core/error.ts';
import type { Environment } from '../../libs/core/workspace.ts';

/** The session that calls a tool has just written to its log. An older log is another session's, and would cry wolf. */
const FRESH_MINUTES = 10;
const HEAD_BYTES = 64 * 1024;

/** The log that Claude Code or Codex is writing for a session in one of the folders. */
export function currentTranscript(folders: readonly string[], env: Environment, now = Date.now()): string {
  const claudeProjects = join(env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'projects');
  const codexSessions = join(env.CODEX_HOME || join(homedir(), '.codex'), 'sessions');
  const freshLogs = (pattern: string, cwd: string): { path: string; written: number }[] =>
    globSync(pattern, { cwd, absolute: true })
      .map((path) => ({ path, written: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .filter(({ written }) => now - written < FRESH_MINUTES * 60_000);

  const [newest] = [
    ...folders
      .flatMap((folder) => freshLogs('*.jsonl', join(claudeProjects, folder.replace(/[^A-Za-z0-9]/g, '-'))))
      .filter(({ path }) => !/\/agent-[^/]*$/.test(path)),
    ...freshLogs('*/*/*/rollout-*.jsonl', codexSessions).filter(({ path }) => wasStartedIn(path, folders)),
  ].sort((a, b) => b.written - a.written);
  if (newest) return newest.path;
  throw new VerigraphError(
    `Neither Claude Code nor Codex has written a log for this folder in the last ${FRESH_MINUTES} minutes.`,
    { advice: "Give the log's path as transcript_path." },
  );
}

/** Codex keeps all projects' logs together, and names the folder in the first record. */
function wasStartedIn(rollout: string, folders: readonly string[]): boolean {
  const head = Buffer.alloc(HEAD_BYTES);
  const descriptor = openSync(rollout, 'r');
  try {
    const [firstRecord = ''] = head.toString('utf8', 0, readSync(descriptor, head)).split('\n', 1);
    const compact = firstRecord.replaceAll('"cwd": ', '"cwd":');
    return folders.some((folder) => compact.includes(`"cwd":${JSON.stringify(folder)}`));
  } finally {
    closeSync(descriptor);
  }
}
