import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    globalSetup: 'tests/own-cache.ts',
    // Files share one loaded engine and its parsed stubs; loading them anew for each file takes most of the run.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
