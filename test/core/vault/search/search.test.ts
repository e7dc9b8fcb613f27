import { describe, expect, it } from 'vitest';
import { failure, finding } from './finding';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

describe('what a query finds', () => {
  it.each([
    ['Chinese inside a run without spaces', '中文合約', '中文合約轉換體驗課問題'],
    ['two Chinese characters', '设备', '检查所有设备的状态'],
    ['one Chinese character', '猫', '我家的猫很懒'],
    ['Japanese', 'かいぎ', 'きょうのかいぎは中止'],
    ['half-width kana', 'ガイド', 'ｶﾞｲﾄﾞを読む'],
    ['decomposed kana', 'ガイド', 'ガイドを読む'.normalize('NFD')],
    ['Korean with its particle', '회의', '오늘회의는 취소'],
    ['decomposed Korean', '회의', '오늘 회의는'.normalize('NFD')],
    ['mixed scripts, spaced in the note', 'Obsidian插件', '好用的 obsidian 插件'],
    ['mixed scripts, spaced in the query', 'nginx 配置', '修改Nginx配置文件'],
    ['full-width text', 'api 2', 'ＡＰＩ２の仕様'],
    ['a full-width query', 'ＡＰＩ', 'The API'],
    ['Vietnamese without accents', 'duong di hoc', 'Đường đi học'],
    ['decomposed Vietnamese', 'đường', 'Đường đi'.normalize('NFD')],
    ['a decomposed query', 'kế hoạch'.normalize('NFD'), 'Kế hoạch tuần'],
    ['French without accents', "l'ete du coeur", 'L’été du cœur'],
    ['Cyrillic and Greek in another case', 'москва ΟΔΟΣ', 'Москва, οδός'],
    ['Simplified Chinese by Traditional', '這裡為什麼沒有記錄', '这里为什么没有记录'],
    ['Traditional Chinese by Simplified', '头发 随着 "软件"', '隨著頭髮與軟件'],
    ['one Traditional character', '貓', '我家的猫很懒'],
    ['Hebrew without its points', 'שלום', 'שָׁלוֹם'],
    ['Arabic without its vowels, hamza and stretching', 'احمد كتاب', 'أَحْمَد كِتَـــاب'],
    ['plain Arabic by a query with vowels', 'كِتَاب', 'كتاب'],
    ['Russian without its stress', 'замок', 'за\u0301мок'],
    ['Hindi without the nukta', 'जरूर', 'ज़रूर'],
    ['other forms of English words', 'studies making ran runs', 'a study: make it, ran, running'],
    ['a word with a sign in it', 'c++', 'Notes on C++.'],
    ['a question', 'proxy?', 'The proxy is up'],
    ['nothing but signs', '->', 'a -> b'],
    ['an emoji', '🍀', 'Luck 🍀'],
    ['a phrase over a line break', '"new proxy"', 'the new\r\nproxy'],
    ['a word after a broken Chinese character', 'after', Buffer.from('\xe4\xb8AFTER \xe4', 'latin1')],
    ['a note in UTF-16', 'été', Buffer.from('\ufeffUn été', 'utf16le')],
    ['a note with bytes that are not UTF-8', 'after', Buffer.from('caf\xe9 \xc3after', 'latin1')],
  ])('finds %s', async (_, query, text) => {
    const { search } = finding({ 'Hit.md': text, 'Other.md': 'Nothing of the kind, c. 其他' });
    expect(await search(query)).toMatchObject({ results: [{ path: 'Hit.md' }], total: 1, partial: false });
  });

  it.each(['\u200b', '"\u200b \u200b"'])('finds nothing for the invisible query %j', async (query) => {
    expect(await finding({ 'a.md': 'moss' }).paths(query)).toEqual([]);
  });

  it('keeps apart syllables that only begin alike', async () => {
    const { paths } = finding({ 'a.md': '한국 がき'.normalize('NFD') });
    expect([await paths('하'), await paths('か')]).toEqual([[], []]);
  });

  it('wants any word, and a quoted phrase as it stands', async () => {
    const { paths } = finding({ 'a.md': 'port of the blog', 'b.md': 'the blog port', 'c.md': 'a blog' });
    expect(await paths('blog port')).toEqual(['b.md', 'a.md', 'c.md']);
    expect(await paths('"blog port"')).toEqual(['b.md']);
    expect(await paths('“blog port”')).toEqual(['b.md']);
  });

  it('finds a word in the title and another in the text', async () => {
    expect(await finding({ 'Proxy.md': 'port 8443' }).paths('proxy port')).toEqual(['Proxy.md']);
  });

  it('keeps the marks that make another word', async () => {
    const { paths } = finding({ 'a.md': 'ไม้ कुल' });
    expect([await paths('ไม่'), await paths('कल')]).toEqual([[], []]);
  });

  it('searches the start of a huge note, and the words of a drawing but not its data', async () => {
    const drawing = `---\nexcalidraw-plugin: parsed\n---\nlabel\n## Drawing\n\`\`\`compressed-json\n${'zebra'.repeat(900_000)}\n\`\`\``;
    const { paths } = finding({
      'd.excalidraw.md': drawing,
      'huge.md': `first ${'[['.repeat(2_500_000)} last`,
    });
    expect([await paths('label'), await paths('zebra')]).toEqual([['d.excalidraw.md'], []]);
    expect([await paths('first'), await paths('last')]).toEqual([['huge.md'], []]);
  });

  it.each([
    [{ limit: 0 }, '"limit" must be more than 0.'],
    [{ limit: 1.5 }, '"limit" must be a whole number.'],
    [{ offset: -1 }, '"offset" must be 0 or more.'],
  ])('refuses %j', async (input, message) => {
    expect(await failure(finding({}).search('a', input))).toEqual({ code: 'invalid-input', message });
  });
});

describe('the order of results', () => {
  const often = (word) => `${word} `.repeat(30);

  it('puts the note of that title first, then one with that alias', async () => {
    const { paths } = finding({
      'A reverse proxy.md': often('reverse proxy'),
      'Gateway.md': '---\naliases:\n  - edge\n  - "Reverse Proxy"\n---\nText',
      'z/Reverse proxy.md': '',
    });
    expect(await paths('reverse proxy')).toEqual(['z/Reverse proxy.md', 'Gateway.md', 'A reverse proxy.md']);
  });

  it.each(['title: 设备', 'aliases: [器材, 设备]', 'alias: 设备'])(
    'takes `%s` for a name',
    async (property) => {
      const { paths } = finding({ '设备清单.md': often('设备'), 'z.md': `---\n${property}\n---\n` });
      expect(await paths('设备')).toEqual(['z.md', '设备清单.md']);
    },
  );

  it.each(['读「原则」有感', 'What is C++', '06｜学习资产', 'Kế hoạch (2026)'])(
    'puts the note %s first',
    async (title) => {
      const { paths } = finding({ [`${title}.md`]: '', [`A ${title}.md`]: often(title) });
      expect((await paths(title))[0]).toBe(`${title}.md`);
    },
  );

  it('prefers the accents that were typed, however often others occur', async () => {
    const { paths } = finding({ 'a.md': often('mà'), 'b.md': 'má'.normalize('NFD'), 'c.md': 'ma' });
    expect(await paths('má')).toEqual(['b.md', 'a.md', 'c.md']);
    expect((await paths('ma'))[0]).toBe('c.md');
  });

  it('prefers them in titles too', async () => {
    const { paths } = finding({ 'Cote.md': '', 'Côte.md': '', 'Côté.md': '' });
    expect([(await paths('côté'))[0], (await paths('cote'))[0]]).toEqual(['Côté.md', 'Cote.md']);
  });

  it('prefers a whole word to its start, and that to its middle', async () => {
    const { paths } = finding({ 'a.md': often('start'), 'b.md': often('artist'), 'c.md': 'start art' });
    expect(await paths('art')).toEqual(['c.md', 'b.md', 'a.md']);
  });

  it('prefers a word in the title, then more hits', async () => {
    const { paths } = finding({ 'a.md': 'moss', 'b.md': often('moss'), 'On moss.md': '' });
    expect(await paths('moss')).toEqual(['On moss.md', 'b.md', 'a.md']);
  });

  it('gives the same order on short pages as on a long one', async () => {
    const notes = {
      'Moss.md': '',
      'On moss.md': 'moss',
      'Mossy.md': '',
      'Xmoss.md': '',
      'a.md': often('moss'),
      'b.md': 'moss',
    };
    const { paths } = finding(notes);
    const pages = await Promise.all(
      Object.keys(notes).map((_, offset) => paths('moss', { limit: 1, offset })),
    );
    expect(pages.flat()).toEqual(await paths('moss'));
    expect(pages.flat().indexOf('a.md')).toBeLessThan(pages.flat().indexOf('Xmoss.md'));
  });

  it('pages through every result once', async () => {
    const { search } = finding(Object.fromEntries([...'abcde'].map((name) => [`${name}.md`, 'moss'])));
    const pages = await Promise.all([0, 2, 4].map((offset) => search('moss', { limit: 2, offset })));
    expect(pages.map(({ next, total }) => [next, total])).toEqual([
      [2, 5],
      [4, 5],
      [null, 5],
    ]);
    expect(pages.flatMap(({ results }) => results.map(({ path }) => path[0])).join('')).toBe('abcde');
  });
});

describe('snippets', () => {
  const hitIn = async (text, query) => (await finding({ 'Note.md': text }).search(query)).results[0];

  it('come from the original text, with its line number', async () => {
    const text = '\ufeff---\r\ntags: [x]\r\n---\r\n\r\nＡ ﬁrst line\r\n\tĐường ĐI học\r\n';
    expect(await hitIn(text, 'duong')).toEqual({ path: 'Note.md', line: 6, snippet: 'Đường ĐI học' });
  });

  it('show the line with most of the words, and the body before the properties', async () => {
    expect(await hitIn('blog\nport\nthe port of the blog\n', 'blog port')).toMatchObject({ line: 3 });
    expect(await hitIn('---\ntopic: moss\n---\nOn moss\n', 'moss')).toMatchObject({ line: 4 });
    expect(await hitIn('---\ntopic: moss\n---\nText\n', 'moss')).toMatchObject({ line: 2 });
  });

  it('show the line with the accents typed', async () => {
    expect(await hitIn('mà\nmá\n', 'má')).toMatchObject({ line: 2, snippet: 'má' });
  });

  it('show the first words of a note that was found by its title', async () => {
    expect(await hitIn('---\ntitle: Note\n---\n\nFirst words\n', 'note')).toMatchObject({
      line: 5,
      snippet: 'First words',
    });
  });

  it.each(['ệ '.normalize('NFD'), '한'.normalize('NFD'), '中，', '😀', 'ｶﾞ', '㍿'])(
    'find the hit far into a line of %s',
    async (filler) => {
      const { snippet } = await hitIn(`${filler.repeat(20_001)} needle ${filler.repeat(500)}`, 'needle');
      expect(snippet).toMatch(/^….+ needle .+…$/);
      expect(snippet.length).toBeLessThan(210);
      expect(snippet.isWellFormed()).toBe(true);
    },
  );

  it('hold no secret, nor the part of one that the cut leaves', async () => {
    expect((await hitIn(`deploy with ${TOKEN}`, 'deploy')).snippet).toBe(
      'deploy with [redacted github-token]',
    );
    expect((await hitIn(`deploy ${'.'.repeat(170)} ${TOKEN}`, 'deploy')).snippet).not.toContain('a1B2');
    const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7';
    const key = `-----BEGIN PRIVATE KEY-----\n${body}\n${body}Zq\n-----END PRIVATE KEY-----\n`;
    expect(await hitIn(key, 'C7Zq')).toMatchObject({ line: 3, snippet: '[redacted private-key]' });
  });
});
