import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { cacheFileOf, compile } from '../../pkg/cli/code-cache';

describe('the code cache', () => {
  let folder;
  let main;
  const help = (script = join(folder, 'signoff.js')) =>
    execFileSync(process.execPath, [script, '--help'], { encoding: 'utf8', env: {} });

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'signoff-dist-'));
    main = join(folder, 'lib', 'main.js');
    cpSync('dist', folder, { recursive: true });
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it.each(['main', 'hook', 'mcp'])('of %s is accepted by a process with default flags', (bundle) => {
    const probe = `
      const vm = require('node:vm');
      vm.Script = class extends vm.Script {
        constructor(...args) { super(...args); console.log(this.cachedDataRejected); process.exit(); }
      };
      process.argv[2] = '${bundle}';
      require('./signoff.js');`;
    expect(execFileSync(process.execPath, ['-e', probe], { cwd: folder, encoding: 'utf8', env: {} })).toBe(
      'false\n',
    );
  });

  it('is not used for another source of the same length', () => {
    writeFileSync(main, readFileSync(main, 'utf8').replace('answer in JSON', 'ANSWER IN JSON'));
    expect(compile(main).script.cachedDataRejected).toBeUndefined();
    expect(help()).toContain('ANSWER IN JSON');
  });

  it('may be cut short or missing', () => {
    const expected = help();
    const cache = cacheFileOf(main);
    writeFileSync(cache, readFileSync(cache).subarray(0, -1000));
    expect(help()).toBe(expected);
    rmSync(cache);
    expect(help()).toBe(expected);
  });

  it.skipIf(process.platform === 'win32')('is found through a link, as npm installs the command', () => {
    const link = join(folder, 'lib', 'signoff');
    symlinkSync('../signoff.js', link);
    expect(help(link)).toBe(help());
  });
});
