import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { factsIn, readFactTables } from '../../../../src/core/review/facts/fact-table';
import { verifyFacts } from '../../../../src/core/review/facts/operations';
import { CANONICAL, factVault, fold, HEADER, ratings, row } from '../../../support/facts';

const PORT = { key: 'blog.port', value: '9000' };
const NEW_ROW = '| new | 1 | nginx | codex |  | 2026-12-25 |\n';
const line = (cells) => `| ${cells.join(' | ')} |\n`;
const table = (titles, cells) => line(titles) + line(titles.map(() => '-')) + line(cells);
const beforeRecent = (vault) => vault.read(CANONICAL).split('\n## Recent')[0];

async function folded(note, facts) {
  const vault = factVault(note);
  await fold(vault, facts);
  return beforeRecent(vault);
}

describe('a column', () => {
  const TITLES = ['Key', 'Fact', 'Domain', 'Owner', 'Source', 'Last verified'];
  const columnsOf = (titles, cells) => readFactTables(table(titles, cells))[0]?.columns;

  test.each([
    [['Key', 'Fact', 'Domain', 'Verification notes', 'Last checked'], 'curl -I shows 200'],
    [['键', '事实', '领域', '验证状态', '最后验证'], '已通过'],
    [['Khóa', 'Giá trị', 'Lĩnh vực', 'Kết quả kiểm tra', 'Ngày kiểm tra'], 'đạt'],
    [['Key', 'Fact', 'Domain', 'Next verification', 'Verified'], '2027-03-01'],
    [['Key', 'Fact', 'Domain', 'Verified', 'Date of last check'], '✅'],
  ])('of dates is told from its neighbour in %j', async (titles, own) => {
    const note = (value, day) => table(titles, ['blog.port', value, 'nginx', own, day]);
    const vault = factVault(note('8443', '2026-11-01'));
    expect(await ratings(vault)).toEqual({ nginx: 'WARN fact-old' });
    await vault.person(verifyFacts, { keys: ['blog.port'] });
    expect(vault.read(CANONICAL)).toBe(note('8443', '2026-12-25'));
    expect(await folded(note('8443', '2026-11-01'), [PORT])).toBe(note('9000', '2026-12-25'));
  });

  test.each(
    'Key takeaway,键盘,Khoảng cách,ID card,Fact type,Value unit,事实类型,Domain expert,域名,Area code,Miễn phí,Owner email,负责范围,Source type,来源类型,Nguồn điện,Checked by,Verified,验证,Unverified,确认人,下次验证'.split(
      ',',
    ),
  )('titled "%s" is the person\'s own', (title) => {
    expect(columnsOf([title, 'ID', 'Facts'], ['x', 'a', '1'])).toEqual({ key: 1, value: 2 });
  });

  test.each([
    ['Fact key', 'Current value', 'Areas', 'Owned by', 'source_path', 'last_verified_at'],
    ['键 Key', '事实（当前）', '所属领域', '负责人', '来源/Source', '上次核实时间'],
    ['Key[^1]', 'Fact %%short%%', 'Domain(s)', '👤 Owner', 'Source of truth', 'Last verified (UTC)'],
  ])('is known as one of %s, %s, %s, %s, %s, %s', (...titles) => {
    expect(columnsOf(titles, [])).toEqual(columnsOf(TITLES, []));
  });
});

describe("the person's text", () => {
  test.each([
    ['2026-10-01 (Anna, by curl; see [[Audit]])[^1]', '2026-12-25 (Anna, by curl; see [[Audit]])[^1]'],
    ['2026-10-01 %%recheck%%', '2026-12-25 %%recheck%%'],
    ['<!-- was 2026-01-01 --> **2026/10/1**', '<!-- was 2026-01-01 --> **2026/12/25**'],
    ['[[Audit 2026-09-01]], 2026年10月1日由安娜', '[[Audit 2026-09-01]], 2026年12月25日由安娜'],
    ['Thu, Oct 1, 2026 (cert until 2027-01-01)', 'Fri, Dec 25, 2026 (cert until 2027-01-01)'],
    ['v1.2.10 on 2026-10-01 08:30', 'v1.2.10 on 2026-12-25 10:00'],
    ['[[Daily/2026-10-01]] Minh', '[[Daily/2026-12-25]] Minh'],
    ['ngày 1 tháng 10 năm 2026, Minh', 'ngày 2026-12-25, Minh'],
    ['see [[Audit 2026-09-01]]', '2026-12-25 see [[Audit 2026-09-01]]'],
    ['ask Anna', '2026-12-25 ask Anna'],
    ['—', '2026-12-25'],
  ])('beside the date stays in %j', async (before, after) => {
    const note = (day) => HEADER + row({ source: '[[Proxy]]', day });
    const vault = factVault(note(before));
    await vault.person(verifyFacts, { keys: ['blog.port'] });
    const verified = vault.read(CANONICAL);
    expect(verified.replace(/ <!-- 2026-12-25 \w{8} -->/, '')).toBe(note(after));
    expect(await ratings(vault)).toEqual({ nginx: 'OK' });
    for (const text of [note(before), verified])
      expect(await folded(text, [{ ...PORT, value: '8443' }])).toBe(verified);
  });

  test('beside a date is not copied to a new row', async () => {
    const note = HEADER + row({ day: '[[2026-10-01]] (Anna)' });
    expect(await folded(note, [{ key: 'new', value: '1' }])).toBe(
      note + NEW_ROW.replace('2026-12-25', '[[$&]]'),
    );
  });

  test('in comments and footnote marks stays in every cell that changes', async () => {
    const fact = { ...PORT, domain: 'web', owner: 'codex', source_path: '/srv/b' };
    const note =
      '| blog.port[^k] | 8443[^1] %%ask%%<!-- old --> | nginx %%d%% | Anna %%o%% | /srv/a %%s%% | |\n';
    expect(await folded(HEADER + note, [fact])).toBe(
      `${HEADER}| blog.port[^k] | 9000 [^1] %%ask%% <!-- old --> | web %%d%% | codex %%o%% | /srv/b %%s%% | 2026-12-25 |\n`,
    );
  });
});

describe('a new row', () => {
  const indented = (text, indent) => text.replace(/^(?=.)/gm, indent);

  test.each([
    ['under a list item', (rows) => `- Servers\n\n${indented(rows, '  ')}- Next | last\n`],
    ['under a list item, by a tab', (rows) => `1. Servers\n\n${indented(rows, '\t')}`],
    ["on a list item's own line", (rows) => `- ${indented(rows, '  ').trimStart()}Then a | b\n`],
    ['above a quote', (rows) => `${rows}> Details in [[Home|the home note]]\n`],
    ['above a callout with a pipe', (rows) => `${rows}> [!note] a | b\n`],
    ['above a list', (rows) => `${rows}- run \`ps | wc\`\n`],
    ['above a heading', (rows) => `${rows}## A | B\n`],
  ])('joins a table %s', async (_, around) => {
    const note = await folded(around(HEADER + row()), [{ key: 'new', value: '1' }]);
    expect(note).toBe(around(HEADER + row() + NEW_ROW));
    expect(new MarkdownIt().render(note)).toContain('<td>new</td>');
  });

  test.each(['See [[Home|the home note]]\n', '[^1]: a | b\n', '%% a | b\nc %%\n'])(
    'goes above %j',
    async (below) => {
      expect(await folded(HEADER + row() + below, [{ key: 'new', value: '1' }])).toBe(
        HEADER + row() + NEW_ROW + below,
      );
    },
  );
});

test('a row that is commented out is no fact, and hides none below it', () => {
  const note = `${HEADER}%% ${row({ key: 'old' }).trim()} %%\n${row()}`;
  expect(factsIn(readFactTables(note)).map(({ key }) => key)).toEqual(['blog.port']);
});

test('a row without outer pipes keeps its indent when its first cell changes', async () => {
  const note = (value) =>
    `- A\n\n  Fact | Key | Last verified\n  --- | --- | ---\n  ${value} | blog.port | 2026-12-25\n`;
  expect(await folded(note('8443'), [PORT])).toBe(note('9000'));
});
