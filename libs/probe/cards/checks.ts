import type { Check } from '../../core/check.ts';
import type { CheckContext, Discovery } from '../../core/kind.ts';
import type { Outcome } from '../../core/result.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export const cardSettings = {};

export const CARD_RATCHETED_RULES: string[] = [];

export const discoverCards: (workspace: Workspace, settings: object) => Promise<Discovery> = () =>
  Promise.resolve({ checks: [], notApplicable: 'PLACEHOLDER' });

export const runCardCheck: (check: Check<never>, context: CheckContext) => Promise<Outcome> = () =>
  Promise.reject(new Error('PLACEHOLDER'));
