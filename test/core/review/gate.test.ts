import { describe, expect, test } from 'vitest';
import { gateFor, showGate } from '../../../src/core/review/gate/gate';
import { rateDomains } from '../../../src/core/review/gate/rate-domains';
import { archiveHandoff, reviewHandoff } from '../../../src/core/review/handoffs/operations';
import { CANONICAL, factVault, fold, handOver, HEADER, ratings, row } from '../../support/facts';
import { decideOn } from '../../support/records';

const FACTS = [{ key: 'blog.port', value: '8443' }];

describe('the age of a fact', () => {
  test.each([
    ['2026-11-25', 'OK'],
    ['2026-11-24', 'WARN fact-old'],
    ['2026-10-26', 'WARN fact-old'],
    ['2026-10-25', 'WARN_HIGH fact-old'],
    ['2026年12月1日', 'OK'],
    ['[[2026-11-01]]', 'WARN fact-old'],
    ['ngày 1 tháng 11 năm 2026', 'WARN fact-old'],
    ['Dec 20, 2026 by Minh', 'OK'],
    ['05/12/2026', 'OK'],
    ['', 'WARN fact-undated'],
    ['soon', 'WARN fact-undated'],
  ])('verified "%s" is %s', async (day, rating) => {
    expect(await ratings(factVault(HEADER + row({ day })))).toEqual({ nginx: rating });
  });

  test('is limited by the policy, and by its domain before that', async () => {
    const policy = { freshness: { maxAgeDays: 4, domains: { DB: { maxAgeDays: 2 } } } };
    const vault = factVault(HEADER + row() + row({ key: 'db.port', domain: 'db' }), { policy });
    expect(await ratings(vault)).toEqual({ db: 'WARN_HIGH fact-old', nginx: 'WARN fact-old' });
  });

  test('is no reason in a table that keeps no dates', async () => {
    expect(await ratings(factVault('| Key | Fact |\n|-|-|\n| a | 1 |\n'))).toEqual({ general: 'OK' });
  });
});

describe('a handoff', () => {
  test('with facts warns, and after 48 hours holds, whether reviewed or accepted meanwhile', async () => {
    const vault = factVault(null);
    const id = await handOver(vault, FACTS);
    vault.setNow('2026-12-27T09:59:00Z');
    await vault.as('claude')(reviewHandoff, { id });
    await decideOn(vault, id, 'approve');
    expect(await ratings(vault)).toEqual({ nginx: 'WARN handoff-waiting' });
    vault.setNow('2026-12-27T10:01:00Z');
    expect(await ratings(vault)).toEqual({ nginx: 'WARN_HIGH handoff-waiting' });
  });

  test('that is deferred does not wait, and starts anew on its day', async () => {
    const vault = factVault(null);
    await decideOn(vault, await handOver(vault, FACTS), 'defer', { until: '2027-01-10' });
    vault.setNow('2027-01-09T10:00:00Z');
    expect(await ratings(vault)).toEqual({ nginx: 'OK' });
    vault.setNow('2027-01-11T10:00:00Z');
    expect(await ratings(vault)).toEqual({ nginx: 'WARN handoff-waiting' });
  });

  test('without facts is no reason, and an untriaged one only ever warns', async () => {
    const vault = factVault(null);
    await handOver(vault, []);
    await handOver(vault, FACTS, { rollback: '', domains: ['db'] });
    vault.setNow('2027-03-01T00:00:00Z');
    expect(await ratings(vault)).toEqual({ db: 'WARN handoff-untriaged', nginx: 'OK' });
  });
});

describe('a waiting fact', () => {
  test.each([
    [[], FACTS, ['nginx']],
    [['db'], FACTS, ['db', 'nginx']],
    [[], [...FACTS, { key: 'new', value: '1' }], ['general', 'nginx']],
  ])('sent in %j bears on the domain of the row that it would change (%#)', async (domains, facts, held) => {
    const vault = factVault(HEADER + row({ value: '80' }));
    await handOver(vault, facts, { domains });
    vault.setNow('2026-12-28T10:00:00Z');
    expect(await ratings(vault)).toEqual(
      Object.fromEntries(held.map((domain) => [domain, 'WARN_HIGH handoff-waiting'])),
    );
  });
});

describe('a domain that a handoff names', () => {
  const STALE = HEADER + row({ source: '[[Gone]]' });
  const gateOf = (vault) => vault.person(showGate, { domains: ['ngnix'] });
  const decided = (decision) => (vault, id) => decideOn(vault, id, decision);
  const archived = (vault, id) => vault.as('claude')(archiveHandoff, { id });

  test.each([
    ['untriaged', { rollback: '' }, []],
    ['untriaged, then archived', { rollback: '' }, [archived]],
    ['submitted', {}, []],
    ['reviewed', {}, [(vault, id) => vault.as('claude')(reviewHandoff, { id })]],
    ['deferred', {}, [decided('defer')]],
    ['rejected, then archived', {}, [decided('reject'), archived]],
    [
      'accepted under another name',
      { domains: ['site'] },
      [
        decided('approve'),
        archived,
        (vault) =>
          vault.edit(vault.paths('Signoff/handoffs')[0], (text) => text.replace('"site"', '"ngnix"')),
      ],
    ],
  ])('lifts no hold when that is %s', async (_, fields, steps) => {
    const vault = factVault(STALE);
    const id = await handOver(vault, [], { domains: ['ngnix'], ...fields });
    for (const step of steps) await step(vault, id);
    expect(await gateOf(vault)).toMatchObject({ holds: true, unknown: ['ngnix'] });
  });

  test('shows its own rating first', async () => {
    const vault = factVault(STALE);
    await handOver(vault, [], { domains: ['ngnix'], rollback: '' });
    expect((await gateOf(vault)).domains).toMatchObject([
      { domain: 'ngnix', status: 'WARN', known: false },
      { domain: 'nginx', status: 'WARN_HIGH', known: true },
    ]);
  });

  test('is known once the person accepts that, and stays so in the archive', async () => {
    const vault = factVault(STALE);
    const id = await handOver(vault, [], { domains: ['ngnix'] });
    for (const step of [decided('approve'), archived]) {
      await step(vault, id);
      expect(await gateOf(vault)).toMatchObject({ holds: false, unknown: [] });
    }
  });
});

describe('a canonical note that facts were folded into', () => {
  async function gone() {
    const vault = factVault(null);
    const { id } = await fold(vault, FACTS);
    await vault.as('claude')(archiveHandoff, { id });
    const text = vault.read(CANONICAL);
    vault.remove(CANONICAL);
    return { vault, text, gate: () => vault.person(showGate, { domains: ['nginx'] }) };
  }

  test('holds once it is moved, and names the route that mends that', async () => {
    const { vault, text, gate } = await gone();
    const path = `00 System/${CANONICAL}`;
    vault.write(path, text);
    const message = expect.stringContaining(`"canonical": "${path}"`);
    expect(await gate()).toMatchObject({
      holds: true,
      domains: [{ reasons: [{ kind: 'canonical-missing', path, message }] }],
    });
    vault.edit('routes.json', (map) => map.replace('"work"', `"canonical": "${path}", "work"`));
    expect(await gate()).toMatchObject({ holds: false, domains: [{ facts: 1 }] });
  });

  test('holds once it is deleted, until the person starts over', async () => {
    const { vault, gate } = await gone();
    expect((await gate()).domains[0].reasons[0].message).toContain('make an empty note there');
    vault.write(CANONICAL, '');
    expect((await gate()).holds).toBe(false);
  });
});

describe('holding', () => {
  const NOTE =
    HEADER +
    row({ domain: 'Máy chủ', source: '[[Gone]]' }) +
    row({ key: 'a', domain: 'old', day: '2026-11-01' }) +
    row({ key: 'b', domain: 'site' });
  const holds = async (domains, risk, hold = undefined) => {
    const vault = factVault(NOTE, { policy: { freshness: { hold } } });
    return (await gateFor(await vault.context(), { domains, risk })).holds;
  };

  test.each([
    [['MÁY CHỦ'.normalize('NFD')], 'high', true],
    [['site', 'máy chủ'], 'high', true],
    [['site'], 'high', false],
    [['site', 'unheard'], 'high', false],
    [['old'], 'high', false],
    [['máy chủ'], 'medium', false],
    [['unheard'], 'high', true],
    [undefined, 'high', true],
  ])('a job in %j at %s risk is held: %s', async (domains, risk, expected) => {
    expect(await holds(domains, risk)).toBe(expected);
  });

  test('can be made stricter, but never for low risk', async () => {
    expect(await holds(['old'], 'high', { high: 'WARN' })).toBe(true);
    expect(await holds(['old'], 'medium', { medium: 'WARN_HIGH' })).toBe(false);
    expect(await holds(['máy chủ'], 'medium', { medium: 'WARN_HIGH' })).toBe(true);
    expect(await holds(['old'], 'high', { medium: 'WARN' })).toBe(true);
    expect(await holds(['máy chủ'], 'low', { low: 'WARN', medium: 'WARN' })).toBe(false);
  });

  test('cannot be made laxer', async () => {
    expect(await holds(['máy chủ'], 'high', { high: 'never' })).toBe(true);
  });

  test('names the domains that it knows nothing about', async () => {
    const gate = await factVault(NOTE).person(showGate, { domains: ['SITE', 'ngnix'] });
    expect(gate).toMatchObject({ holds: false, unknown: ['ngnix'], domains: [{ domain: 'site' }] });
  });

  test('never happens in a vault without facts', async () => {
    expect(await factVault(null).person(showGate)).toMatchObject({ holds: false, status: 'OK', domains: [] });
  });
});

test('the gate reads the canonical note and its sources, and lists only the handoffs', async () => {
  const vault = factVault(HEADER + row({ source: '[[Work/Proxy]]' }), { files: { 'Work/Other.md': 'x' } });
  const context = await vault.context();
  const touched = [];
  const noting = (method) => (path) => (touched.push(path), context.files[method](path));
  await rateDomains({
    ...context,
    index: undefined,
    files: { ...context.files, read: noting('read'), list: noting('list') },
  });
  expect(touched).toEqual([CANONICAL, 'Work/Proxy.md', 'Signoff/handoffs']);
});

test('a canonical note that cannot be read holds, and says why', async () => {
  const context = await factVault(HEADER, { policy: { freshness: { domains: { nginx: {} } } } }).context();
  const files = { ...context.files, read: () => Promise.reject(new Error('Not downloaded')) };
  const gate = await gateFor({ ...context, files }, { domains: ['nginx'], risk: 'high' });
  expect(gate).toMatchObject({
    holds: true,
    domains: [{ reasons: [{ message: 'Not downloaded', path: CANONICAL }] }],
  });
});
