import { describe, expect, it } from 'vitest';
import { filterSeen } from '../../../src/core/assistant/feeds/seen';
import { makeVault } from '../../support/vault';

const MAP = {
  routes: { news: 'News', daily: { path: 'Daily', format: 'MMM D, YYYY' } },
  exclude: ['News/private'],
  policy: { timezone: 'Asia/Shanghai' },
};
const vaultWith = (files) => makeVault({ '.obsidian/': '', 'routes.json': MAP, ...files });
const ask = (vault, items, more = {}) =>
  vault.as('hermes')(filterSeen, { items, in: 'news', days: 7, ...more });
const unseen = async (note, item) => (await ask(vaultWith({ 'News/a.md': note }), [item])).unseen;

describe('an item', () => {
  it.each([
    ['https://a.com/p', 'http://www.A.com/p/?utm_source=x&fbclid=1#top'],
    ['https://a.com/p?b=2&amp;a=1&ref=rss', 'https://a.com/p?a=1&b=2'],
    ['https://a.com/p#:~:text=word', 'a.com/p'],
    ['See a.com/p.', 'https://a.com/p'],
    ['[A](https://a.com/%E4%B8%AD%E6%96%87 "title")', 'https://a.com/中文'],
    ['[https://b.com/](https://a.com/p)', 'https://a.com/p'],
    ['(see https://a.com/Go_(game)).', 'https://a.com/Go_%28game%29'],
    ['**https://a.com/p**, then', 'https://a.com/p'],
    ['| <https://a.com/p>|', 'https://a.com/p'],
    ['https://a.com/a\\_b', 'https://a.com/a_b'],
    ['见https://a.com/p，很好', 'https://a.com/p'],
    ['（https://a.com/p）。', 'https://a.com/p'],
    ['https://a.com/q、https://a.com/p；', 'https://a.com/p'],
    ['(https://a.com/q),(https://a.com/p)', 'https://a.com/p'],
    ['[一](https://a.com/q)和[二](https://a.com/p)', 'https://a.com/p'],
    ['---\nsource: "https://a.com/p"\n---\n', 'https://a.com/p'],
    ['https://x.com/a/status/1?s=20', 'https://x.com/a/status/1'],
    ['https://arxiv.org/pdf/2412.01234v3.pdf', 'https://arxiv.org/abs/2412.01234v1'],
    ['https://arxiv.org/abs/2412.01234这篇', 'arXiv:2412.01234v2'],
    ['论文2412.01234v2。', 'https://arxiv.org/pdf/2412.01234'],
    ['arXiv:2412.01234.', '2412.01234'],
    ['https://arxiv.org/abs/hep-th/9901001v2', 'hep-th/9901001'],
    ['发布了V1.2。', 'v1.2'],
    ['Fixes CVE-2026-1234.', 'cve-2026-1234'],
  ])('is seen in %j as %j', async (note, item) => {
    expect(await unseen(note, item)).toEqual([]);
  });

  it.each([
    ['https://a.com/p?id=1', 'https://a.com/p?id=2'],
    ['https://a.com/p?id=1', 'https://a.com/p'],
    ['https://a.com/p?s=cats', 'https://a.com/p?s=dogs'],
    ['https://a.com/p?q=%D6%D0', 'https://a.com/p?q=%CE%C4'],
    ['https://a.com/p?ref=main', 'https://a.com/p?ref=dev'],
    ['https://a.com/#/one', 'https://a.com/#/two'],
    ['https://a.com/#!one', 'https://a.com/'],
    ['https://a.com/changelog#v1.2', 'https://a.com/changelog#v1.3'],
    ['https://a.com/post-2', 'https://a.com/post'],
    ['https://a.com/post', 'https://a.com/post/2'],
    ['https://a.com/wiki/A股', 'https://a.com/wiki/A'],
    ['https://a.com/wiki/2026年', 'https://a.com/wiki/2026'],
    ['https://a.com/AbC', 'https://a.com/abc'],
    ['https://a.com/a%2Fb', 'https://a.com/a/b'],
    ['https://a.com:8080/p', 'https://a.com/p'],
    ['https://beta.com/p', 'https://a.com/p'],
    ['https://a.com/tag/v1.20', 'https://a.com/tag/v1.2'],
    ['https://a.com/tag/v1.2', 'https://a.com/tag/v1.3'],
    ['v1.20 v1.2.1 v1.2-rc1 dev1.2', 'v1.2'],
    ['2412.01234', '2412.0123'],
    ['10.1145/2412.01234', '2412.01234'],
    ['CVE-2026-12345', 'CVE-2026-1234'],
  ])('is new beside %j as %j', async (note, item) => {
    expect(await unseen(note, item)).toEqual([item]);
  });

  it('comes once, in its own spelling and order', async () => {
    const items = ['https://B.com/?utm_x=1', '', 'https://a.com', 'b.com/', ' V9 ', 'v9'];
    expect(await ask(vaultWith({ 'News/a.md': 'https://a.com/' }), items)).toEqual({
      unseen: ['https://B.com/?utm_x=1', 'V9'],
      seen: ['https://a.com'],
    });
  });
});

describe('a note', () => {
  const [OLD, NEW] = ['2026-01-01T00:00:00Z', '2026-12-24T00:00:00Z'];

  it.each([
    ['News/2026-12-18 AI.md', '', OLD, true],
    ['News/2026-12-17 AI.md', '', NEW, false],
    ['News/2026年12月20日.md', '', OLD, true],
    ['News/2026/01/02.md', '', NEW, false],
    ['News/a.md', 'date: 2026-12-20', OLD, true],
    ['News/a.md', 'created: 2026-01-01', NEW, false],
    ['News/a.md', 'created: 2026-01-01\nupdated: 2026-12-24', OLD, true],
    ['News/Release 10.11.12.md', '', NEW, true],
    ['News/a.md', '', OLD, false],
    ['News/private/a.md', '', NEW, false],
    ['Other/a.md', '', NEW, false],
  ])('%s with %j, changed at %s, counts: %s', async (path, properties, modified, counts) => {
    const vault = vaultWith({});
    vault.write(path, `---\n${properties}\n---\nhttps://a.com/p\n`, new Date(modified));
    expect((await ask(vault, ['https://a.com/p'])).seen).toHaveLength(counts ? 1 : 0);
  });

  it('of a day goes by its name, in any format', async () => {
    const vault = vaultWith({ 'Daily/Jan 2, 2026.md': 'old' });
    vault.write('Daily/Dec 24, 2026.md', 'new', new Date(OLD));
    expect((await ask(vault, ['old', 'new'], { in: 'daily' })).seen).toEqual(['new']);
  });

  it('that is excluded or mistyped is an error, not a list of news', async () => {
    const vault = vaultWith({ 'News/private/a.md': 'v1' });
    await expect(ask(vault, ['v1'], { in: 'News/private' })).rejects.toMatchObject({ code: 'refused' });
    await expect(ask(vault, ['v1'], { in: 'nwes' })).rejects.toThrow('nwes');
  });
});
