export type Severity = 'critical' | 'suspicious' | 'info';
export type Role = 'test' | 'install' | 'cli' | 'lib';

/** `name` is the rule's name in records and in JSON. The first eight are audit-kit's. */
export const RULES = {
  'dynamic-execution': { name: '动态执行', severity: 'critical' },
  'dynamic-loading': { name: '动态加载', severity: 'critical' },
  obfuscation: { name: '混淆迹象', severity: 'critical' },
  subprocess: { name: '子进程', severity: 'suspicious' },
  network: { name: '出网', severity: 'suspicious' },
  'disk-write': { name: '写盘', severity: 'suspicious' },
  credentials: { name: '碰凭据', severity: 'suspicious' },
  'process-exit': { name: '静默终止', severity: 'suspicious' },
  'install-script': { name: '安装脚本', severity: 'suspicious' },
  unscanned: { name: '未扫描', severity: 'suspicious' },
} as const satisfies Record<string, { name: string; severity: Severity }>;

export type RuleId = keyof typeof RULES;

/** A rule's trigger, seen in one text. */
export interface Sighting {
  rule: RuleId;
  /** What was seen, such as `child_process.exec`. */
  pattern: string;
  offset: number;
  /** In place of the rule's own. */
  severity?: Severity;
}
