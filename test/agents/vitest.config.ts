import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/agents/**/*.test.ts'],
    testTimeout: 240_000,
    // An agent spends much of its time waiting, so a worker per core pays.
    maxWorkers: '100%',
  },
});
