import { describe, expect, it } from 'vitest';
import { addToDaily, openDaily } from '../../../../src/core/assistant/daily/operations';
import { remember } from '../../../../src/core/assistant/memory/remember';
import { listProposals } from '../../../../src/core/review/proposals/operations';
import { makeVault } from '../../../support/vault';

/** It is Friday, 25 December 2026. */
function vaultWith(files, routes = { all: { path: '', write: 'free' } }) {
  const vault = makeVault({ 'routes.json': { routes, policy: { timezone: 'UTC' } }, ...files });
  vault.setNow('2026-12-25T09:00:00Z');
  return vault;
}

const pathOfToday = async (files) => (await vaultWith(files).as('hermes')(addToDaily, { text: 'x' })).path;

const days = (month) => Array.from({ length: 20 }, (_, at) => `${month}/${at + 10}`);

describe('today’s note', () => {
  it.each([
    ['YYYY-MM-DD_dddd', ['2026-12-25_星期五'], '2026-12-25_星期五'],
    ['YYYY-MM-DD ddd', ['2026-11-02 週一'], '2026-12-25 週五'],
    ['dddd, D-M-YYYY', ['thứ năm, 24-12-2026'.normalize('NFD')], 'thứ sáu, 25-12-2026'],
    ['YYYY/MMMM/DD', ['2026/Dezember/23'], '2026/Dezember/25'],
    ['YYYY-MM-DD dddd', ['2026-12-24 星期四', '2026-12-24 Thursday'], '2026-12-25 星期五'],
    ['YYYY-MM-DD dddd', ['2026-12-23 星期三', '2026-12-24 Thursday'], '2026-12-25 Friday'],
    ['YYYY-MM-DD dddd', ['2026-12-24 giovedì'], '2026-12-25 venerdì'],
    ['YYYY-MM-DD dddd', ['2026-12-21 poniedziałek'], '2026-12-25 piątek'],
    ['YYYY-MM-DD ddd', ['2026-12-24 Thu', '2026-12-23 Wed'], '2026-12-25 Fri'],
    // Danish and Norwegian have the same word for Monday.
    ['YYYY-MM-DD dddd', ['2026-12-21 mandag'], '2026-12-25 fredag'],
    ['YYYY/MMMM/DD', ['2026/novembre/30'], '2026/décembre/25'],
    ['YYYY/MMMM/DD', ['2026/ottobre/01', ...days('2026/novembre')], '2026/dicembre/25'],
    ['YYYY/MMMM/DD', ['2026/Oktober/01', ...days('2026/November')], '2026/Dezember/25'],
    ['YYYY/MMMM/DD', ['2026/novembre/30', '2026/desembre/25', '2026/décembre/25'], '2026/décembre/25'],
    ['YYYY-MM-DD dddd', [], '2026-12-25 Friday'],
  ])('in the format %s, after %j, is %s', async (format, names, wanted) => {
    const notes = Object.fromEntries(names.map((name) => [`Days/${name}.md`, 'Mine\n']));
    const settings = { '.obsidian/daily-notes.json': { folder: 'Days', format } };
    expect(await pathOfToday({ ...settings, ...notes })).toBe(`Days/${wanted}.md`);
  });

  const day = { enabled: true, folder: 'Journal', format: 'YYYYMMDD' };
  it.each([
    [{ daily: day }, ['periodic-notes'], 'Journal/20261225.md'],
    [
      { activeCalendarSet: 'Work', calendarSets: [{ id: 'Default' }, { id: 'Work', day }] },
      ['periodic-notes'],
      'Journal/20261225.md',
    ],
    [{ daily: { ...day, enabled: false } }, ['periodic-notes'], 'Days/2026-12-25.md'],
    [{ daily: day }, ['calendar'], 'Days/2026-12-25.md'],
  ])('goes by Periodic Notes only while that makes it: %j, %j', async (data, enabled, wanted) => {
    const files = {
      '.obsidian/daily-notes.json': { folder: 'Days' },
      '.obsidian/plugins/periodic-notes/data.json': data,
      '.obsidian/community-plugins.json': JSON.stringify(enabled),
    };
    expect(await pathOfToday(files)).toBe(wanted);
  });
});

it('the person is not asked to approve their own action, but an agent is', async () => {
  const vault = vaultWith({}, { daily: { path: 'Days', write: 'propose' }, inbox: 'Unsorted.md' });
  expect(await vault.person(openDaily, {})).toMatchObject({ outcome: 'written', path: 'Days/2026-12-25.md' });
  expect((await vault.person(remember, { text: 'Buy tea' })).outcome).toBe('written');
  expect(vault.read('Unsorted.md')).toContain('Buy tea');
  expect((await vault.person(listProposals)).proposals).toEqual([]);
  expect((await vault.as('hermes')(remember, { text: 'Buy rice' })).outcome).toBe('proposed');
});

it('weeks start on the day that the vault’s notes show', async () => {
  const settings = { folder: 'Days', format: '[W]ww/YYYY-MM-DD' };
  const vault = vaultWith({ '.obsidian/daily-notes.json': settings, 'Days/W50/2026-12-13.md': 'Mine' });
  vault.setNow('2026-12-20T09:00:00Z');
  expect((await vault.as('hermes')(addToDaily, { text: 'x' })).path).toBe('Days/W51/2026-12-20.md');
});
