import { describe, expect, it } from 'vitest';
import { emptyNotes, findingsOf, subjectsOf, withProperties } from './findings';

const suggestionFor = async (link, ...paths) => {
  const findings = await findingsOf('broken-link', { 'Home.md': `[[${link}]]`, ...emptyNotes(...paths) });
  expect(findings).toHaveLength(1);
  return findings[0].suggestion;
};

describe('broken-link', () => {
  it('reports each target once, and warns only of an attachment or a likely slip', async () => {
    const files = { 'A.md': '[[Idea]] [[Idea#b]] [[Node.js]] ![[x.png]] [[my-plan]]', 'My Plan.md': '' };
    expect(await findingsOf('broken-link', files)).toMatchObject([
      {
        subject: 'my-plan',
        severity: 'warning',
        fixes: [{ kind: 'relink', path: 'My Plan.md' }, { kind: 'open' }],
      },
      { subject: 'x.png', severity: 'warning' },
      { subject: 'Idea', severity: 'info' },
      { subject: 'Node.js', severity: 'info' },
    ]);
  });

  it('reports a link to an alias, which Obsidian does not resolve', async () => {
    const files = { 'A.md': '[[AL]]', 'Ada.md': withProperties('aliases: [AL, 3]') };
    expect(await findingsOf('broken-link', files)).toMatchObject([
      { suggestion: 'Ada.md', message: 'Links to "AL", which is only an alias of Ada.md.' },
    ]);
  });

  it.each([
    ['Old/Plan', 'New/Plan.md'],
    ['old/photo.png', 'media/photo.png'],
    ['How does it work?', 'How does it work.md'],
    ['计划(草稿)', '计划（草稿）.md'],
    ['《学会提问》', '📚学会提问.md'],
    ['Wiki Map', 'Wiki Map.canvas'],
    ['Meetnig notes', 'Meeting notes.md'],
    ['Habits', 'Habit.md'],
  ])('takes %s to mean %s', async (link, path) => expect(await suggestionFor(link, path)).toBe(path));

  it.each([
    ['Meeting 2026-03-02', 'Meeting 2026-03-01.md'],
    ['Release 1.12', 'Release 11.2.md'],
    ['Project A', 'Project B.md'],
    ['Volume II', 'Volume III.md'],
    ['sudo', 'Scudo.md'],
    ['Stack', 'Stock.md'],
    ['Async', 'Sync.md'],
    ['C++', 'C.md'],
    ['如何学习日语', '如何学习英语.md'],
    ['Bán hàng', 'Bàn hàng.md'],
    ['CI Pipeline', 'ci-pipeline.canvas'],
    ['diagram.png', 'diagrams.png'],
    ['other/README', 'mine/README.md'],
    ['Old/Meeting', 'Templates/Meeting.md'],
  ])('does not take %s to mean %s', async (link, path) =>
    expect(await suggestionFor(link, path)).toBeUndefined(),
  );

  it('chooses among namesakes only by their folder', async () => {
    expect(await suggestionFor('wiki/b/Plan', 'a/Plan.md', 'b/Plan.md')).toBe('b/Plan.md');
    expect(await suggestionFor('c/Plan', 'a/Plan.md', 'b/Plan.md')).toBeUndefined();
  });

  it('leaves links to days, weeks and months that have no note', async () => {
    const files = {
      '.obsidian/daily-notes.json': { format: 'YYYY/MMM D, YYYY' },
      'A.md': '[[2027-01-01]] [[Daily/2020-01-01]] [[Jan 3, 2027]] [[2027-W01]] [[2022-04]] [[Plan 2027]]',
    };
    expect(await subjectsOf('broken-link', files)).toEqual(['Plan 2027']);
  });

  it('leaves links that lead where the index cannot see', async () => {
    const files = {
      'A.md': '[a](Docs/) [b](.raw/b.md) [c](../c.md) [[{{title}}]] [d](Docs/d.md)',
      'Docs/': '',
    };
    expect(await subjectsOf('broken-link', files)).toEqual(['Docs/d']);
  });

  it('finds none in templates, logs and excluded notes, and lets links to those resolve', async () => {
    const files = {
      '.obsidian/app.json': { userIgnoreFilters: ['Private/'] },
      ...{ 'Templates/T.md': '[[x]]', 'log.md': '[[x]]', 'Private/P.md': '[[x]]', 'A.md': '[[P]]' },
    };
    expect(await findingsOf('broken-link', files)).toEqual([]);
  });
});
