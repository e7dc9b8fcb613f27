import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// Tests name days. A zone other than UTC also shows up code that confuses the two.
process.env.TZ = 'Asia/Ho_Chi_Minh';

const standIn = fileURLToPath(new URL('test/host/obsidian.ts', import.meta.url));

const project = (name, options) => ({ extends: true, test: { name, ...options } });

export default defineConfig({
  resolve: { alias: { obsidian: standIn } },
  test: {
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/seed.ts',
    experimental: { fsModuleCache: true },
    maxWorkers: '100%',
    tags: [{ name: 'soak', description: 'Long simulations, kills and races', timeout: 600_000 }],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      project('unit', {
        include: ['test/**/*.test.ts'],
        exclude: ['test/{browser,package,vaults}/**'],
        // Loading the core anew for each file takes longer than most files' tests.
        isolate: false,
        unstubGlobals: true,
        unstubEnvs: true,
        restoreMocks: true,
      }),
      project('browser', { include: ['test/browser/**/*.test.ts'], fileParallelism: false }),
      project('package', { include: ['test/package/**/*.test.ts'], testTimeout: 600_000 }),
      project('vaults', {
        include: ['test/vaults/**/*.test.ts'],
        fileParallelism: false,
        testTimeout: 600_000,
      }),
    ],
  },
});
