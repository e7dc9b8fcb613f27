import { readFileSync } from 'node:fs';
import { format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { runAudit } from '../../src/core/app/changes/run-audit';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { listLog } from '../../src/core/app/list-log';
import { previewUndo } from '../../src/core/app/undo/operations';
import { hashOf } from '../../src/core/base/hash';
import { DAY, HOUR } from '../../src/core/base/time-units';
import { textsOfWrite } from '../../src/core/history/undo/write-versions';
import { fileFailure } from '../../src/core/vault/ports';
import { resumeAgents } from '../../src/core/writes/config/pause-operations';
import { withHistory } from '../core/history/store-vault';
import { rounds } from '../support/rounds';
import { makeVault, vaultAt } from '../support/vault';

const KEPT = 'test/compat/versions/0.2.0';
const HOME = '00 System/Signoff';
const PROXY = '04 Knowledge/Reverse proxy.md';
const { now, answers } = JSON.parse(readFileSync(`${KEPT}/answers.json`, 'utf8'));
const { entries } = answers['log --limit 1000'].json;
const FILES = vaultAt(`${KEPT}/vault`).snapshot();
const PORT = entries.find(({ summary }) => summary === 'Noted the new port');
const PORT_NOTE = Object.keys(FILES).find((path) => path.endsWith(`/${PORT.id}.md`));

/** `demohost` is the device that wrote the vault, and `demodesk` the plugin on the same computer. */
function open(device = 'demohost', files = FILES) {
  const vault = withHistory(makeVault({}, { device }));
  vault.setNow(now);
  for (const [path, text] of Object.entries(files)) vault.write(path, text);
  for (const member of device === 'demohost' ? [device, 'demodesk'] : [])
    vault.write(`.signoff/devices/${member}.${device}`, '');
  return vault;
}

const without = (pattern) =>
  Object.fromEntries(Object.entries(FILES).filter(([path]) => !pattern.test(path)));
const oldNotes = (vault) => vault.paths(HOME).filter((path) => /\/(?:undo|audit|runs)\//.test(path));
const findings = async (vault) =>
  (await vault.call(runAudit)).findings.map(({ rule, path }) => `${rule} ${path}`);

/** The texts that each old write would be undone with, by the write's id. */
async function undoable(vault) {
  const [context, history] = [await vault.context(), await vault.history()];
  const texts = {};
  for (const entry of entries.filter(({ id }) =>
    Object.keys(FILES).some((path) => path.endsWith(`/${id}.md`)),
  )) {
    const found = (entry.before ?? entry.after) && (await textsOfWrite(context, history, entry));
    if (found) texts[entry.id] = found;
  }
  return texts;
}

describe("0.2.0's undo notes", () => {
  it('undo the same before and after they are removed, and after Prettier', async () => {
    const [vault, formatted] = [open(), open()];
    const before = await undoable(vault);
    const exact = entries.filter(({ id, after }) => before[id] && hashOf(before[id].after) === after);
    expect(exact.length).toBeGreaterThan(20);
    expect(exact.map(({ id }) => hashOf(before[id].before))).toEqual(exact.map((entry) => entry.before));
    for (const path of formatted.paths(`${HOME}/undo`))
      formatted.write(path, await format(formatted.read(path), { parser: 'markdown' }));
    for (const each of [vault, formatted]) {
      expect(await each.call(previewUndo, { id: PORT.id })).toMatchObject([{ path: PROXY }]);
      await each.record();
      await each.compact();
      expect([each.paths(`${HOME}/undo`), await undoable(each)]).toEqual([[], before]);
      await each.undo(PORT.id);
      expect(each.read(PROXY)).not.toContain('8443');
    }
  });

  it('that are half synced wait until they are whole', async () => {
    const vault = open('demohost', { ...FILES, [PORT_NOTE]: FILES[PORT_NOTE].slice(0, 200) });
    await vault.record();
    vault.write(PORT_NOTE, FILES[PORT_NOTE]);
    await vault.record();
    await vault.undo(PORT.id);
    expect([vault.read(PROXY), vault.paths(`${HOME}/undo`)]).toEqual([
      expect.not.stringContaining('8443'),
      [],
    ]);
  });

  it('that a crash left pending are finished', async () => {
    const vault = open('demohost', {
      ...without(new RegExp(PORT.id)),
      [`${HOME}/undo/pending/${PORT.id}.md`]: FILES[PORT_NOTE],
    });
    for (const path of vault.paths(`${HOME}/logs`))
      vault.edit(path, (text) => text.replace(new RegExp(`^- .*${PORT.id}.*\n`, 'm'), ''));
    const logged = async () =>
      (await vault.call(listLog, { limit: 1000 })).entries.filter(({ id }) => id === PORT.id);
    await vault.record();
    await vault.undo(PORT.id);
    expect([await logged(), await vault.files.listHidden('pending')]).toEqual([[PORT], []]);
    expect(vault.read(PROXY)).not.toContain('8443');
  });
});

describe("0.2.0's breaches", () => {
  it('stay quiet if they were accepted, also once the notes are gone', async () => {
    const vault = open();
    await vault.call(resumeAgents);
    for (const wait of [0, 31 * DAY, 2 * HOUR, 2 * HOUR]) {
      vault.wait(wait);
      vault.write('Clock.md', String(Math.random()));
      expect(await findings(vault)).toEqual([]);
    }
    expect(oldNotes(vault)).toEqual([]);
  });

  it('stay open if they were not, also once the notes are gone', async () => {
    const vault = open('demohost', without(/audit\/(?:Accepted|Receipts)/));
    await vault.call(resumeAgents);
    for (const wait of [0, 31 * DAY, 2 * HOUR]) {
      vault.wait(wait);
      vault.write('Clock.md', String(Math.random()));
      expect([await findings(vault), oldNotes(vault)]).toEqual([['protected-change AGENTS.md'], []]);
    }
  });
});

describe('the migration', () => {
  const OPEN = without(/audit\/(?:Accepted|Receipts)/);
  const outcome = async (vault) => ({
    findings: await findings(vault),
    texts: await undoable(vault),
    old: oldNotes(vault),
    sets: await vault.listed(),
  });

  it('can be killed half-way', { tags: 'sampled' }, async () => {
    const whole = await outcome(open('demohost', OPEN));
    const stride = 15 / rounds(5);
    for (let [nth, steps] = [4, Infinity]; steps >= nth; nth += stride) {
      const vault = open('demohost', OPEN);
      steps = 0;
      const dying = ['createHidden', 'removeHidden', 'create', 'append', 'remove'].map((name) => [
        name,
        (path, ...rest) =>
          ++steps >= nth ? Promise.reject(fileFailure(path, 'Killed')) : vault.files[name](path, ...rest),
      ]);
      await vault
        .call(snapshot, {}, { files: { ...vault.files, ...Object.fromEntries(dying) } })
        .catch((error) => expect(error.message).toContain('Killed'));
      expect(await outcome(vault), `step ${nth}`).toEqual(whole);
    }
  });

  it('can be run by two programs at once', async () => {
    const vault = open('demohost', OPEN);
    await Promise.all([vault.record(), vault.record()]);
    expect(await outcome(vault)).toEqual(await outcome(open('demohost', OPEN)));
  });

  it('leaves a device on 0.2.0 its notes, and raises nothing when that device removes them', async () => {
    const [vault, other] = [open('newhost1'), open()];
    await vault.record();
    expect(vault.snapshot()).toEqual(FILES);
    await other.record();
    for (const path of vault.paths()) if (!other.paths().includes(path)) vault.remove(path);
    for (const [path, text] of Object.entries(other.snapshot())) vault.write(path, text);
    vault.wait(HOUR);
    expect(await outcome(vault)).toEqual(await outcome(other));
  });
});
