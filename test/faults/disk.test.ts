import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { publishUnlessChanged } from '../../pkg/node/atomic-write';
import { showHealth } from '../../src/core/app/health/show-health';
import { listLog } from '../../src/core/app/list-log';
import { perform } from '../../src/core/app/perform';
import { writeNote } from '../../src/core/app/write';
import { addLogEntry } from '../../src/core/writes/log/operations';
import { scratchFolder } from '../support/vault';
import { writable } from '../support/writes';

const PATH = 'Free/Note.md';
const APPEND = { target: PATH, mode: 'append', text: 'New' };
const LONG = 'A line of a long note.\n'.repeat(2000);

/** Writes as codex, with `meddle` running just before the note is replaced. */
function writeWhile(vault, meddle) {
  const session = vault.session('codex');
  const update = (path, edit) => {
    meddle();
    return session.files.update(path, edit);
  };
  return perform({ ...session, files: { ...session.files, update } }, writeNote, APPEND);
}

describe.skipIf(process.platform === 'win32')('a disk that takes only part of a file', () => {
  /** The system's own limit on a file's size cuts a write short, as a full disk does. */
  function signoffWithRoom(vault, ...args) {
    const command = [
      process.execPath,
      resolve('dist/signoff.js'),
      '--vault',
      vault.root,
      '--agent',
      'codex',
      ...args,
    ];
    const script = 'trap "" XFSZ; ulimit -f 8; exec "$@"';
    return spawnSync('/bin/sh', ['-c', script, 'sh', ...command], {
      env: { HOME: scratchFolder() },
      encoding: 'utf8',
    });
  }

  it('leaves the note whole, names it, and leaves nothing behind', () => {
    const { vault } = writable({ [PATH]: LONG });
    const before = vault.snapshot();
    const { status, stderr } = signoffWithRoom(vault, 'write', PATH, '--mode', 'append', '--text', 'New');
    expect([status, stderr]).toEqual([2, expect.stringMatching(`${PATH} was not changed.*EFBIG`)]);
    expect(fs.readdirSync(join(vault.root, '.signoff/pending'))).toEqual([]);
    expect([vault.snapshot(), fs.readdirSync(join(vault.root, 'Free'))]).toEqual([before, ['Note.md']]);
  });
});

describe.skipIf(process.platform === 'win32')('what is read-only', () => {
  it.each([
    [PATH, 0o444, `${PATH} is read-only`],
    ['Free', 0o555, `The folder of ${PATH} is read-only`],
  ])('%s is left alone, also by root', async (path, mode, message) => {
    const { vault } = writable({ [PATH]: 'One\n' });
    const before = vault.snapshot();
    fs.chmodSync(join(vault.root, path), mode);
    await expect(vault.as('codex')(writeNote, APPEND)).rejects.toThrow(message);
    expect(vault.snapshot()).toEqual(before);
    fs.chmodSync(join(vault.root, path), 0o755);
  });

  it("in the log does not lose a write's entry", async () => {
    const { vault } = writable({ [PATH]: 'One\n' });
    await vault.as('codex')(addLogEntry, { text: 'First' });
    const log = join(vault.root, vault.paths('Signoff/logs')[0]);
    fs.chmodSync(log, 0o444);
    const { id } = await vault.as('codex')(writeNote, APPEND);
    expect((await vault.person(listLog)).entries[0].id).toBe(id);
    fs.chmodSync(log, 0o644);
    await vault.as('codex')(addLogEntry, { text: 'Next' });
    expect(fs.readFileSync(log, 'utf8')).toContain(id);
  });
});

describe('a note that another program', () => {
  it('removes meanwhile is not made again', async () => {
    const { vault } = writable({ [PATH]: 'One\n' });
    await expect(writeWhile(vault, () => vault.remove(PATH))).rejects.toMatchObject({ code: 'not-found' });
    expect(vault.paths()).toEqual(['routes.json']);
  });

  it('saves meanwhile keeps that save', async () => {
    const { vault } = writable({ [PATH]: 'One\n' });
    await expect(writeWhile(vault, () => vault.write(PATH, 'Typed\n'))).rejects.toMatchObject({
      code: 'conflict',
    });
    expect([vault.read(PATH), vault.paths('Signoff')]).toEqual(['Typed\n', []]);
  });

  it('saves at the last moment keeps that save too', () => {
    const { vault } = writable({ [PATH]: 'Typed\n', 'Free/draft': 'Ours\n' });
    const [draft, file] = ['Free/draft', PATH].map((path) => join(vault.root, path));
    expect(publishUnlessChanged(draft, file, Buffer.from('One\n'))).toBe(false);
    expect(vault.read(PATH)).toBe('Typed\n');
  });

  it('saves over the change is no success', async () => {
    const { vault } = writable({ [PATH]: 'One\n' });
    const session = vault.session('codex');
    const update = (...args) => session.files.update(...args).then(() => vault.write(PATH, 'One\n'));
    const writing = perform({ ...session, files: { ...session.files, update } }, writeNote, APPEND);
    await expect(writing).rejects.toThrow('this change is not in it');
    expect((await vault.person(listLog)).entries).toEqual([]);
  });

  it.each([
    ['has emptied to save it', 0],
    ['has saved in part', 8192],
  ])('%s is waited for', async (_, length) => {
    const { vault } = writable({ [PATH]: '' });
    const file = join(vault.root, PATH);
    fs.writeFileSync(file, LONG.slice(0, length));
    // The first look comes at once, and the rest of the save before the second.
    const reading = vault.session('codex').files.readForEdit(PATH);
    fs.appendFileSync(file, LONG.slice(length));
    expect(await reading).toBe(LONG);
  });

  it('removes while health is reading does not stop the check', async () => {
    const { vault } = writable({ [PATH]: 'One\n', 'Signoff/jobs/a.md': 'Gone' });
    const session = vault.session('codex');
    const list = (folder) =>
      session.files
        .list(folder)
        .finally(() => fs.rmSync(join(vault.root, 'Signoff/jobs/a.md'), { force: true }));
    const { findings } = await perform({ ...session, files: { ...session.files, list } }, showHealth, {});
    expect(findings.filter(({ path }) => path.startsWith('Signoff/'))).toEqual([]);
  });
});
