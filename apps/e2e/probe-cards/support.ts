import { stringify } from 'yaml';
import { probeCards } from '../../api/probe-cards.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder } from '../../../libs/test-support/folder.ts';

/** A scanner that reads with a `read` loop loses a last line that has no newline. */
export const CARD = {
  'verigraph-card': 1,
  id: 'last-line',
  title: 'A scanner drops a last line that has no newline',
  catches: ['silent-skip'],
  severity: 'high',
  deps: ['sh'],
  setup: 'echo fine > notes.txt',
  inject: 'printf BAD >> notes.txt',
  proof: 'grep -q BAD notes.txt',
  run: 'subject notes.txt',
  expect: { sound: { exit: 'nonzero' }, flawed: { exit: 0 } },
  evidence: 'A read loop sees 1 of 2 lines.',
  source: 'this test',
  applies_to: ['text-scanner'],
  verify: [
    { target: 'loop', ref: 'toys/loop.sh', verdict: 'flawed' },
    { target: 'grep', ref: 'toys/grep.sh', verdict: 'sound' },
  ],
};

export const TOYS = {
  'toys/loop.sh': 'while read -r line; do [ "$line" != BAD ] || exit 1; done < "$1"',
  'toys/grep.sh': '! grep -n BAD "$1"',
};

export const PROBE_KIT_CARD = `id: p99-old-style
title: 扫描器漏掉最后一行
catches: [静默跳过]
severity: high
deps: [bash]
inject: |
  printf 'BAD' > <tmp>/a.txt
  grep -c BAD <tmp>/a.txt   # 自证
run: |
  本库装置：node <tmp>/toys/loop.sh <tmp>/a.txt
  通用：node <subject> <tmp>/a.txt
expect: |
  报警 = 非 0
  漏 = 0
evidence: "1 行被读成 0 行"
source: P99
applies_to: [按"行"扫描的装置]
verify:
  - target: 中立玩具装置
    ref: <tmp>/toys/loop.sh
    cmd: sh loop.sh a.txt   # 注释
    observed: "exit=0"
    verdict: 漏
  - target: 本体工具
    ref: 无对应本体
    cmd: 无对应本体
    observed: "无"
    verdict: 不适用
`;

/** A project with the card, changed as given, and its toys. */
export function project(changes = {}, files = {}) {
  return folder({
    'verigraph.json': {},
    'probes/last-line.yaml': stringify({ ...CARD, ...changes }),
    ...TOYS,
    ...files,
  });
}

export function runIn(place, options = {}) {
  const folders = { root: place.root, cards: place.path('probes'), toys: place.path('toys') };
  return probeCards({ ...folders, env: cleanEnv(), sandbox: 'off', ...options });
}

/** The detail of the card's one specimen: a shell command that is recorded as sound. */
export async function tryCommand(cmd, changes = {}, options = {}) {
  const place = project({ verify: [{ target: 'it', cmd, verdict: 'sound' }], ...changes });
  return (await runIn(place, options)).details[0];
}
