import { acceptChanges, keepChanges } from '../../src/core/app/changes/decisions';
import { listChanges } from '../../src/core/app/changes/operations';
import { runAudit } from '../../src/core/app/changes/run-audit';
import { showStatus } from '../../src/core/app/views/status';
import { writeNote } from '../../src/core/app/write';
import { textHash } from '../../src/core/base/hash';
import { sendReceipts } from '../../src/core/history/receipts';
import { recordPersonsActs } from '../../src/core/history/recording/saved-versions';
import { takeSnapshot } from '../../src/core/history/snapshot';
import { addLogEntry } from '../../src/core/writes/log/operations';
import { decideOn } from './records';
import { makeVault } from './vault';
import { CLOSED_FOLDERS, writable } from './writes';

export const NOTE = 'Append/Day.md';
export const DAY = '---\nupdated: 2026-12-01\n---\n# 周五\n\n## Log\n- one\n- two\n\n## Ghi chú\ntext';
export const REWRITTEN = DAY.replace('one', 'uno');
export const LONG = Array.from({ length: 40 }, (_, at) => `Line ${at} of a long note.\n`).join('');
export const FILES = {
  ...CLOSED_FOLDERS,
  'AGENTS.md': '# Rules\n',
  [NOTE]: DAY,
  'Create/Raw.md': 'raw\n',
  'Propose/Plan.md': 'plan\n',
  'None/Person.md': 'private\n',
  'Free/Board.md': 'board\n',
  'Free/Long.md': LONG,
};

/** A vault whose first snapshot was taken at 10:00. It is 10:01. */
export async function audited(files = {}) {
  const device = auditing(writable({ ...FILES, ...files }).vault);
  await device.sets();
  device.at('10:01');
  return device;
}

/** Whatever takes a time first sets the clock to it. */
export function auditing(vault) {
  const at = (time) => void (time && vault.setNow(`2026-12-25T${time}Z`));
  const report = () => vault.as('cron')(runAudit);
  const sets = async (time?) => (at(time), (await vault.person(listChanges)).sets);
  const write = (target, mode, text, { agent = 'codex', ...options } = {}) =>
    vault.as(agent)(writeNote, { target, mode, text, ...options });
  return {
    vault,
    at,
    report,
    write,
    /** The newest first, after a snapshot. */
    sets,
    /** The paths that the audit reports. */
    audit: async (time?) => (at(time), (await report()).findings.map(({ path }) => path).sort()),
    /** The same without a snapshot, as the Inbox has them. */
    open: async (time?) => (
      at(time),
      (await vault.person(showStatus)).breaches.map(({ path }) => path).sort()
    ),
    /** The concerns of the sets that need the person, each as its kind and path. */
    concerns: async (time?) =>
      (await sets(time))
        .flatMap(({ needsPerson, concerns }) => (needsPerson ? concerns : []))
        .map(({ kind, path }) => `${kind} ${path}`)
        .sort(),
    accept: async () => vault.person(acceptChanges, { changes: (await report()).findings }),
    keep: async () => vault.person(keepChanges, { id: (await sets())[0].id }),
    /** An agent proposes an edit, and the person approves it. */
    approve: async (path, find, text) =>
      decideOn(vault, (await write(path, 'edit', text, { find })).id, 'approve'),
    move(from, to) {
      vault.write(to, vault.read(from));
      vault.remove(from);
    },
    /** The person's editor saves these texts in turn, and the plugin records that. */
    async type(path, ...texts) {
      const context = await vault.context();
      await takeSnapshot(context);
      const now = context.clock.now().getTime();
      const saved = (text) => ({ hash: textHash(text), bytes: Buffer.from(text), at: now, seenAt: now });
      const [previous, version] = [saved(vault.read(path)), saved(texts.at(-1))];
      vault.write(path, texts.at(-1));
      const edit = { path, previous, via: texts.slice(0, -1).map(textHash), version, since: now };
      const { history } = await takeSnapshot(context, {
        prepare: (open) => recordPersonsActs(context, open, [edit]),
      });
      await sendReceipts(context, history);
    },
  };
}

const isLog = (path) => path.startsWith('Signoff/logs/');

/**
 * Two copies of a vault, between which a service like Obsidian Sync carries all but dot files. Unless `areStrangers`,
 * each has seen a log entry of the other. It is 10:05.
 */
export async function twoDevices(files = {}, { areStrangers = false } = {}) {
  const desk = await audited(files);
  const laptop = auditing(makeVault({ ...CLOSED_FOLDERS, ...desk.vault.snapshot() }, { device: 'device02' }));
  const base = desk.vault.snapshot();
  const carry = (isWanted) => {
    const held = [desk, laptop].map(({ vault }) => vault.snapshot());
    for (const path of new Set(held.flatMap(Object.keys).filter(isWanted))) {
      const [ours, theirs] = held.map((texts) => texts[path]);
      if (ours !== theirs && ours !== base[path] && theirs !== base[path])
        throw new Error(`${path} conflicts`);
      const [{ vault }, text] = ours === base[path] ? [desk, theirs] : [laptop, ours];
      if (ours !== theirs) (text === undefined ? vault.remove : vault.write)(path, text);
      base[path] = text;
    }
  };
  const world = {
    desk,
    laptop,
    at: (time) => [desk, laptop].forEach((device) => device.at(time)),
    sync: () => carry(() => true),
    syncNotes: () => carry((path) => !isLog(path)),
    syncLog: () => carry(isLog),
  };
  await laptop.sets();
  if (!areStrangers)
    for (const { vault } of [desk, laptop]) await vault.person(addLogEntry, { text: 'Here' });
  world.sync();
  world.at('10:05');
  return world;
}
