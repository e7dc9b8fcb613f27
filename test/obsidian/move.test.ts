// @vitest-environment jsdom
import { expect, it } from 'vitest';
import { moveNote } from '../../src/core/app/move';
import { perform } from '../../src/core/app/perform';
import { readCachedIndex } from '../../src/obsidian/cached-index';
import { obsidianFiles } from '../../src/obsidian/obsidian-files';
import { hostForTest } from '../host/fixture';
import { makeVault } from '../support/vault';

it.each([
  ['notes/plan.md', 'notes/Plan.md', 'notes/Plan.md', '[[Plan]] [x](notes/Plan.md)'],
  ['notes', 'Notes', 'Notes/plan.md', '[[plan]] [x](Notes/plan.md)'],
])('on a disk that ignores letter case, %s can become %s', async (from, to, path, links) => {
  const host = await hostForTest({
    caseInsensitive: true,
    files: {
      'routes.json': JSON.stringify({ all: { path: '', write: 'free' } }),
      'notes/plan.md': 'text',
      'Index.md': '[[plan]] [x](notes/plan.md)',
    },
  });
  await host.settle();
  const files = obsidianFiles(host.app, async () => undefined);
  const session = {
    ...makeVault().session('codex'),
    files,
    index: () => readCachedIndex(host.app, { found: new Map(), numbered: new Map() }),
  };
  await perform(session, moveNote, { from, to });
  const notes = (await files.list('')).files.filter((each) => /plan/i.test(each));
  expect([notes, host.disk.read('Index.md')]).toEqual([[path], links]);
});
