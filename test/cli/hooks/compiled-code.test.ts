import { readdirSync, statSync, writeFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { builtSignoffIn } from '../../support/signoff';
import { scratchFolder } from '../../support/vault';
import { writable } from '../../support/writes';

it.skipIf('enableCompileCache' in nodeModule)(
  'the built hook answers alike from source, from compiled code and from a damaged file, which it replaces',
  async () => {
    const [{ root }, state] = [writable({ 'Now.md': '现在' }).vault, scratchFolder()];
    const signoff = builtSignoffIn(root);
    const start = () =>
      signoff(['hook', 'claude', '--vault', root], {
        input: { hook_event_name: 'SessionStart', session_id: 'one', cwd: root },
        env: { XDG_STATE_HOME: state },
      });
    const first = await start();
    expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('现在') });
    const folder = join(state, 'vault-signoff', 'hooks');
    const file = join(
      folder,
      readdirSync(folder).find((name) => name.startsWith('code-')),
    );
    const { ino } = statSync(file);
    expect([await start(), statSync(file).ino]).toEqual([first, ino]);
    writeFileSync(file, 'damaged');
    expect(await start()).toEqual(first);
    expect(statSync(file).size).toBeGreaterThan(10_000);
  },
);
