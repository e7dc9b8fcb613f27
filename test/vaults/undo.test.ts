import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { undo } from '../../src/core/app/undo/operations';
import { writeNote } from '../../src/core/app/write';
import { unpack } from './unpack';

const NOTES_PER_RUN = 100;

it('setting a property and undoing it leaves every note of garden identical', async () => {
  const vault = unpack('garden');
  const paths = vault.paths().filter((path) => path.endsWith('.md'));
  const bytes = () => paths.map((path) => readFileSync(join(vault.root, path)));
  const before = bytes();
  vault.write('routes.json', { all: { path: '', write: 'free' } });
  vault.write('AGENTS.md', '---\nroute_map: routes.json\n---\n');
  const codex = vault.as('codex');
  const notWritten = [];

  for (let start = 0; start < paths.length; start += NOTES_PER_RUN) {
    const run = `run-${start}`;
    // Each run in a season of its own, so that the log which undo reads stays short.
    vault.setNow(new Date(Date.UTC(2027, 0, start)).toISOString());
    for (const target of paths.slice(start, start + NOTES_PER_RUN)) {
      const result = await codex(writeNote, {
        target,
        mode: 'property',
        key: 'checked',
        text: '是',
        run,
      }).catch((error) => error);
      if (result.path !== target || !/^checked: 是\r?$/m.test(vault.read(target)))
        notWritten.push(`${target}: ${result.message}`);
    }
    await codex(undo, { run });
  }
  expect([paths.length, notWritten]).toEqual([3176, []]);
  expect(bytes().flatMap((after, at) => (after.equals(before[at]) ? [] : paths[at]))).toEqual([]);
});
