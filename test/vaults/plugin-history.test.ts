// @vitest-environment jsdom
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { undo } from '../../src/core/app/undo/operations';
import { recorded, removeAll } from '../obsidian/history/recorded';
import { unpack } from './unpack';

it.each([
  ['kepano', 'open'],
  ['llm-wiki', 'closed'],
  ['tasks-demo', 'open'],
])(
  'after rm -rf * in %s with Obsidian %s, one undo in the plugin brings everything back',
  async (name, state) => {
    const vault = unpack(name);
    const hashOf = (path) =>
      createHash('sha1')
        .update(readFileSync(join(vault.root, path)))
        .digest('hex');
    const hashes = () => vault.paths().map((path) => `${hashOf(path)} ${path}`);
    const before = hashes();
    const app = await recorded(vault);
    if (state === 'closed') await app.restart(() => removeAll(vault));
    else removeAll(vault);
    await app.record();

    const { openSets } = await app.overview();
    expect(openSets.map(({ set }) => set.files.length)).toEqual([before.length]);
    expect((await app.perform(undo, { id: openSets[0].set.id })).skipped).toEqual([]);
    await app.record();
    expect([hashes(), (await app.overview()).openSets]).toEqual([before, []]);
  },
);
