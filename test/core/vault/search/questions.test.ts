import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQuery } from '../../../../src/core/vault/search/query';
import { Scorer } from '../../../../src/core/vault/search/score';
import { SearchNote } from '../../../../src/core/vault/search/search-note';
import { holdersOfAny, tallyOf } from '../../../../src/core/vault/search/tally';
import { finding } from './finding';

const termsOf = (query) => parseQuery(query).terms.map(({ typed }) => typed);

describe('the words of a query', () => {
  it.each([
    ['What is the standing repo facility, and how does it work?', 'standing repo facility work'],
    ["Karpathy's query-time notes of 2026-12-24", 'Karpathy query time notes 2026-12-24'],
    ['如何设计知识系统？', '设计 知识 系统'],
    ['如何設計知識系統？', '設計 知識 系統'],
    ['회의는', '회의 의는'],
    ['Dự án này là gì?', 'Dự án này'],
    ['du an the duc', 'du an the duc'],
    ['An toàn là gì?', 'An toàn'],
    ['renew the certificate', 'renew certificate'],
    ['where is the map', 'map'],
    ['pros/cons,café gpt-4 a/b', 'pros cons café gpt-4 a/b'],
    ['what is IT', 'IT'],
    ['who are you', 'who are you'],
    ['how "the" end', 'the end'],
  ])('of %s are %s', (query, words) => {
    expect(termsOf(query).join(' ')).toBe(words);
  });

  it('keep every phrase, however long the query', () => {
    const words = Array.from({ length: 60 }, (_, at) => `word${at}`);
    expect(termsOf(`${words.join(' ')} "last"`)).toContain('last');
  });
});

describe('a question', () => {
  it('finds the note that it names before one that happens to hold every word', async () => {
    const { search } = finding({
      'Standing repo facility.md': 'A backstop that lends cash against bonds overnight.',
      'Book.md':
        'What is money, and how does it work? The standing committee met on repo at another facility.',
      'Fillers.md': 'What is it, and how does the rest go?',
    });
    const { results, partial } = await search('What is the standing repo facility and how does it work?');
    expect(results.map(({ path, missing }) => [path, missing])).toEqual([
      ['Standing repo facility.md', ['work']],
      ['Book.md', undefined],
    ]);
    expect(partial).toBe(false);
  });

  it('is answered in Chinese and Thai, which have no spaces', async () => {
    const { paths } = finding({ 'a.md': '证书每年续期一次', 'b.md': '怎么办？我的天', 'c.md': 'ความรู้ใหม่' });
    expect(await paths('我的證書怎麼續期？')).toEqual(['a.md']);
    expect(await paths('การจัดการความรู้')).toEqual(['c.md']);
  });

  it('counts a rare word for more than a common one', async () => {
    const { paths } = finding({ 'a.md': 'server', 'b.md': 'server', 'c.md': 'server', 'z.md': 'quokka' });
    expect((await paths('server quokka'))[0]).toBe('z.md');
  });

  it('prefers a short note to a long one, and words that stand together', async () => {
    const far = ' and so on'.repeat(30);
    const { paths } = finding({
      'a.md': `moss${far}`,
      'b.md': 'moss',
      'c.md': `red${far} fox`,
      'd.md': `red foxes${far}`,
    });
    expect(await paths('moss')).toEqual(['b.md', 'a.md']);
    expect(await paths('red fox')).toEqual(['d.md', 'c.md']);
  });

  it('prefers the form typed to another, and finds no word that only begins alike', async () => {
    const { paths } = finding({ 'a.md': 'study', 'b.md': 'studies', 'c.md': 'studio' });
    expect(await paths('studies')).toEqual(['b.md', 'a.md']);
    expect(await paths('"studies"')).toEqual(['b.md']);
  });

  it('prefers the name in the script that was typed', async () => {
    const { paths } = finding({ '笔记.md': '', '筆記.md': '' });
    expect([(await paths('笔记'))[0], (await paths('筆記'))[0]]).toEqual(['笔记.md', '筆記.md']);
  });

  it('shows the line with another form of its word', async () => {
    const { results } = await finding({ 'a.md': 'The studio\nA study' }).search('studies');
    expect(results).toEqual([{ path: 'a.md', line: 2, snippet: 'A study' }]);
  });
});

describe('`partial`', () => {
  const NOTES = { 'a.md': 'Renew the certificate', 'b.md': 'the end', 'c.md': '个人知识的管理' };

  it.each([
    ['renew the certificate', false, ['a.md']],
    ['renewing certificates', false, ['a.md']],
    ['how renew the certificate', true, ['a.md']],
    ['renew passport', true, ['a.md']],
    ['renew certifcate', true, ['a.md']],
    ['个人知识管理', true, ['c.md']],
    ['个人知识', false, ['c.md']],
    ['passport', false, []],
    ['renew the "old certificate"', false, []],
  ])('for %s is %s', async (query, partial, paths) => {
    expect(await finding(NOTES).search(query)).toMatchObject({
      partial,
      results: paths.map((path) => ({ path })),
    });
  });

  it('is true when only a note that is held back has every word', async () => {
    const { search } = finding({ 'a.md': 'red', 'b.md': '---\nDO_NOT_AUTO_INGEST: true\n---\nred fox' });
    expect(await search('red fox')).toMatchObject({
      partial: true,
      heldBack: 1,
      results: [{ missing: ['fox'] }],
    });
  });
});

describe('a typo', () => {
  it.each([
    ['gardn', 'garden'],
    ['gaarden', 'garden'],
    ['barden', 'garden'],
    ['gadren', 'garden'],
    ['agrden', 'garden'],
    ['Acomodation', 'accommodation'],
    ['nghieem', 'nghiem'],
  ])('such as %s is taken for %s', async (typed, meant) => {
    const reply = await finding({ 'a.md': 'Garden accommodation, kinh nghiệm' }).search(typed);
    expect(reply).toMatchObject({ total: 1, partial: true, corrected: { [typed]: meant } });
  });

  it.each(['"gardn"', 'gordon', 'moos', 'v1234'])('is not seen in %s', async (query) => {
    const reply = await finding({ 'a.md': 'garden moss v1235' }).search(query);
    expect([reply.total, reply.corrected]).toEqual([0, undefined]);
  });

  it('is not seen in a word that some note holds', async () => {
    expect(await finding({ 'a.md': 'warden', 'b.md': 'garden' }).paths('warden')).toEqual(['a.md']);
  });

  it('stands for the word that is used most, or in a title', async () => {
    const notes = { 'a.md': 'garden', 'b.md': 'warden', 'c.md': 'warden' };
    expect((await finding(notes).search('barden')).corrected).toEqual({ barden: 'warden' });
    expect((await finding({ ...notes, 'Harden.md': '' }).search('barden')).corrected).toEqual({
      barden: 'harden',
    });
  });

  it('is not corrected to a word of a note that is held back or filtered out', async () => {
    const { search } = finding({ 'a.md': '---\nDO_NOT_AUTO_INGEST: true\n---\ngarden', 'b.md': 'warden' });
    expect((await search('gardem')).corrected).toBeUndefined();
    expect((await search('wardem', { tag: 'x' })).corrected).toBeUndefined();
    expect((await search('gardem', { all: true })).corrected).toEqual({ gardem: 'garden' });
  });
});

it('answers alike whatever the excluded notes hold', async () => {
  const answers = async (secret) => {
    const { search } = finding({
      'routes.json': { exclude: ['Private'] },
      '.obsidian/app.json': { userIgnoreFilters: ['Ignored/'] },
      'a.md': 'apple',
      'b.md': 'mango',
      'c.md': 'garden',
      'Private/Diary.md': secret,
      'Ignored/d.md': secret,
      'Record.md': `---\nsignoff_version: 1\nsignoff: job\n---\n\`Private/Diary.md\` ${secret}`,
    });
    return Promise.all(['apple mango', 'divorse', 'warden'].map((query) => search(query, { all: true })));
  };
  const [fruit, typo, near] = await answers('nothing');
  expect([fruit.total, typo.total, near.corrected]).toEqual([2, 0, { warden: 'garden' }]);
  expect(await answers('apple divorce warden')).toEqual([fruit, typo, near]);
});

it('never scores a note above its ceiling, which would make pages disagree', () => {
  const WORDS = ['ma', 'má', 'make', 'making', 'remake', '知识', '知', '#ma', 'the', '\n'];
  const texts = (maxLength) =>
    fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength }).map((words) => words.join(' '));
  const noteOf = ([title, alias, body]) =>
    new SearchNote(`${title}.md`, {
      bytesOf: () => Buffer.from(`---\naliases: [${JSON.stringify(alias)}]\n---\n${body}`),
      stringOf: (bytes) => Buffer.from(bytes).toString('latin1'),
    });
  const vaults = fc.array(fc.tuple(texts(2), texts(2), texts(40)).map(noteOf), {
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(vaults, texts(3), (notes, typed) => {
      const { terms, whole } = parseQuery(typed);
      const tallies = terms.map((term) => tallyOf(term, notes));
      const scorer = new Scorer(notes, tallies, whole);
      return holdersOfAny(tallies).every((at) => scorer.scoreAt(at, false) <= scorer.scoreAt(at, true));
    }),
    { numRuns: 500 },
  );
});
