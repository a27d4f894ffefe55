import { delimiter, join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'tests/**/*.test.ts'],
    globalSetup: 'tests/own-cache.ts',
    // Files share one loaded engine and its parsed stubs; loading them anew for each file takes most of the run.
    isolate: false,
    // The first Python on PATH gives the default version and packages, which must not be this machine's.
    env: { PATH: join(import.meta.dirname, 'tests/default-python/bin') + delimiter + process.env.PATH },
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
