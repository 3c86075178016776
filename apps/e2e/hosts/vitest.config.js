import { defineConfig } from 'vitest/config';

// The tests on real agent hosts need those hosts installed, so they have a command of their own: npm run test:hosts.
export default defineConfig({
  test: {
    include: ['apps/e2e/hosts/*.e2e.ts'],
    globalSetup: ['apps/e2e/support/build-first.ts'],
    testTimeout: 300_000,
  },
});
