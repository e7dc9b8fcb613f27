import { describe, expect, it } from 'vitest';
import { addToDaily, openDaily } from '../../../../src/core/assistant/daily/operations';
import { decideOn } from '../../../support/records';
import { TOKEN } from '../../../support/writes';
import { dailyVault, NOTE } from './days';

async function fromTemplate(template) {
  const { vault, hermes } = dailyVault({
    '.obsidian/daily-notes.json': { template: 'T/Day' },
    'T/Day.md': template,
  });
  const result = await hermes(openDaily);
  return { ...result, text: vault.read(NOTE) };
}

describe("the day's note", () => {
  it('is made once, with five sections', async () => {
    const { vault, hermes } = dailyVault();
    expect(await hermes(openDaily)).toMatchObject({ outcome: 'written', path: NOTE, created: true });
    expect(vault.read(NOTE)).toBe(
      '# 2026-12-25\n\n## Tasks\n\n## Schedule\n\n## Log\n\n## Wins\n\n## Context\n',
    );
    const before = vault.snapshot();
    expect(await hermes(openDaily)).toMatchObject({ outcome: 'written', created: false, id: null });
    expect(vault.snapshot()).toEqual(before);
  });

  it("is that of the vault's own date on a morning in Japan, by Obsidian's format", async () => {
    const { vault, hermes } = dailyVault(
      { '.obsidian/daily-notes.json': { folder: 'Daily', format: 'YYYY/MM/YYYY-MM-DD ddd' } },
      { policy: { timezone: 'Asia/Tokyo' } },
    );
    vault.setNow('2026-12-31T22:30:00Z');
    const { path } = await hermes(addToDaily, { text: 'Up early' });
    expect(path).toBe('Daily/2027/01/2027-01-01 Fri.md');
    expect(vault.read(path)).toContain('## Log\n- 07:30 Up early\n');
  });

  it.each([
    ['{{date}} {{time}} {{title}}', '2026-12-25 18:00 2026-12-25'],
    ['{{date:dddd, MMMM Do [at] h:mm A}}', 'Friday, December 25th at 6:00 PM'],
    ['{{ date+7d:GGGG-[W]WW }} {{date-1M:MMM}} {{time-30m}} {{date+1y}}', '2026-W53 Nov 17:30 2027-12-25'],
    ['{{yesterday}} {{tomorrow}} {{other}}', '2026-12-24 2026-12-26 {{other}}'],
    [
      '<% tp.file.title %> <% tp.date.now("DD", -1, tp.file.title, "YYYY-MM-DD") %><% tp.file.cursor() %>',
      '2026-12-25 24',
    ],
    ["<% tp.file.creation_date() %> <% moment(tp.file.title).format('ddd') %>", '2026-12-25 18:00 Fri'],
  ])('fills in %s', async (template, text) => {
    expect(await fromTemplate(template)).toMatchObject({ outcome: 'written', text, remark: undefined });
  });

  it("is no proposal for its template's code, holds none that would run, and says so", async () => {
    const { outcome, text, remark } = await fromTemplate(
      '<%*\nlet a = 1;\n%>\n---\nmood: ok\n---\n[[Days/<% a %>]]\n## Log\n`$= dv.current()`\n```dataviewjs\ndv.list([])\n```\n',
    );
    expect(outcome).toBe('written');
    expect(text).toBe('---\nmood: ok\n---\n## Log\n```text dataviewjs\ndv.list([])\n```\n');
    expect(remark).toContain('T/Day.md');
  });

  it('says so when Obsidian would open another file', async () => {
    const { hermes } = dailyVault({ '.obsidian/daily-notes.json': { folder: 'Journal' } });
    expect(await hermes(openDaily)).toMatchObject({
      path: NOTE,
      remark: expect.stringContaining('Journal/2026-12-25.md'),
    });
  });

  it('is made although its template is missing, and says so', async () => {
    const { hermes } = dailyVault({ '.obsidian/daily-notes.json': { template: 'Gone' } });
    expect(await hermes(openDaily)).toMatchObject({
      created: true,
      remark: expect.stringContaining('Gone.md'),
    });
  });
});

describe('adding to a day', () => {
  it.each([
    ['## 📝 今日记录\n\n## 收获\n', 'Log', '## 📝 今日记录\n- 18:00 x\n\n## 收获\n'],
    ['## Nhật ký\n'.normalize('NFD'), 'log', '## Nhật ký\n- 18:00 x\n'.normalize('NFD')],
    ['## Log\r\n- a\r\n\r\n## Wins\r\n', '日志', '## Log\r\n- a\r\n- 18:00 x\r\n\r\n## Wins\r\n'],
    ['### 任务\n', 'Wins', '### 任务\n\n### 收获\n\n- x\n'],
    ['## Công việc\n', 'Log', '## Công việc\n\n## Nhật ký\n\n- 18:00 x\n'],
    ['```\n## Ideas\n```', 'Ideas', '```\n## Ideas\n```\n\n## Ideas\n\n- x\n'],
    ['## Log\n## Log\n', 'Log', '## Log\n## Log\n\n## Log (continued)\n\n- 18:00 x\n'],
    ['## To do\n', 'Tasks', '## To do\n- [ ] x\n'],
  ])('finds or adds the section in %j', async (before, section, after) => {
    const { vault, hermes } = dailyVault({ [NOTE]: before });
    expect(await hermes(addToDaily, { text: 'x', section })).toMatchObject({ outcome: 'written' });
    expect(vault.read(NOTE)).toBe(after);
  });

  it('keeps several lines in one item, and gives no time to another day', async () => {
    const { vault, hermes } = dailyVault();
    const { path } = await hermes(addToDaily, { text: '- One\n\n## Wins\nTwo', day: '2026-12-24' });
    expect(vault.read(path)).toContain('## Log\n- One\n\t## Wins\n\tTwo\n\n## Wins');
  });

  it('is one proposal where the person must be asked', async () => {
    const { vault, hermes } = dailyVault({}, { daily: { write: 'propose' } });
    const { outcome, created, ids, proposalPath } = await hermes(addToDaily, { text: 'Asked' });
    expect([outcome, created, ids.length]).toEqual(['proposed', false, 1]);
    expect(vault.read(proposalPath)).toContain('18:00 Asked');
    expect(vault.paths('Daily')).toEqual([]);
  });

  it('keeps every entry that was proposed before there was a note', async () => {
    const { vault, hermes } = dailyVault({}, { daily: { write: 'propose' } });
    const ids = [];
    for (const [text, section] of [
      ['一', 'Log'],
      ['Hai', 'Log'],
      ['Three', 'Ideas'],
      ['Four', 'Ideas'],
    ])
      ids.push((await hermes(addToDaily, { text, section })).id);
    for (const id of ids) await decideOn(vault, id, 'approve');
    expect(vault.read(NOTE)).toContain('## Log\n- 18:00 一\n- 18:00 Hai\n\n## Wins');
    expect(vault.read(NOTE)).toContain('## Context\n\n## Ideas\n\n- Three\n- Four\n');
  });

  it.each([
    ['100%% sure', '- 100\\%\\% sure\n'],
    ['Run:\n```sh\nls', '- Run:\n\t```sh\n\tls\n\t```\n'],
    ['```py\na\n\nb\n```', '- \n\t```py\n\ta\n\t\n\tb\n\t```\n'],
  ])('leaves nothing open, and code as it is: %j', async (text, item) => {
    const { vault, hermes } = dailyVault();
    await hermes(addToDaily, { text, section: 'Wins' });
    expect(vault.read(NOTE)).toContain(`## Wins\n${item}\n## Context`);
  });

  it('refuses a secret before it makes the note', async () => {
    const { vault, hermes } = dailyVault();
    await expect(hermes(addToDaily, { text: TOKEN })).rejects.toMatchObject({ code: 'refused' });
    expect(vault.paths('Daily')).toEqual([]);
  });
});
