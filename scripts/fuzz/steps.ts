import fc from 'fast-check';
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { openLiveVault, type LiveVault } from '../../pkg/node/live-vault';
import { perform } from '../../src/core/app/perform';
import { findOperations } from '../../src/core/vault/search/operations';
import { en } from '../../src/locales/en';

/** Few names, so that steps meet. Any may become a note, a folder or a link. */
const NAMES = ['a.md', 'b.md', 'A', 'B', '\u00e9.md', 'e\u0301.md', '.hidden'];
const WORDS = ['moss', 'fern'];
/** How long the system may take to tell of a change. Only a failing run waits that long. */
const PATIENCE_MS = 2000;

/** Each takes two full paths and a word. */
const OUTSIDE = {
  write: (file: string, _: string, word: string) => fs.writeFileSync(withParent(file), word),
  append: (file: string, _: string, word: string) => fs.appendFileSync(file, ` ${word}`),
  folder: (file: string) => fs.mkdirSync(file, { recursive: true }),
  remove: (file: string) => fs.rmSync(file, { recursive: true }),
  rename: (file: string, to: string) => fs.renameSync(file, withParent(to)),
  link: (file: string, to: string) => fs.symlinkSync(to, withParent(file)),
  mark: (file: string) => fs.writeFileSync(join(dirname(file), 'DO_NOT_AUTO_INGEST'), ''),
};

const paths = fc
  .tuple(fc.constantFrom('', '', 'A/', 'B/', 'A/B/'), fc.constantFrom(...NAMES))
  .map((parts) => parts.join(''));
const steps = fc.record({
  kind: fc.constantFrom(
    ...(['write', 'write', 'rename', 'rename', 'append', 'folder', 'remove', 'link', 'mark'] as const),
  ),
  /** Through the server's own files, where they can do it. */
  isOwn: fc.boolean(),
  path: paths,
  to: paths,
  word: fc.constantFrom(...WORDS),
  isCompared: fc.boolean(),
});
type Step = typeof steps extends fc.Arbitrary<infer Value> ? Value : never;

/** After any changes on the disk, a watched vault answers as one that is read afresh. */
export const stepwiseEqualsRebuilt = fc.asyncProperty(
  fc.array(steps, { maxLength: 25, size: 'max' }),
  async (all) => {
    const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'signoff-fuzz-')));
    const [watched, rebuilt] = [openLiveVault(root, {}), openLiveVault(root, { SIGNOFF_WATCH: 'off' })];
    try {
      for (const path of ['a.md', 'A/a.md', 'A/B/b.md']) OUTSIDE.write(join(root, path), '', 'moss');
      await answersOf(watched);
      for (const step of all) {
        // Many steps cannot be taken, such as moving what is not there.
        await take(step, root, watched).catch(() => undefined);
        if (step.isCompared) await compare(watched, rebuilt);
      }
      await compare(watched, rebuilt);
    } finally {
      watched.close();
      fs.rmSync(root, { recursive: true });
    }
  },
);

async function take({ kind, isOwn, path, to, word }: Step, root: string, { ports: { files } }: LiveVault) {
  if (isOwn && kind === 'write') await files.create(path, word);
  else if (isOwn && kind === 'append') await files.update(path, () => word);
  else if (isOwn && kind === 'rename') await files.move(path, to);
  else OUTSIDE[kind](join(root, path), join(root, to), word);
}

async function compare(watched: LiveVault, rebuilt: LiveVault): Promise<void> {
  const expected = await answersOf(rebuilt);
  for (let waited = 0; waited < PATIENCE_MS; waited += 5) {
    if (isDeepStrictEqual(await answersOf(watched), expected)) return;
    await setTimeout(5);
  }
  assert.deepEqual(await answersOf(watched), expected);
}

async function answersOf({ ports, corpus }: LiveVault) {
  const { files, folders } = await ports.files.list('');
  const found = [];
  for (const query of WORDS) {
    const session = { ...ports, caller: 'codex', t: en };
    const { results } = await perform(session, findOperations(corpus).search, { query, limit: 50 });
    found.push(results.map(({ path, snippet }) => `${path}: ${snippet}`).sort());
  }
  return { files: [...files].sort(), folders: [...folders].sort(), found };
}

function withParent(file: string): string {
  fs.mkdirSync(dirname(file), { recursive: true });
  return file;
}
