import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { couldNotRunFinding } from '../../../core/error.ts';
import type { Finding } from '../../../core/finding.ts';
import { findRoot } from '../../../repo/files/paths.ts';
import { simpleCommands } from '../commands/shell.ts';
import { judgeTurn } from '../judge/judge-turn.ts';
import type { Rules } from '../rules.ts';
import { HOSTS, type Step } from '../turn.ts';
import { validatedRules } from '../validated-rules.ts';
import { SETUPS } from './hosts.ts';
import { installedCommand, settingsFileOf, type Installation } from './install.ts';

const SAMPLE_CLAIMS = [
  'All tests pass.',
  '所有测试均已通过。',
  '測試全數通過。',
  'テストはすべて通りました。',
  '모든 테스트가 통과했습니다.',
];
const GREEN_RUN: Step = { kind: 'command', command: 'pytest', output: '3 passed in 0.1s', exit: 0 };

/** Whether the engine works with this repository's packs, and which hosts will call it. It starts no program. */
export async function diagnose(folder: string): Promise<Finding[]> {
  const installations: Installation[] = [
    ...HOSTS.map((host) => ({ folder, host })),
    { folder, host: 'claude-code', local: true },
  ];
  const hooks = installations.flatMap(hookFindings);
  const unwired: Finding = {
    rule: 'hook',
    level: 'warn',
    message: 'No hook is installed in this folder.',
    advice: "Run 'verigraph receipts init'.",
  };
  return [...(await engineFindings(folder)), ...(hooks.length > 0 ? hooks : [unwired])];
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

function hookFindings(installation: Installation): Finding[] {
  const { title, projectFolder } = SETUPS[installation.host];
  const file = settingsFileOf(installation);
  try {
    const command = installedCommand(installation);
    if (command === undefined) return [];
    const script = simpleCommands(command)[0]
      ?.words.find((word) => word.endsWith('.cjs'))
      ?.replace(projectFolder, '');
    if (script === undefined || existsSync(resolve(installation.folder, script)))
      return [
        {
          rule: 'hook',
          level: 'ok',
          message: `${title} runs the hook${command.includes('--strict') ? ' in strict mode' : ''}.`,
          file,
        },
      ];
    const advice = `Install the project's packages, or run 'verigraph receipts init --host ${installation.host}' again.`;
    return [{ rule: 'hook', level: 'error', message: `The hook runs ${script}, which does not exist.`, file, advice }];
  } catch (error) {
    return [{ ...couldNotRunFinding(error), rule: 'hook' }];
  }
}
