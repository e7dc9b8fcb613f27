import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { diskPath } from '../../pkg/node/disk-path';
import { builtSignoffIn } from '../support/signoff';
import { unpack } from './unpack';

it.each(['snapshot', 'init'])(
  'after %s and rm -rf *, one undo brings all of garden back',
  async (command) => {
    const vault = unpack('garden');
    const signoff = builtSignoffIn(vault.root);
    await signoff(command);
    // The undo adds its own line to the log.
    const paths = vault.paths().filter((path) => !path.includes('/logs/'));
    const hashes = () =>
      paths.map((path) =>
        createHash('sha1')
          .update(readFileSync(diskPath(vault.root, path)))
          .digest('hex'),
      );
    const before = hashes();
    execFileSync('sh', ['-c', 'rm -rf ./*'], { cwd: vault.root });
    expect(vault.paths()).toEqual([]);

    const { sets } = (await signoff('changes --json')).json;
    expect(sets).toMatchObject([{ by: null, needsPerson: true }]);
    const { code, json } = await signoff(`undo ${sets[0].id} --json`, { terminal: true, input: 'y\n' });
    expect([code, json.skipped, paths.length > 3176]).toEqual([0, [], true]);
    expect(hashes()).toEqual(before);
    expect((await signoff('changes --json')).json.sets.map(({ needsPerson }) => needsPerson)).toEqual([
      false,
      false,
    ]);
  },
);
