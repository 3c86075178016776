export { audit, type Audit, type AuditOptions } from '../../libs/kinds/audit/index.ts';
