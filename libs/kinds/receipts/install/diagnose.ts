import { couldNotRunFinding } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import type { Environment } from '../../../core/workspace.ts';
import { findRoot } from '../../../repo/files/paths.ts';
import { logsByHost } from '../hosts/find-logs.ts';
import { lastTurnIn } from '../hosts/last-turn.ts';
import { unknownFormatMessage } from '../hosts/turns.ts';
import { judgeTurn } from '../judge/judge-turn.ts';
import type { Rules } from '../rules.ts';
import type { Step } from '../turn.ts';
import { validatedRules } from '../validated-rules.ts';
import { hookFindings } from './diagnose-hooks.ts';

const SAMPLE_CLAIMS = [
  'All tests pass.',
  '所有测试均已通过。',
  '測試全數通過。',
  'テストはすべて通りました。',
  '모든 테스트가 통과했습니다.',
];
const GREEN_RUN: Step = { kind: 'command', command: 'pytest', output: '3 passed in 0.1s', exit: 0 };
const RECENT_MINUTES = 30 * 24 * 60;
const TURNS_READ = 20;

/** Whether the rules work with this repository's packs, which hosts will run the hook, and whether their logs can be read. */
export async function diagnose(folder: string, env: Environment): Promise<Finding[]> {
  const newestLogs = logsByHost([folder, findRoot(folder)], env, RECENT_MINUTES).flatMap((logs) => logs.slice(0, 1));
  return [...(await engineFindings(folder)), ...hookFindings(folder, env), ...newestLogs.flatMap(logFindings)];
}

async function engineFindings(folder: string): Promise<Finding[]> {
  try {
    const { rules, packs } = validatedRules(findRoot(folder));
    return [
      await selfTest(rules),
      ...packs.map((file): Finding => ({ rule: 'pack', level: 'ok', message: 'The pack is valid.', file })),
    ];
  } catch (error) {
    return [{ advice: 'The hook may stay silent until this is mended.', ...couldNotRunFinding(error), rule: 'pack' }];
  }
}

async function selfTest(rules: Rules): Promise<Finding> {
  const alarms = async (message: string, steps: Step[]): Promise<number> =>
    (await judgeTurn({ turn: { prompt: '', steps, message }, earlier: () => undefined, rules })).receipts.length;
  for (const message of SAMPLE_CLAIMS) {
    if ((await alarms(message, [])) !== 1 || (await alarms(message, [GREEN_RUN])) !== 0)
      return {
        rule: 'self-test',
        level: 'error',
        message: `The engine misjudges "${message}"`,
        advice: 'Look for a pack that gives one of its words another role.',
      };
  }
  return {
    rule: 'self-test',
    level: 'ok',
    message: 'The engine catches a false claim and lets a true one pass, in each language.',
  };
}

/** Hosts change their formats without notice, and the hook then falls silent. Only a real log can show that. */
function logFindings(path: string): Finding[] {
  const problem = (message: string): Finding[] => [
    {
      rule: 'log',
      level: 'error',
      message: `${message} (${path})`,
      advice: "The host's format may have changed: upgrade verigraph.",
    },
  ];
  try {
    const last = lastTurnIn(path);
    if (!last) return [];
    const turns = Array.from({ length: TURNS_READ }, (_, at) => last.earlier(at) ?? []).flat();
    const message = unknownFormatMessage(turns);
    if (message) return problem(message);
    return [{ rule: 'log', level: 'ok', message: `The newest log of ${last.turn.host} for this folder can be read.` }];
  } catch (error) {
    return problem(couldNotRunFinding(error).message);
  }
}
