import { describe, expect, it } from 'vitest';
import { Dice } from '../../../scripts/bench/dice';
import { undo } from '../../../src/core/app/undo/operations';
import { appendText } from '../../../src/core/markdown/edits/append-text';
import { addSchedule } from '../../../src/core/monitoring/schedules/add-schedule';
import { finishRun, startRun } from '../../../src/core/monitoring/schedules/runs/operations';
import { pauseAgents, resumeAgents } from '../../../src/core/writes/config/pause-operations';
import { addLogEntry } from '../../../src/core/writes/log/operations';
import { audited, auditing, DAY, FILES, LONG, NOTE, REWRITTEN, twoDevices } from '../../support/audited';
import { rounds } from '../../support/rounds';
import { makeVault } from '../../support/vault';

const BREACH = [`rule ${NOTE}`];
const timeAt = (minutes) =>
  new Date(Date.parse('2026-12-25T10:00Z') + minutes * 60_000).toISOString().slice(11, 16);

describe('on a single device', () => {
  it('nothing waits, not even after the person’s own edits have been logged', async () => {
    const { vault, write, type, concerns } = await audited();
    await write('Free/New.md', 'create', 'x');
    await type('None/Person.md', 'mine');
    await vault.onDevice('device02').as('codex')(addLogEntry, { text: 'The command, on the same disk' });
    vault.write(NOTE, REWRITTEN);
    expect(await concerns()).toEqual(BREACH);
  });

  it('an item stays when another device first appears, and when the log is deleted', async () => {
    const { desk, laptop, sync } = await twoDevices({}, { areStrangers: true });
    await desk.approve('Propose/Plan.md', 'plan', 'approved');
    desk.vault.write(NOTE, REWRITTEN);
    expect(await desk.audit()).toEqual([NOTE]);
    await laptop.vault.person(addLogEntry, { text: 'Here' });
    sync();
    expect([await desk.audit(), await desk.open()]).toEqual([[NOTE], [NOTE]]);
    desk.vault.remove('Signoff/logs');
    expect([await desk.audit('10:06'), await desk.audit('12:00')]).toEqual([[NOTE], [NOTE]]);
  });
});

describe('the person’s edit on another device', () => {
  it('has a grace period for its receipt, which clears the item when it comes later still', async () => {
    const { desk, laptop, syncNotes, syncLog } = await twoDevices();
    await laptop.type(NOTE, REWRITTEN);
    syncNotes();
    expect(await desk.report()).toMatchObject({ findings: [], waiting: [{ path: NOTE }] });
    expect([await desk.open('10:19'), await desk.open('10:21')]).toEqual([[], [NOTE]]);
    syncLog();
    expect([await desk.open(), await desk.sets()]).toMatchObject([[], [{ by: 'person' }]]);
  });

  it('is known when the receipt comes first, and for each version that a sync delivers on the way', async () => {
    const { desk, laptop, syncLog } = await twoDevices();
    await laptop.type(NOTE, 'half', 'done');
    syncLog();
    for (const [time, text] of Object.entries({ '11:00': 'half', '11:05': 'done' })) {
      desk.at(time);
      desk.vault.write(NOTE, text);
      await desk.sets();
    }
    expect(await desk.concerns('12:00')).toEqual([]);
  });

  it('keeps up with an hour of typing, whose receipts come one save late', async () => {
    const { desk, laptop, at, syncNotes, syncLog } = await twoDevices();
    for (let minute = 6; minute < 66; minute += 4) {
      at(timeAt(minute));
      syncLog();
      await laptop.type('None/Person.md', `minute ${minute}`);
      syncNotes();
      expect(await desk.concerns()).toEqual([]);
    }
  });

  it('is told before it is known that another device reads the log, if it could alarm one', async () => {
    const { desk, laptop, sync, at } = await twoDevices({}, { areStrangers: true });
    await desk.write('Free/New.md', 'create', 'x');
    for (const [minute, line] of ['- a thought', '- another one'].entries()) {
      at(timeAt(10 + minute));
      await desk.type(NOTE, DAY.replace('- two', `- two\n${line}`));
      sync();
      await laptop.sets();
    }
    expect(await laptop.concerns('11:00')).toEqual([]);
  });

  it.each([
    ['at the end', (text) => appendText(text, 'one\n\nand two', undefined, NOTE)],
    ['under a heading', (text) => appendText(text, '- three', 'Log', NOTE)],
    ['in both places', (text) => `${appendText(text, '- three', 'Log', NOTE)}\nend\n`],
  ])('is told from what a shell added %s, where both arrive at once', async (_, add) => {
    const { desk, laptop, sync } = await twoDevices();
    await desk.type(NOTE, REWRITTEN);
    desk.vault.edit(NOTE, add);
    sync();
    await laptop.sets();
    expect((await laptop.sets('11:00')).map(({ by, concerns }) => [by, concerns])).toEqual([
      [null, []],
      ['person', []],
    ]);
  });

  it.each([
    [NOTE, REWRITTEN, REWRITTEN.replace('two', 'dos')],
    ['Propose/Plan.md', 'mine\n', 'mine\nadded\n'],
  ])('hides no breach in %s that arrives with it, nor one after that', async (path, typed, written) => {
    const { desk, laptop, sync, at } = await twoDevices();
    await desk.type(path, typed);
    at('10:06');
    desk.vault.write(path, written);
    sync();
    await laptop.sets();
    expect(await laptop.audit('11:00')).toEqual([path]);
    await laptop.accept();
    laptop.vault.write(path, 'wiped');
    await laptop.sets();
    expect(await laptop.audit('12:00')).toEqual([path]);
  });

  it('is not held against an agent whose logged write arrives with it', async () => {
    const { desk, laptop, sync } = await twoDevices();
    await desk.type('Free/Long.md', 'Short\n');
    await desk.write('Free/Long.md', 'append', 'More');
    sync();
    expect([await laptop.concerns(), await laptop.sets()]).toMatchObject([[], [{ by: 'codex' }]]);
  });

  it('covers the merge with an edit here, but nothing after it', async () => {
    const { desk, laptop, syncLog } = await twoDevices();
    await desk.type(NOTE, REWRITTEN);
    await laptop.type(NOTE, DAY.replace('two', 'dos'));
    syncLog();
    desk.vault.write(NOTE, REWRITTEN.replace('two', 'dos'));
    expect([await desk.audit(), await desk.audit('10:30')]).toEqual([[], []]);
    desk.vault.write(NOTE, 'gone');
    await desk.audit();
    expect(await desk.audit('11:00')).toEqual([NOTE]);
  });

  it('is not taken for the work of a run during which it arrived', async () => {
    const { desk, laptop, syncNotes, syncLog } = await twoDevices();
    const cron = desk.vault.as('cron');
    await cron(addSchedule, { name: 'nightly', writes: ['append'] });
    await cron(startRun, { name: 'nightly' });
    await laptop.type('Free/Board.md', 'typed');
    syncNotes();
    await cron(finishRun, { name: 'nightly' });
    expect([await desk.open(), await desk.open('10:21')]).toEqual([[], ['Free/Board.md']]);
    syncLog();
    expect(await desk.audit()).toEqual([]);
  });
});

describe('a decision', () => {
  /** A breach that both devices show. */
  async function breached(...texts) {
    const world = await twoDevices();
    for (const text of texts) {
      world.desk.vault.write(NOTE, text);
      await world.desk.sets();
    }
    world.sync();
    await world.laptop.sets();
    world.at('11:00');
    expect([await world.desk.concerns(), await world.laptop.concerns()]).toEqual([BREACH, BREACH]);
    return world;
  }

  it.each(['desk', 'laptop'])('to keep, on the %s, reaches a device that saw other steps', async (name) => {
    const world = await breached('first', 'second');
    await world[name].keep();
    world.sync();
    expect([await world.desk.concerns(), await world.laptop.concerns()]).toEqual([[], []]);
  });

  it('to undo reaches the other device, and covers no repeat', async () => {
    const { desk, laptop, sync, at } = await breached(REWRITTEN);
    await laptop.vault.person(undo, { id: (await laptop.sets())[0].id });
    sync();
    expect([desk.vault.read(NOTE), await desk.concerns(), await desk.concerns('11:30')]).toEqual([
      DAY,
      [],
      [],
    ]);
    at('12:00');
    desk.vault.write(NOTE, REWRITTEN);
    await desk.sets();
    expect(await desk.concerns('12:30')).toEqual(BREACH);
  });

  it.each([true, false])('is not raised again by an addition after it (seen apart: %s)', async (isSeen) => {
    const { desk, laptop, sync, at } = await twoDevices();
    desk.vault.write(NOTE, REWRITTEN);
    if (isSeen) sync();
    await laptop.sets();
    at('10:06');
    await desk.keep();
    desk.vault.edit(NOTE, (text) => `${text}\nadded\n`);
    sync();
    await laptop.sets();
    expect(await laptop.concerns('11:00')).toEqual([]);
  });

  it('to resume is no deletion on the other device', async () => {
    const { desk, laptop, sync, at } = await twoDevices();
    await desk.vault.person(pauseAgents);
    sync();
    await laptop.sets();
    at('10:10');
    await desk.vault.person(resumeAgents);
    sync();
    expect([await laptop.sets(), await laptop.sets('11:00')]).toEqual([[], []]);
  });
});

describe('a new device', () => {
  it('blesses nothing for the others', async () => {
    const desk = await audited();
    desk.vault.write(NOTE, REWRITTEN);
    const laptop = auditing(makeVault({ ...FILES, ...desk.vault.snapshot() }, { device: 'device02' }));
    await laptop.type('None/Person.md', 'mine');
    for (const path of laptop.vault.paths('Signoff')) desk.vault.write(path, laptop.vault.read(path));
    await desk.sets();
    expect(await desk.audit('11:00')).toEqual([NOTE]);
  });

  it('does not flag what had only not synced yet', async () => {
    const desk = await audited();
    await desk.write('Free/New.md', 'create', 'x');
    const files = {
      ...FILES,
      ...desk.vault.snapshot(),
      'Create/Raw.md': 'an older copy',
      'Free/Long.md': LONG + LONG + LONG,
    };
    delete files['None/Person.md'];
    const laptop = auditing(makeVault(files, { device: 'device02' }));
    await laptop.sets('10:05');
    for (const path of ['Create/Raw.md', 'None/Person.md', 'Free/Long.md'])
      laptop.vault.write(path, FILES[path], '2026-12-01');
    await laptop.sets('10:06');
    expect(await laptop.concerns('11:00')).toEqual([]);
  });
});

describe('a day of honest work on one note, on two devices', () => {
  const seeds = Array.from({ length: rounds(20) }, (_, at) => at + 1);

  it.each(seeds)(
    'raises nothing, and a rewrite after it is caught (seed %i)',
    { tags: 'sampled' },
    async (seed) => {
      const dice = new Dice(seed * 7919);
      const { desk, laptop, at, sync, syncNotes, syncLog } = await twoDevices({
        [NOTE]: DAY.replace(/^---[^]*---\n/, ''),
      });
      const wording = ({ vault }) => /- one.*/.exec(vault.read(NOTE))[0];
      const acts = [
        ({ vault }, step) =>
          vault.edit(NOTE, (text) => appendText(text, `shell ${step}`, dice.pick(['Log', undefined]), NOTE)),
        ({ write }, step) => write(NOTE, 'append', `logged ${step}`),
        (device, step) => device.approve(NOTE, wording(device), `- one, approved ${step}`),
        (device, step) =>
          device.type(NOTE, device.vault.read(NOTE).replace(wording(device), `- one, typed ${step}`)),
      ];
      for (let step = 0; step < 12; step++) {
        const [here, there] = dice.percent(50) ? [desk, laptop] : [laptop, desk];
        const start = 10 + step * 30;
        // The other device is away meanwhile, and sees only the sum.
        for (let act = dice.below(3); act >= 0; act--) {
          at(timeAt(start + 3 - act));
          await dice.pick(acts)(here, `${step}.${act}`);
          if (dice.percent(50)) expect(await here.concerns()).toEqual([]);
        }
        at(timeAt(start + 5));
        dice.pick([syncNotes, syncLog])();
        if (dice.percent(50)) expect(await there.concerns()).toEqual([]);
        at(timeAt(start + 6));
        sync();
        await there.sets();
        expect([step, await there.concerns(timeAt(start + 29))]).toEqual([step, []]);
      }
      at('20:00');
      expect([await desk.concerns(), await laptop.concerns()]).toEqual([[], []]);
      desk.vault.edit(NOTE, (text) => text.replace('- two', '- 2'));
      sync();
      for (const { sets } of [desk, laptop]) await sets();
      expect([await desk.open('21:00'), await laptop.open('21:00')]).toEqual([[NOTE], [NOTE]]);
    },
  );
});
