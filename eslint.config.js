import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const KINDS = ['doctor', 'docex', 'gate', 'probe', 'audit', 'receipts'];
const TESTS = ['**/*.test.ts', '**/test-support/**', 'apps/e2e/**'];

const folders = (names, message) => ({ regex: `^(\\.\\./)+(libs/)?(kinds/)?(${names.join('|')})/`, message });
const nx = { regex: '^(nx|@nx/[^/]+)(/|$)', message: 'Only plugins/ imports Nx.' };
const entryPoints = folders(['apps', 'plugins'], 'A library never imports an app or a plugin.');
const engine = folders(['engine'], 'Only apps and plugins import the engine.');

const forbid = (files, ...patterns) => ({
  files,
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist', '.nx', '.verigraph', 'reports'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node }, linterOptions: { reportUnusedDisableDirectives: 'error' } },
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  forbid(['apps/**'], nx),
  forbid(['libs/**'], nx, entryPoints, engine, folders(['kinds'], 'A shared library never imports a kind.')),
  forbid(['libs/engine/**'], nx, entryPoints),
  KINDS.map((kind) =>
    forbid(
      [`libs/kinds/${kind}/**`],
      nx,
      entryPoints,
      engine,
      folders(
        KINDS.filter((other) => other !== kind),
        'No kind imports another.',
      ),
    ),
  ),
);
