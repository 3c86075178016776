import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,libs,plugins}/**/*.test.ts'],
    globalSetup: ['apps/e2e/support/build-first.ts'],
    maxWorkers: '100%',
    // Reading extra certificates can triple the time that Node takes to start. Only the tests that install packages need them.
    env: { TZ: 'UTC', NODE_EXTRA_CA_CERTS: '', TEST_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '' },
    reporters: ['default', 'junit'],
    outputFile: { junit: 'reports/junit.xml' },
    // Only a guard against hangs: tests start real processes, and speed belongs to the benchmark.
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
