import fc from 'fast-check';
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { cacheFileOf } from '../../pkg/node/cache-file';
import { nodePorts } from '../../pkg/node/node-ports';
import { readNoteIndex } from '../../pkg/node/note-index';
import { rounds } from '../support/rounds';
import { builtSignoffIn } from '../support/signoff';
import { spyOnFs } from '../support/spy-on-fs';
import { folderWith } from './folder-with';

const DAY = 24 * 3600_000;
const TOKEN = ['ghp', 'Zq8Lm3Xv7Rt1Kp9Wd4Hs6Bn2Yc5Fj0GaUeTi'].join('_');
const ODD_PROPERTIES = [
  '.nan',
  '.inf',
  '[-.inf]',
  '-0.0',
  '!!binary aGk=',
  '!!set {a}',
  '!!omap [a: 1]',
  '!!timestamp 2020-01-02',
  '{__proto__: {b: 1}}',
  '{toJSON: 1}',
  '"\\ud800"',
  '[&x {a: 1}, *x]',
].map((value) => `---\na: ${value}\n---\n`);
const TEXTS = [
  '',
  '[[a]]',
  '[[b]]',
  '[[c]] [[./a]] [[One/b#x]] [[__proto__]] [[笔记]]',
  '---\nup: "[[a]]"\n---\n',
  '---\nup: "[[b]]"\n---\n',
  '---\n__proto__: 1\n---\n',
  '---\na: [\n---\n[[a]]',
  '\ufeff[[a]]',
  `[[a]]\n${TOKEN}`,
  `---\nkey: ${TOKEN}\n---\n`,
  '{"nodes":[{"type":"file","file":"a.md"}]}',
  ...ODD_PROPERTIES,
];

spyOnFs('openSync');

// The clock is a minute ahead, so that the files of a test count as settled.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 }));
afterEach(() => void vi.useRealTimers());

const answerOf = ({ files, folders, notes, secrets }) => ({
  files,
  folders,
  notes: [...notes],
  secrets: [...secrets],
});

function cachedVault(files, state = folderWith({})) {
  const root = folderWith(files);
  const caches = join(state, 'vault-signoff/cache');
  const file = () => join(caches, readdirSync(caches)[0], 'notes');
  return {
    root,
    caches,
    file,
    text: () => (existsSync(caches) && existsSync(file()) ? readFileSync(file(), 'utf16le') : ''),
    /** Indexes with the cache, checks that the answer is that of a fresh scan, and gives the notes that were opened. */
    index() {
      vi.mocked(openSync).mockClear();
      const index = readNoteIndex(root, undefined, cacheFileOf(root, { XDG_STATE_HOME: state }));
      const opened = vi.mocked(openSync).mock.calls.map(([path]) => relative(root, path));
      expect(answerOf(index)).toStrictEqual(answerOf(readNoteIndex(root)));
      return opened.filter((path) => !path.startsWith('..'));
    },
  };
}

/** Waits for the file system's coarse clock to move on, since the test's clock hides that a file is fresh. */
function writeKeepingTime(file, text) {
  writeFileSync(file, text);
  const before = statSync(file).ctimeMs;
  do utimesSync(file, 1000, 1000);
  while (statSync(file).ctimeMs === before);
}

const manyNotes = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.md`, `[[${at + 1}]]`]));

describe('a second index', () => {
  it('opens only what has changed, and resolves the links of the rest anew', () => {
    const vault = cachedVault({
      'a.md': '[[c]]',
      'b.md': '---\na: [\n---\n',
      'd.canvas': '{',
      'e.md': TOKEN,
    });
    expect(vault.index()).toHaveLength(4);
    expect(vault.index()).toEqual([]);
    writeFileSync(join(vault.root, 'c.md'), '');
    expect(vault.index()).toEqual(['c.md']);
  });

  it('does not trust the times of a file that was fresh when it was read', () => {
    const vault = cachedVault({ 'a.md': '' });
    vi.setSystemTime(statSync(join(vault.root, 'a.md')).ctimeMs + 1000);
    vault.index();
    vi.setSystemTime(Date.now() + DAY);
    expect([vault.index(), vault.index()]).toEqual([['a.md'], []]);
  });

  it.each(ODD_PROPERTIES)('has the same values for %j', (text) => {
    const vault = cachedVault({ 'a.md': text, 'b.md': '' });
    vault.index();
    expect(vault.index()).not.toContain('b.md');
  });

  it('equals a fresh one after any edits, moves and deletions', { tags: ['sampled'] }, () => {
    const path = fc.constantFrom(
      'a.md',
      'b.md',
      'c.canvas',
      'One/a.md',
      'One/b.md',
      'Two/a.md',
      'Two/笔记.md',
    );
    const text = fc.constantFrom(...TEXTS);
    const kind = fc.constantFrom('write', 'write', 'disguise', 'move', 'delete', 'swap', 'cut');
    const steps = fc.array(fc.record({ kind, path, to: path, text, looks: fc.boolean() }), {
      minLength: 15,
      maxLength: 40,
    });
    fc.assert(
      fc.property(steps, fc.constantFrom(0, 40), (steps, others) => {
        const vault = cachedVault({ ...manyNotes(others), 'One/a.md': '[[a]]', 'Two/a.md': '[[b]]' });
        const at = (name) => join(vault.root, name);
        vault.index();
        for (const { kind, path, to, text, looks } of steps) {
          const isThere = existsSync(at(path));
          if (kind === 'write') writeKeepingTime(at(path), text);
          if (kind === 'disguise' && isThere)
            writeKeepingTime(
              at(path),
              readFileSync(at(path), 'utf8').replace(/\[\[([ab])/, (_, name) =>
                name === 'a' ? '[[b' : '[[a',
              ),
            );
          if (kind === 'move' && isThere) renameSync(at(path), at(to));
          if (kind === 'delete') rmSync(at(path), { force: true });
          if (kind === 'swap')
            for (const [from, name] of [
              ['One', 'Held'],
              ['Two', 'One'],
              ['Held', 'Two'],
            ])
              renameSync(at(from), at(name));
          if (kind === 'cut' && vault.text()) truncateSync(vault.file(), text.length);
          if (!looks) continue;
          vault.index();
          if (!existsSync(at(path))) expect(vault.text()).not.toContain(`"${path}",`);
        }
        vault.index();
      }),
      { numRuns: rounds(200) },
    );
  });
});

describe('the cache', () => {
  it('is rewritten for many edits or one deletion, but not for one edit', () => {
    const vault = cachedVault(manyNotes(250));
    vault.index();
    writeKeepingTime(join(vault.root, '0.md'), '[[x]]');
    expect([vault.index(), vault.index()]).toEqual([['0.md'], ['0.md']]);
    for (let at = 1; at < 20; at++) writeKeepingTime(join(vault.root, `${at}.md`), '[[x]]');
    expect([vault.index().length, vault.index().length]).toEqual([20, 0]);
    expect(vault.text()).toContain('"99.md"');
    rmSync(join(vault.root, '99.md'));
    expect([vault.index(), vault.index()]).toEqual([[], []]);
    expect(vault.text()).not.toContain('"99.md"');
  });

  it.each([
    ['a.md', `text ${TOKEN}`],
    ['a.md', `---\nkey: ${TOKEN}\n---\n`],
    ['a.md', `---\nkey: "\\x67${TOKEN.slice(1)}"\n---\n`],
    ['a.md', `---\nkey: |${TOKEN}\n---\n`],
    ['a.md', `[[${TOKEN}]]`],
    ['a.md', `[a](%67${TOKEN.slice(1)})`],
    ['a.md', `[[db://me:${TOKEN.slice(4, 20)}#1@host]]`],
    ['a.canvas', `{"a": ${TOKEN}}`],
  ])('holds nothing of the secret in %s with %j', (path, text) => {
    const vault = cachedVault({ [path]: text, 'b.md': '' });
    vault.index();
    vault.index();
    expect(vault.text()).toContain('b.md');
    expect(vault.text()).not.toContain(TOKEN.slice(4, 9));
  });

  it.each([
    ['missing', (file) => rmSync(file)],
    ['empty', (file) => writeFileSync(file, '')],
    ['cut short', (file) => writeFileSync(file, readFileSync(file).subarray(0, -40))],
    [
      'changed in one letter',
      (file) => writeFileSync(file, readFileSync(file, 'latin1').replace('z\0z', 'z\0y'), 'latin1'),
    ],
    ['a folder', (file) => (rmSync(file), mkdirSync(file))],
  ])('is made again when it is %s', (_, damage) => {
    const vault = cachedVault({ 'a.md': '[[zz]]' });
    vault.index();
    damage(vault.file());
    expect([vault.index(), vault.index()]).toEqual([['a.md'], []]);
  });

  it('is done without when it cannot be written', () => {
    const vault = cachedVault({ 'a.md': '[[a]]' }, folderWith({ 'vault-signoff': 'a file' }));
    expect([vault.index(), vault.index()]).toEqual([['a.md'], ['a.md']]);
  });

  it('gives nothing while it is being written, and the later of two writers wins', () => {
    const [root, environment] = [folderWith({}), { XDG_STATE_HOME: folderWith({}) }];
    const [one, other] = [cacheFileOf(root, environment), cacheFileOf(root, environment)];
    const seen = [];
    one.write(
      (function* () {
        yield 'first';
        seen.push(other.read());
        other.write(['second']);
        yield 'first again';
      })(),
    );
    expect([...seen, one.read()]).toEqual([undefined, 'second']);
  });

  it('serves only the build that wrote it', async () => {
    const state = folderWith({});
    const { root } = cachedVault({ 'a.md': '' }, state);
    const file = cacheFileOf(root, { XDG_STATE_HOME: state });
    const { size, mtimeMs, ctimeMs, ino } = statSync(join(root, 'a.md'));
    file.write([JSON.stringify([['a.md', size, mtimeMs, ctimeMs, ino, {}, ['planted']]])]);
    expect(readNoteIndex(root, undefined, file).notes.get('a.md').unresolved).toEqual({ planted: 1 });
    const { json } = await builtSignoffIn(root)(['--vault', root, '--json', 'links'], {
      env: { XDG_STATE_HOME: state },
    });
    expect(json.unresolved).toEqual({ 'a.md': {} });
  });

  it.skipIf(process.platform === 'win32')(
    'is for the user alone, and the same by any way to the vault',
    () => {
      const state = folderWith({});
      const vault = cachedVault({ 'a.md': '' }, state);
      vault.index();
      expect([vault.file(), dirname(vault.file())].map((path) => statSync(path).mode & 0o777)).toEqual([
        0o600, 0o700,
      ]);
      symlinkSync(vault.root, join(state, 'link'));
      expect(cacheFileOf(join(state, 'link'), { XDG_STATE_HOME: state }).read()).toContain('a.md');
    },
  );

  it('is not kept without an environment, or inside the vault', async () => {
    const root = folderWith({ 'a.md': '' });
    expect(cacheFileOf(root, {})).toBeUndefined();
    await nodePorts(root, { HOME: root, USERPROFILE: root }).index();
    expect(readdirSync(root)).toEqual(['a.md']);
  });

  it('is removed after a month without use, of which reading is one', () => {
    const state = folderWith({});
    const [used, unused, third] = [0, 1, 2].map(() => cachedVault({ 'a.md': '' }, state));
    const start = Date.now();
    used.index();
    unused.index();
    vi.setSystemTime(start + 29 * DAY);
    used.index();
    vi.setSystemTime(start + 31 * DAY);
    third.index();
    expect([used.index(), unused.index()]).toEqual([[], ['a.md']]);
  });
});
