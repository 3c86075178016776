// The watchdog for a coding agent's claims. Every command loads this file for the settings, so the rest loads on demand.
export type { LastTurnVerdict, LogAudit, TurnReceipt } from './audit-log.ts';
export type { Installed } from './install/install.ts';
export type { Receipt } from './judge/judge-turn.ts';
export type { TurnSummary } from './judge/turn-summary.ts';
export { receiptsText } from './receipts-text.ts';
export { receiptsSettings } from './settings.ts';
export { HOSTS, type HookHost, type Host } from './turn.ts';

export const loadHook = (): Promise<typeof import('./hook.ts')> => import('./hook.ts');
export const loadAudit = (): Promise<typeof import('./audit-log.ts')> => import('./audit-log.ts');
export const loadLogFinder = (): Promise<typeof import('./hosts/find-logs.ts')> => import('./hosts/find-logs.ts');
export const loadInstaller = (): Promise<typeof import('./install/install.ts')> => import('./install/install.ts');
export const loadDiagnosis = (): Promise<typeof import('./install/diagnose.ts')> => import('./install/diagnose.ts');
