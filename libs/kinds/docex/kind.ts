import type { Kind } from '../../core/kind.ts';
import { discoverDocuments, type Options } from './checks.ts';
import { settingsSchema, type Settings } from './settings.ts';
import type { Details } from './verdict.ts';

export const docex: Kind<Settings, Options, Details> = {
  name: 'docex',
  settings: settingsSchema,
  ratchetedRules: ['unlabelled'],
  discover: discoverDocuments,
  run: async (check, context) => (await import('./check-document.ts')).checkDocument(check.options, context),
};
