import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

// Tests name days. A zone other than UTC also shows up code that confuses the two.
process.env.TZ = 'Asia/Ho_Chi_Minh';

const standIn = fileURLToPath(new URL('test/host/obsidian.ts', import.meta.url));

/** Vitest replaces a worker, and so loads every module again, whenever the next file needs another environment. */
class ByEnvironment extends BaseSequencer {
  async sort(files) {
    const needsDom = ({ moduleId }) => readFileSync(moduleId, 'utf8').includes('environment jsdom');
    const sorted = await super.sort(files);
    return [...sorted.filter(needsDom), ...sorted.filter((file) => !needsDom(file))];
  }
}

const project = (name, options) => ({ extends: true, test: { name, ...options } });

export default defineConfig({
  resolve: { alias: { obsidian: standIn } },
  test: {
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/seed.ts',
    experimental: { fsModuleCache: true },
    sequence: { sequencer: ByEnvironment },
    maxWorkers: '100%',
    tags: [
      { name: 'soak', description: 'Long simulations, kills and races', timeout: 600_000 },
      { name: 'sampled', description: 'Plays more rounds in the soak run', timeout: 600_000 },
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      project('unit', {
        include: ['test/**/*.test.ts'],
        exclude: ['test/{browser,clients,package,vaults}/**'],
        // Loading the core anew for each file takes longer than most files' tests.
        isolate: false,
        // More room for young objects, so fewer collections.
        execArgv: ['--max-semi-space-size=64'],
        unstubGlobals: true,
        unstubEnvs: true,
        restoreMocks: true,
      }),
      project('browser', {
        include: ['test/browser/**/*.test.ts'],
        fileParallelism: false,
        expect: { poll: { timeout: 15_000 } },
      }),
      project('package', { include: ['test/package/**/*.test.ts'], testTimeout: 600_000 }),
      project('clients', {
        include: ['test/clients/**/*.test.ts'],
        fileParallelism: false,
        testTimeout: 600_000,
        hookTimeout: 900_000,
      }),
      project('vaults', {
        include: ['test/vaults/**/*.test.ts'],
        fileParallelism: false,
        testTimeout: 600_000,
      }),
    ],
  },
});
