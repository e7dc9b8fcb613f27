import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { builtSignoffIn, signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';

const YES = { terminal: true, input: 'y\n' };
const FILES = { '.obsidian/': '', 'Plan.md': 'Intro\nThe cat sat on the mat.\n', 'Old.md': 'Old\n' };

async function recorded(files = FILES) {
  const vault = makeVault(files);
  const signoff = signoffIn(vault.root);
  await signoff('snapshot');
  const listed = async () =>
    (await signoff('changes --json')).json.sets.map((set) =>
      set.files.map(({ kind, path }) => `${kind} ${path}`),
    );
  return { vault, signoff, listed, at: (path) => join(vault.root, path) };
}

async function changed() {
  const { vault, signoff } = await recorded();
  vault.write('Plan.md', 'Intro\nThe dog\x1b[2J sat on the mat.\n');
  vault.remove('Old.md');
  const { json } = await signoff('snapshot --json');
  expect(json).toEqual({ files: 1, set: expect.stringMatching(/^\w{8}$/), unreadable: [] });
  return { vault, signoff, id: json.set };
}

describe('the commands of the history', () => {
  it('list sets and versions as JSON', async () => {
    const { signoff, id } = await changed();
    expect((await signoff('snapshot --json')).json.set).toBeNull();
    expect((await signoff('changes --json')).json.sets).toMatchObject([
      {
        id,
        at: expect.stringMatching(/^\d{4}-/),
        by: null,
        summary: 'Edited 1 file, deleted 1 file',
        files: [
          { path: 'Old.md', from: null, kind: 'deleted', added: 0, removed: 1, kept: true },
          { path: 'Plan.md', from: null, kind: 'edited', added: 1, removed: 1, kept: true },
        ],
        concerns: [{ kind: 'deleted', path: 'Old.md' }],
        needsPerson: true,
      },
    ]);
    const counts = [];
    for (const filter of ['--by outside', '--path Plan', '--by codex', '--path Other', '--since 2999-01-01'])
      counts.push((await signoff(`changes ${filter} --json`)).json.sets.length);
    expect(counts).toEqual([1, 1, 0, 0, 0]);
    expect((await signoff('history Old --json')).json).toMatchObject({
      versions: [
        { hash: expect.stringMatching(/^[\da-f]{16}$/), by: null, set: null, path: 'Old.md', kept: true },
      ],
      deleted: { set: id },
    });
  });

  it('exit with 2 for what the history does not have', async () => {
    const { signoff, id } = await changed();
    for (const command of [
      'diff nosuchid',
      `diff ${id} --path No`,
      'history No',
      'undo nosuchid',
      'restore No --to 00',
      'restore Plan --to xyz',
      'forget No',
      'changes --since then',
    ])
      expect((await signoff(command, YES)).code, command).toBe(2);
  });

  it('let only the person undo such a set, restore and forget, after a yes', async () => {
    const { vault, signoff, id } = await changed();
    const [{ hash }] = (await signoff('history Old --json')).json.versions;
    const commands = [`restore Old --to ${hash}`, `undo ${id}`, 'forget Plan'];
    for (const command of commands) {
      const tries = [
        signoff(command, { input: 'y\n' }),
        signoff(`${command} --agent codex`, YES),
        signoff(command, { ...YES, input: 'n\n' }),
      ];
      expect(
        (await Promise.all(tries)).map(({ code }) => code),
        command,
      ).toEqual([3, 3, 1]);
    }
    expect(await vault.session('').files.listRoot()).toEqual(['Plan.md']);
    const answers = [];
    for (const command of commands) answers.push((await signoff(`${command} --json`, YES)).json);
    expect(answers).toMatchObject([
      { path: 'Old.md', hash, changed: true },
      { undone: [{ undoes: id, path: 'Plan.md' }], skipped: [] },
      { paths: ['Plan.md'], removed: 2, existing: ['Plan.md'] },
    ]);
    expect(vault.snapshot()).toMatchObject({ 'Plan.md': FILES['Plan.md'], 'Old.md': 'Old\n' });
  });

  it('ask which text stays at a collision, and exit with 1 for a file that is not kept', async () => {
    const { vault, signoff } = await recorded({ ...FILES, 'a.mov': Buffer.alloc(10 * 2 ** 20 + 1) });
    vault.remove('a.mov');
    vault.edit('Plan.md', (text) => text.replace('cat', 'dog'));
    const { set } = (await signoff('snapshot --json')).json;
    vault.edit('Plan.md', (text) => text.replace('dog', 'fox'));
    const { code, stdout, stderr } = await signoff(`undo ${set}`, { ...YES, input: 'e\ny\n' });
    expect([code, vault.read('Plan.md')]).toEqual([1, FILES['Plan.md']]);
    expect(stderr).toContain('Later:\n    The fox sat');
    expect(stdout).toContain('Not undone: This device has no copy of that version of a.mov.');
  });

  it('give a pipe every byte of a diff, and a terminal marked words and no control character', async () => {
    const { signoff, id } = await changed();
    const diff = async (options, more = '') => signoff(`diff ${id} --path Plan${more}`, options);
    const { stdout } = await diff();
    expect(stdout).toContain(
      '@@ -1,2 +1,2 @@\n Intro\n-The cat sat on the mat.\n+The dog\x1b[2J sat on the mat.\n',
    );
    expect((await diff({}, ' --json')).json).toEqual({ id, diff: stdout });
    expect((await diff({ terminal: true })).stdout).toContain(
      '\x1b[31mThe \x1b[0m\x1b[31;7mcat\x1b[0m\x1b[31m sat',
    );
    expect((await diff({ terminal: true, env: { NO_COLOR: '1' } })).stdout).toBe(
      'edited Plan.md\n@@ -1,2 +1,2 @@\n Intro\n-The cat sat on the mat.\n+The dog [2J sat on the mat.\n',
    );
  });
});

describe('on a real disk', () => {
  it('an edit that keeps size and time is seen', async () => {
    const { signoff, listed, at } = await recorded();
    // The files must be old enough for their times to be trusted.
    await expect.poll(() => Date.now() - statSync(at('Old.md')).ctimeMs).toBeGreaterThan(60);
    await signoff('snapshot');
    const { atime, mtime } = statSync(at('Old.md'));
    writeFileSync(at('Old.md'), 'New\n');
    utimesSync(at('Old.md'), atime, mtime);
    expect(await listed()).toEqual([['edited Old.md']]);
  });

  it('a note that iCloud has evicted is not deleted, and one that it brings later is not new', async () => {
    const { listed, at } = await recorded({ ...FILES, '.Far.md.icloud': '' });
    renameSync(at('Old.md'), at('.Old.md.icloud'));
    expect(await listed()).toEqual([]);
    for (const name of ['Old.md', 'Far.md']) renameSync(at(`.${name}.icloud`), at(name));
    expect(await listed()).toEqual([]);
  });

  it.skipIf(process.platform === 'win32')('the manual gets a note back without the product', async () => {
    const { vault, signoff } = await recorded({ ...FILES, '项目/计划.md': '第一版' });
    for (const path of ['Plan.md', '项目/计划.md']) vault.edit(path, (text) => `${text}，改了`);
    await signoff('snapshot');
    const [, script] = /## Without the product[^]*?```sh\n([^]*?)```/.exec(
      readFileSync('docs/guide/restore.md', 'utf8'),
    );
    const recover = (name) => {
      const env = { PATH: process.env.PATH, LANG: 'C.UTF-8' };
      const found = execFileSync('sh', ['-c', script.replace('Plan.md', name)], {
        cwd: vault.root,
        env,
      }).toString();
      return found
        .split('\n')
        .filter((path) => path.includes(name))
        .map((path) => readFileSync(join(vault.root, path), 'utf8'))
        .sort();
    };
    expect([recover('Plan.md'), recover('计划.md')]).toEqual([
      [FILES['Plan.md'], `${FILES['Plan.md']}，改了`],
      ['第一版', '第一版，改了'],
    ]);
  });

  it(
    'a git checkout that changes 2,000 files is one set, without a false deletion',
    { tags: 'soak' },
    async () => {
      const names = Array.from({ length: 2000 }, (_, at) => `${at}.md`);
      const vault = makeVault({
        '.obsidian/': '',
        ...Object.fromEntries(names.map((name) => [`A/${name}`, `The note ${name}\n`])),
      });
      const git = (...args) =>
        execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
          cwd: vault.root,
          env: { PATH: process.env.PATH },
        }).toString();
      const commit = () => [git('add', '-A'), git('commit', '-qm', 'Notes')];
      git('init', '-qb', 'first');
      commit();
      git('checkout', '-qb', 'second');
      mkdirSync(join(vault.root, 'B'));
      for (const [at, name] of names.entries()) {
        if (at % 4 > 0) vault.edit(`A/${name}`, (text) => `${text}More\n`);
        if (at % 4 < 2) renameSync(join(vault.root, 'A', name), join(vault.root, 'B', name));
      }
      commit();
      const signoff = signoffIn(vault.root);
      await signoff('snapshot');
      git('checkout', '-q', 'first');
      expect(git('status', '--porcelain')).toBe('');
      const { sets } = (await signoff('changes --json')).json;
      expect(sets).toMatchObject([{ summary: 'Edited 1,000 files, moved 1,000 files', concerns: [] }]);
      await signoff(`undo ${sets[0].id}`, YES);
      git('add', '-A');
      expect(git('diff', '--cached', '--stat', 'second')).toBe('');
    },
  );

  it('processes that record and compact at once lose no version', { tags: 'soak' }, async () => {
    const { vault, signoff, at } = await recorded();
    const programs = [builtSignoffIn(vault.root), builtSignoffIn(vault.root), builtSignoffIn(vault.root)];
    for (let round = 0; round < 20; round++) {
      vault.write('Plan.md', `Version ${round}\n`);
      const results = await Promise.all(programs.map((program) => program('snapshot --json')));
      expect(results).toMatchObject(programs.map(() => ({ code: 0, json: { unreadable: [] } })));
    }
    const { versions } = (await signoff('history Plan --json')).json;
    expect(versions.map(({ kept }) => kept)).toEqual(Array(21).fill(true));
    expect(readdirSync(at('.signoff/history'))).toHaveLength(1);
    await signoff(`restore Plan --to ${versions.at(-1).hash}`, YES);
    expect(vault.read('Plan.md')).toBe(FILES['Plan.md']);
  });
});
