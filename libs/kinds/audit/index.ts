import type { Audit, AuditOptions } from './audit.ts';

export type { Audit, AuditOptions };
export { SelfCheckFailure } from './self-check-failure.ts';

/** Lists what a package's code can do, without running any of it. */
export async function audit(options: AuditOptions): Promise<Audit> {
  return (await import('./audit.ts')).auditPackage(options);
}
