import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from './folder-with';

it('sets only flags that V8 knows, and still loads a deferred package from its code cache', () => {
  const root = folderWith({
    'Unusual.md': '---\na:\n  - b: 1\n---\n',
    'probe.cjs': `
      const vm = require('node:vm');
      vm.Script = class extends vm.Script {
        constructor(source, options) {
          super(source, options);
          console.error(require('node:path').basename(options.filename), this.cachedDataRejected);
        }
      };`,
  });
  const args = ['--require', join(root, 'probe.cjs'), 'dist/signoff.js', '--vault', root, 'health'];
  const { stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', env: { HOME: root } });
  expect(stderr).toBe('main.js false\nyaml.js false\n');
});
