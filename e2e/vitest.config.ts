import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    globalSetup: ['package/scratch.ts', '../tests/own-cache.ts'],
    // Packing rebuilds dist/, so files can run side by side only if TYPEWELL_RELEASE names packages that are ready.
    maxWorkers: process.env.TYPEWELL_RELEASE ? 2 : 1,
    testTimeout: 180_000,
    hookTimeout: 600_000,
  },
});
