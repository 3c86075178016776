export { FORMATS, auditLog } from './audit-log.ts';
export { recordsBackwards } from './hosts/log-file.ts';
export { judgeTurn } from './judge/judge-turn.ts';
export { lastTurnOf } from './last-turn.ts';
export { validatedRules } from './validated-rules.ts';
