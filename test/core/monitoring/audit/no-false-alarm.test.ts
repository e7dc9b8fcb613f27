import { describe, expect, it } from 'vitest';
import { appendText } from '../../../../src/core/markdown/edits/append-text';
import { editLogged } from '../../../../src/core/writes/commit';
import { audited } from './audited';

const NOTE = 'Append/Day.md';
const SEEDS = Array.from({ length: 8 }, (_, at) => at + 1);

describe('a day of honest work on one note, checked at random by two devices', () => {
  it.each(SEEDS)('raises nothing, and a rewrite after it is caught (seed %i)', async (seed) => {
    let state = seed * 7919;
    const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
    const { vault, write, on, ...here } = await audited();
    const [other, phone] = [on('device02'), on('phone001')];
    await other.audit('10:01');
    await phone.receipt('Free/Board.md', undefined, 'x');
    const reworded = (text, step) => text.replace(/- one.*/, `- one ${step}`);
    let deliver;
    const acts = [
      (step) => vault.edit(NOTE, (text) => appendText(text, `shell ${step}`, pick(['Log', undefined]), NOTE)),
      (step) => write(NOTE, 'append', `logged ${step}`),
      async (step) =>
        editLogged(await vault.context(), NOTE, (text) => reworded(text, step), {
          action: 'write',
          summary: '',
        }),
      (step) => {
        const before = vault.read(NOTE);
        vault.write(NOTE, reworded(before, step));
        const known = pick([before, undefined]);
        deliver = () => phone.receipt(NOTE, known, reworded(before, step));
      },
    ];
    for (let step = 0; step < 24; step++) {
      const time = (minute) =>
        new Date(Date.parse('2026-12-25T10:10Z') + (step * 20 + minute) * 60_000).toISOString().slice(11, 16);
      for (const device of [here, phone]) device.at(time(0));
      await pick(acts)(step);
      // The product's own writes get the machine's time.
      vault.edit(NOTE, (same) => same);
      if (pick([true, false])) expect(await pick([here, other]).audit(time(1))).toEqual([]);
      phone.at(`${time(0)}:30`);
      await deliver?.();
      deliver = undefined;
      expect(await here.open(time(19))).toEqual([]);
    }
    expect([await here.audit('20:00'), await other.audit('20:00'), await here.open('20:30')]).toEqual([
      [],
      [],
      [],
    ]);
    vault.edit(NOTE, (text) => text.replace('- two', '- 2'));
    await here.audit();
    expect(await other.open('21:00')).toEqual([NOTE]);
  });
});
