import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** Vitest starts the largest files first. The test of the package is short, but it takes the longest. */
class PackageFirst extends BaseSequencer {
  async sort(files) {
    const isPackage = ({ moduleId }) => Number(moduleId.includes('/e2e/package/'));
    return (await super.sort(files)).sort((a, b) => isPackage(b) - isPackage(a));
  }
}

export default defineConfig({
  test: {
    include: ['{apps,libs,plugins}/**/*.test.ts'],
    globalSetup: ['apps/e2e/support/build-first.ts'],
    maxWorkers: '100%',
    sequence: { sequencer: PackageFirst },
    // A worker keeps its modules from one file to the next, so a test must undo what it changes in its process.
    isolate: false,
    unstubEnvs: true,
    // Reading extra certificates can triple the time that Node takes to start. Only the tests that install packages need them.
    env: { TZ: 'UTC', NODE_EXTRA_CA_CERTS: '', TEST_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '' },
    reporters: ['default', 'junit'],
    outputFile: { junit: 'reports/junit.xml' },
    // Only a guard against hangs: tests start real processes, and speed belongs to the benchmark.
    testTimeout: 300_000,
    hookTimeout: 600_000,
  },
});
