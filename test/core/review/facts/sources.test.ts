import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { undo } from '../../../../src/core/app/undo/operations';
import { openReview } from '../../../../src/core/app/views/operations';
import { verifyFacts } from '../../../../src/core/review/facts/operations';
import { sourceContentOf } from '../../../../src/core/review/facts/source-hash';
import { rateDomains } from '../../../../src/core/review/gate/rate-domains';
import {
  CANONICAL,
  draft,
  factVault,
  fold,
  handOver,
  HEADER,
  PROXY,
  ratings,
  row,
} from '../../../support/facts';
import { decideOn } from '../../../support/records';

const CHANGED = 'WARN_HIGH source-changed';
const MISSING = 'WARN_HIGH source-missing';
const verify = (vault) => vault.person(verifyFacts, { keys: ['blog.port'] });
const rating = async (vault) => (await ratings(vault)).nginx;

async function verified(source, files = {}) {
  const vault = factVault(HEADER + row({ source }), { files });
  await verify(vault);
  return vault;
}

describe('a source', () => {
  test.each([
    '[[Proxy]]',
    '[[work/proxy\\|the proxy]]',
    '[it](Work/Proxy.md)',
    '`Work/Proxy.md` (ports)',
    'Work\\Proxy.md:3',
    'Work/Proxy',
    '/srv/a.conf; Work/Proxy.md',
    '[[CANONICAL_STATE]], [[Proxy]]',
  ])('written %s is followed', async (source) => {
    const vault = await verified(source);
    expect(await rating(vault)).toBe('OK');
    vault.write('Work/Proxy.md', PROXY.replace('8443', '9000'));
    const [{ reasons }] = await rateDomains(await vault.context());
    expect(reasons).toMatchObject([{ kind: 'source-changed', path: 'Work/Proxy.md', key: 'blog.port' }]);
  });

  test.each([
    'https://example.com/a.md',
    '[docs](https://example.com/a.md)',
    '/etc/nginx/README.md',
    'C:\\srv\\a.md',
    '~/notes/a.md',
    '../other/a.md',
    'server:/srv/a.md',
    'nginx/blog.conf',
    'docs/deploy.md',
    './docs/deploy.md:12',
    'docs/deploy.md; Work/Proxy.md',
    '.claude/notes.md',
    'Minh told me',
  ])('written %s is unchecked, not missing', async (source) => {
    const domains = await rateDomains(await (await verified(source)).context());
    expect(domains).toMatchObject([{ status: 'OK', unchecked: ['blog.port'] }]);
  });

  test.each(['[[Gone]]', 'Work/Gone.md', 'work/old/Gone.md', '[[docs/Gone]]', '[x](Gone.pdf)'])(
    'written %s is missing, even once verified',
    async (source) => {
      expect(await rating(await verified(source))).toBe(MISSING);
    },
  );

  const NOTE =
    '---\ntags: [a, b]\nupdated: 2026-12-01\n---\n# Máy chủ\n\nSee [[Old]], [it](Old.md).\n\n|a|b|\n|-|-|\n\n端口8443\n';
  test.each([
    ['line ends and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`, 'OK'],
    ['Unicode form', (text) => text.normalize('NFD'), 'OK'],
    [
      'a formatter',
      (text) =>
        text.replace('[a, b]', '\n  - a\n  - b').replace('|-|-|', '| --- | :-- |').replace('8443', ' 8443'),
      'OK',
    ],
    ['its dates', (text) => text.replace('2026-12-01', '2026-12-30\nlast_verified: 2026-12-30'), 'OK'],
    ['a linked note being renamed', (text) => text.replaceAll('Old', 'New'), 'OK'],
    ['its text', (text) => text.replace('8443', '8444'), CHANGED],
    ['a property', (text) => text.replace('[a, b]', '[a]'), CHANGED],
  ])('changed by %s is %s', async (_, change, expected) => {
    const vault = await verified('[[Note]]', { 'Note.md': NOTE });
    vault.setNow('2026-12-31T00:00:00Z');
    vault.edit('Note.md', change);
    expect(await rating(vault)).toBe(expected);
  });

  test('has the same hash in every release', () => {
    expect(sourceContentOf('Note.md', NOTE).hash).toBe('e017807c');
  });

  test('that names a heading is only that section', async () => {
    const vault = await verified('[[Note#Ports]]', { 'Note.md': '## Ports\n\n8443\n\n## Ideas\n' });
    vault.edit('Note.md', (text) => `${text}\nMore\n`);
    expect(await rating(vault)).toBe('OK');
    vault.edit('Note.md', (text) => text.replace('8443', '1'));
    expect(await rating(vault)).toBe(CHANGED);
  });

  test.each(['Daily/2026-12-25.md', 'log.md'])(
    'that grows by design, as %s does, need only exist',
    async (path) => {
      const vault = await verified(path, { [path]: 'Port 8443\n' });
      vault.edit(path, (text) => `${text}Lunch\n`);
      expect(await rating(vault)).toBe('OK');
      vault.remove(path);
      expect(await rating(vault)).toBe(MISSING);
    },
  );

  test('that was once seen is missing when its whole folder goes, also once verified again', async () => {
    const vault = await verified('docs/deploy.md', { 'docs/deploy.md': 'Steps' });
    vault.remove('docs');
    expect(await rating(vault)).toBe(MISSING);
    await verify(vault);
    expect(await rating(vault)).toBe(MISSING);
  });

  test('that was moved keeps its hash through a fold', async () => {
    const vault = await verified('Work/Proxy.md');
    vault.remove('Work/Proxy.md');
    vault.write('Servers/Proxy.md', PROXY);
    await fold(vault, [{ key: 'blog.port', value: '9000' }]);
    expect(await rating(vault)).toBe('OK');
  });

  test('may be renamed in Obsidian, or moved with its links left behind', async () => {
    const vault = await verified('[[Work/Proxy]]');
    vault.remove('Work/Proxy.md');
    vault.write('Elsewhere/Proxy.md', 'Another note of that name');
    expect(await rating(vault)).toBe(MISSING);
    vault.write('Servers/Proxy.md', PROXY);
    expect(await rating(vault)).toBe('OK');
    vault.remove('Servers/Proxy.md');
    vault.write('Work/Gateway.md', PROXY);
    vault.edit(CANONICAL, (text) => text.replace('Work/Proxy', 'Gateway'));
    expect(await rating(vault)).toBe('OK');
  });

  test.each([
    ['---\nupdated: 2026-12-21\n---\n', CHANGED],
    ['---\nupdated: 2026-12-20T23:00\n---\n', 'OK'],
    ['Saved today, with no date in it', 'OK'],
  ])('without a kept hash goes by its own date: %j', async (text, expected) => {
    expect(
      await rating(factVault(HEADER + row({ source: '[[Note]]' }), { files: { 'Note.md': text } })),
    ).toBe(expected);
  });

  test('counts as verified once a new date is typed over the old', async () => {
    const vault = await verified('[[Proxy]]');
    vault.write('Work/Proxy.md', 'Rewritten');
    vault.setNow('2026-12-27T00:00:00Z');
    vault.edit(CANONICAL, (text) => text.replace('| 2026-12-25', '| 2026-12-27'));
    expect(await rating(vault)).toBe('OK');
  });

  test('that an agent names by full path, route or link becomes a link', async () => {
    const vault = factVault(null, { files: { 'Daily/2026-12-25.md': '' } });
    const named = [
      `/home/a/${basename(vault.root)}/Work/Proxy.md`,
      'work:Proxy.md',
      '[[Proxy#Proxy]]',
      'daily',
      '[[Gone]]',
    ];
    await fold(
      vault,
      named.map((source_path, at) => ({ key: `k${at}`, value: '1', source_path })),
    );
    expect([...vault.read(CANONICAL).matchAll(/codex \| (.*?) \|/g)].map(([, cell]) => cell)).toEqual([
      '[[Work/Proxy]]',
      '[[Work/Proxy]]',
      '[[Work/Proxy#Proxy]]',
      '[[Daily/2026-12-25]]',
      'Gone.md',
    ]);
  });

  test('that changed between handoff and fold is pointed out then, and raises no alarm afterwards', async () => {
    const vault = factVault(null);
    const proposal = await draft(
      vault,
      await handOver(vault, [{ key: 'a', value: '1', source_path: 'Work/Proxy.md' }]),
    );
    const warnings = async () => (await vault.person(openReview, { id: proposal })).preview.warnings;
    expect(await warnings()).toEqual([]);
    vault.setNow('2026-12-25T10:00:10Z');
    vault.write('Work/Proxy.md', 'Rewritten');
    expect(await warnings()).toEqual([expect.stringContaining('Work/Proxy.md was saved after')]);
    await decideOn(vault, proposal, 'approve');
    expect(await rating(vault)).toBe('OK');
  });
});

describe('verifying', () => {
  const NOTE =
    HEADER + row({ source: '[[Proxy]]', day: '20/09/2026' }) + row({ key: 'b', day: '2026-12-01' });

  test('changes one cell, and can be undone', async () => {
    const vault = factVault(NOTE);
    const { id } = await verify(vault);
    expect(vault.read(CANONICAL).replace(/ <!-- 2026-12-25 \w{8} -->/, '')).toBe(
      NOTE.replace('20/09', '25/12'),
    );
    expect(await rating(vault)).toBe('OK');
    await vault.person(undo, { id });
    expect([vault.read(CANONICAL), await rating(vault)]).toEqual([NOTE, 'WARN_HIGH fact-old']);
  });

  test('while a source is missing says so, and still notices that it comes back changed', async () => {
    const vault = await verified('[[Work/Proxy]]');
    vault.remove('Work/Proxy.md');
    vault.setNow('2027-02-10T00:00:00Z');
    expect((await verify(vault)).missing).toEqual(['Work/Proxy']);
    expect(await rating(vault)).toBe(MISSING);
    vault.write('Work/Proxy.md', 'Rewritten');
    expect(await rating(vault)).toBe(CHANGED);
    vault.write('Work/Proxy.md', PROXY);
    expect(await rating(vault)).toBe('OK');
  });

  test("in one domain leaves another's row of that key", async () => {
    const vault = factVault(HEADER + row({ day: '2026-01-01' }) + row({ domain: 'db', day: '2026-01-01' }));
    await vault.person(verifyFacts, { keys: ['blog.port'], domain: 'DB' });
    expect(await ratings(vault)).toEqual({ db: 'OK', nginx: 'WARN_HIGH fact-old' });
  });

  test("is the person's, and names a key that is not there", async () => {
    const vault = factVault(NOTE);
    await expect(vault.as('hermes')(verifyFacts, { keys: ['b'] })).rejects.toMatchObject({ code: 'refused' });
    await expect(vault.person(verifyFacts, { keys: ['b', 'c'] })).rejects.toThrow('no fact with the key "c"');
    expect(vault.read(CANONICAL)).toBe(NOTE);
  });
});
