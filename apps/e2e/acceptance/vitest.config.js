import { defineConfig } from 'vitest/config';

// For the gate's command in verigraph.json. It builds nothing, because other checks are reading dist/ at the time.
export default defineConfig({
  test: {
    include: ['apps/e2e/acceptance/*.test.ts'],
    reporters: ['dot', ['junit', { outputFile: 'reports/acceptance.xml' }]],
    isolate: false,
    cache: false,
    testTimeout: 300_000,
  },
});
