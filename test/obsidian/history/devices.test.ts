// @vitest-environment jsdom
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { recorderOf } from '../../support/plugin';
import { makeVault } from '../../support/vault';
import { CLOSED_FOLDERS } from '../../support/writes';
import { LONG, movableClock, protectedVault, recorded, wait } from './recorded';

const FILES = { 'Append/Long.md': LONG, 'Create/Links.md': '[[Plan]]' };
const CHANGED = ['Append/Long.md', 'Create/Links.md', 'Create/Raw.md', 'None/Person.md', 'Propose/Goal.md'];
const isLog = (path) => path.startsWith('Signoff/');
const isNote = (path) => !isLog(path);

/** A document has room for one host, so the two take turns. The sync carries no dot files, as Obsidian's does not. */
async function twoDevices(isSetUp) {
  movableClock();
  const device = (vault, mobile) => {
    const options = { mobile, localStorage: {}, alwaysUpdateLinks: true };
    return {
      vault,
      synced: {},
      async use(work) {
        const app = await recorded(vault, options);
        const result = await work?.(app);
        await app.record();
        const recorder = recorderOf(app.host);
        await app.host.stop();
        await recorder.flush();
        wait(60);
        return result;
      },
    };
  };
  const computer = device(await protectedVault(FILES, { isSetUp }), false);
  const phone = device(makeVault({ '.obsidian/': '', ...CLOSED_FOLDERS }), true);
  const sync = (from, to, carries = () => true) => {
    const now = from.vault.snapshot();
    for (const path of Object.keys({ ...from.synced, ...now }).filter(carries)) {
      if (now[path] === from.synced[path]) continue;
      if (now[path] === undefined) to.vault.remove(path);
      else to.vault.write(path, readFileSync(join(from.vault.root, path)), Date.now());
      from.synced[path] = to.synced[path] = now[path];
    }
  };
  sync(computer, phone);
  for (const each of [computer, phone]) await each.use();
  sync(phone, computer);
  return { computer, phone, sync };
}

async function work({ host, save, record }) {
  await host.openNote('None/Person.md');
  for (const word of ['one', 'two']) {
    host.type(word);
    await record();
  }
  await host.openNote('Append/Long.md');
  host.type('', { at: 30, to: LONG.length });
  await save();
  await host.explorer.rename('Propose/Plan.md', 'Goal');
  await host.explorer.choose('Create/Raw.md', 'Delete');
  await host.answer('Delete');
}

const ORDERS = { notes: [isNote, isLog], log: [isLog, isNote] };

describe.each(['notes', 'log'])('when a sync brings the %s first,', (first) => {
  const options = { tags: first === 'log' ? ['soak'] : [] };

  /** Gives the Inbox after each half of the sync. */
  async function arrive(devices, from, to) {
    return to.use(async (app) => {
      const inboxes = [];
      for (const carries of ORDERS[first]) {
        devices.sync(from, to, carries);
        await app.record();
        inboxes.push((await app.overview()).openSets.length);
        wait(60);
      }
      return inboxes;
    });
  }

  it.each([
    ['phone', 'computer'],
    ['computer', 'phone'],
  ])('their work on the %s raises nothing on the %s', options, async (here, there) => {
    const devices = await twoDevices(true);
    const [from, to] = [devices[here], devices[there]];
    await from.use(work);
    expect(await arrive(devices, from, to)).toEqual([0, 0]);
    expect(await to.use((app) => app.verdict())).toEqual({ inbox: [], person: CHANGED });
  });

  it(
    'a phone’s work in a vault that is not set up is known for theirs once its log is there',
    options,
    async () => {
      const devices = await twoDevices(false);
      await devices.phone.use(work);
      // Until the phone's first line arrives, the computer cannot know that there is a phone to wait for.
      expect(await arrive(devices, devices.phone, devices.computer)).toEqual([first === 'notes' ? 1 : 0, 0]);
      expect((await devices.computer.use((app) => app.verdict())).inbox).toEqual([]);
    },
  );
});

it('a computer in a vault that is not set up tells of their work once the phone asks', async () => {
  const devices = await twoDevices(false);
  const { computer, phone, sync } = devices;
  await computer.use(work);
  expect([computer.vault.paths('Signoff'), phone.vault.paths('Signoff')]).toEqual([[], []]);
  for (const [from, to] of [
    [computer, phone],
    [phone, computer],
    [computer, phone],
  ]) {
    sync(from, to);
    expect(await to.use(async ({ overview }) => (await overview()).openSets)).toEqual([]);
  }
  expect((await phone.use((app) => app.verdict())).inbox).toEqual([]);
});

it('an agent’s edit on the computer is not covered by their typing on the phone', async () => {
  const { computer, phone, sync } = await twoDevices(true);
  await computer.use(({ outside }) => outside('None/Person.md', 'Rewritten'));
  sync(computer, phone);
  await phone.use(async ({ host }) => {
    await host.openNote('None/Person.md');
    host.type(', and typed on');
  });
  sync(phone, computer);
  const path = ['None/Person.md'];
  for (const device of [computer, phone])
    expect(await device.use((app) => app.verdict())).toEqual({ inbox: path, nobody: path, person: path });
});
