import { describe, expect, it } from 'vitest';
import { readDate } from '../../../src/core/markdown/dates/read-date';
import { makeVault } from '../../support/vault';
import { findingsOf, pathsOf, withProperties } from './findings';

const OLD = 'updated: 2026-01-01';
const WEEKLY = { 'routes.json': { routes: { work: { path: 'Work', staleAfterDays: 7 } } } };
const WHOLE_VAULT = { 'routes.json': { policy: { staleAfterDays: 30 } } };

const messageFor = async (...lines) =>
  (await findingsOf('stale', { 'A.md': withProperties(...lines) }))[0]?.message;

describe('stale', () => {
  it('leaves an old note that does not claim to be current, even in a folder guessed to be work', async () => {
    expect(await pathsOf('stale', { 'Work/A.md': withProperties(OLD) })).toEqual([]);
  });

  it.each(['active', 'In-Progress', '"[[Active]]"', '["🟢 进行中"]', 'đang làm', '"#status/wip"'])(
    'reports an old note whose status is %s',
    async (status) =>
      expect(await messageFor(OLD, `status: ${status}`)).toMatch(/^358 days old, by its "updated"/),
  );

  it.each(['inactive', 'not started', 'evergreen', '[active, done]'])(
    'leaves the status %s',
    async (status) => expect(await messageFor(OLD, `status: ${status}`)).toBeUndefined(),
  );

  it('allows an open note 90 days', async () => {
    expect(await messageFor('status: active', 'updated: 2026-09-26')).toBeUndefined();
    expect(await messageFor('status: active', 'updated: 2026-09-25')).toMatch(/^91 days/);
  });

  it('goes by the newest date, and names its property as the note spells it', async () => {
    expect(await messageFor('status: open', OLD, 'Date Modified: 2026-06-01')).toContain('"Date Modified"');
  });

  it("falls back on the file's time, and says so", async () => {
    const vault = makeVault(WEEKLY);
    vault.write('Work/Old.md', withProperties('updated: soon'), '2026-12-01T00:00:00Z');
    vault.write('Work/New.md', '');
    expect(await findingsOf('stale', vault)).toMatchObject([
      { path: 'Work/Old.md', message: `24 days old, by the file's time. The route "work" allows 7 days.` },
    ]);
  });

  it("reads an ambiguous date in the note's favour", async () => {
    expect(await messageFor('status: active', 'updated: 01/12/2026')).toBeUndefined();
    expect(await messageFor('status: active', 'updated: 12/01/2026')).toBeUndefined();
    expect(await messageFor('review_after: 01/02/2026', 'reviewed: 2026-01-20')).toBeUndefined();
  });

  it('reports a passed review date until the note is verified on or after it', async () => {
    expect(await messageFor('review_after: 2026-12-01', 'updated: 2026-12-20')).toContain('since 2026-12-01');
    expect(await messageFor('review_after: 2026-12-01', 'last_verified: 2026-11-30')).toBeDefined();
    expect(await messageFor('review_after: 2026-12-01', 'last_verified: 2026-12-01')).toBeUndefined();
  });

  it('waits for a review date that is still to come', async () => {
    expect(await messageFor('review_after: 2027-03-01', 'status: active', OLD)).toBeUndefined();
  });

  it('spares finished, damaged and exempt notes when the whole vault is opted in', async () => {
    const old = withProperties(OLD);
    const vault = makeVault({
      'routes.json': { daily: 'D', raw: 'R', templates: 'T', archive: 'X', policy: { staleAfterDays: 30 } },
      ...Object.fromEntries(
        ['A.md', 'D/a.md', 'R/a.md', 'T/a.md', 'X/a.md', 'log.md'].map((path) => [path, old]),
      ),
      'Done.md': withProperties(OLD, '状态: 已完成'),
      'Ticked.md': withProperties(OLD, 'archived: true'),
    });
    vault.write('Damaged.md', withProperties('status: done', 'a: [b'), '2020-01-01');
    expect(await pathsOf('stale', vault)).toEqual(['A.md']);
  });

  it("lets a route's limit replace the vault's", async () => {
    const map = { routes: { slow: { path: 'Slow', staleAfterDays: 400 } }, policy: { staleAfterDays: 30 } };
    expect(await pathsOf('stale', { 'routes.json': map, 'Slow/A.md': withProperties(OLD) })).toEqual([]);
  });

  it('puts much-linked notes first, and offers to archive only those that may move', async () => {
    const old = withProperties(OLD);
    const files = { ...WHOLE_VAULT, 'AGENTS.md': old, 'Z.md': old, 'Home.md': '[[Z]]' };
    expect(await findingsOf('stale', files)).toMatchObject([
      { path: 'Z.md', fixes: [{ kind: 'verify' }, { kind: 'archive' }] },
      { path: 'AGENTS.md', fixes: [{ kind: 'verify' }] },
    ]);
  });
});

describe('written dates', () => {
  it.each([
    '2026-03-25',
    '2026-03-25T23:10:00+08:00',
    '2026/3/25 09:00',
    '2026.03.25',
    '2026年3月25日',
    '２０２６－０３－２５',
    '[[2026-03-25]]',
    20260325,
    202603251030,
    Date.UTC(2026, 2, 25, 12),
    Date.UTC(2026, 2, 25, 12) / 1000,
    '25/03/2026',
    '3/25/2026 10:30',
    '25 Mar 2026',
    'Wednesday, March 25th 2026, 3:45:00 pm',
    '星期三, 三月 25日 2026, 3:45:00 下午',
    'Thứ 4, ngày 25 tháng 3 năm 2026',
  ])('reads %s', (value) =>
    expect(readDate(value)).toEqual({ earliest: '2026-03-25', latest: '2026-03-25' }),
  );

  it('gives every reading of an ambiguous date', () => {
    expect(readDate('01/02/2026')).toEqual({ earliest: '2026-01-02', latest: '2026-02-01' });
    expect(readDate('26-03-04')).toEqual({ earliest: '2004-03-26', latest: '2026-03-04' });
    expect(readDate('2026-02')).toEqual({ earliest: '2026-02-01', latest: '2026-02-28' });
  });

  it('takes the newest of a list', () => {
    expect(readDate(['2026-05-01', '2026-01-01'])?.latest).toBe('2026-05-01');
  });

  it.each(['YYYY-MM-DD', '{{date}}', '2026-02-30', '0001-01-01', 'maybe', true, null, 3])(
    'reads no date in %s',
    (value) => expect(readDate(value)).toBeUndefined(),
  );
});
