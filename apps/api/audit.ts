import type { Audit, AuditOptions } from '../../libs/kinds/audit/audit.ts';

export type { Audit, AuditOptions };

/** Lists what a package's code can do, without running any of it. */
export async function audit(options: AuditOptions): Promise<Audit> {
  return (await import('../../libs/kinds/audit/audit.ts')).auditPackage(options);
}
