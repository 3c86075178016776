import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { layers } from './apps/build/lint/layers.js';
import { noCycles } from './apps/build/lint/no-cycles.js';

export default defineConfig(
  { ignores: ['dist', '.nx', '.verigraph', 'reports'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node }, linterOptions: { reportUnusedDisableDirectives: 'error' } },
  {
    files: ['**/*.ts'],
    ignores: ['**/*.test.ts', '**/test-support/**', 'apps/e2e/**'],
    plugins: { local: { rules: { layers, 'no-cycles': noCycles } } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'local/layers': 'error',
      'local/no-cycles': 'error',
    },
  },
);
