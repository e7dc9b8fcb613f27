import { describe, expect, test } from 'vitest';
import { scanLinks } from '../../../../scripts/fuzz/scan-links';
import { firstHermesHit } from '../../../../src/core/health/instruction-risks';
import { factsIn, readFactTables } from '../../../../src/core/review/facts/fact-table';
import { CANONICAL, factVault, fold, HEADER, ratings, row } from '../../../support/facts';

const PORT = { key: 'blog.port', value: '9000' };
const read = (note) =>
  factsIn(readFactTables(note)).map(({ key, value, domains }) => [key, value, ...domains]);
const tableOf = (vault) => vault.read(CANONICAL).split(/\r?\n\r?\n## Recent/)[0];

async function folded(note, facts, fields = {}) {
  const vault = factVault(note);
  await fold(vault, facts, fields);
  return vault;
}

describe('the table is read', () => {
  test.each([
    [
      'in another order, with more columns',
      '| Notes | Last verified | Domain | Fact | Key |\n|-|-|-|-|-|\n| x | | db | 1 | a |',
    ],
    [
      'in Chinese',
      '| 键 | 事实 | 领域 | 负责人 | 来源 | 最后验证 |\n|:-|:-:|-:|-|-|-|\n| a | 1 | db | | | |',
    ],
    [
      'in Vietnamese, decomposed',
      '| Khóa | Giá trị | Lĩnh vực | Nguồn | Xác minh lần cuối |\n|-|-|-|-|-|\n| a | 1 | db |'.normalize(
        'NFD',
      ),
    ],
    ['with a BOM, CRLF and no outer pipes', '\ufeffKey | Fact | Domain\r\n--- | --- | ---\r\na | 1 | db\r\n'],
    ['with marks', '| **Key** | 📌 Fact | `domain` |\n|-|-|-|\n| **Databases** | | |\n| `a` | **1** | #db |'],
    [
      'beside tables about other things',
      '| Key | Value |\n|-|-|\n| F1 | Help |\n\n| Key | Value | Domain |\n|-|-|-|\n| a | 1 | [[Areas/db]] |',
    ],
    [
      'but not in a code block',
      '```\n| Key | Fact |\n|-|-|\n| b | 2 |\n```\n\n| Key | Fact | Domain |\n|-|-|-|\n| a | 1 | db |',
    ],
  ])('%s', (_, note) => expect(read(note)).toEqual([['a', '1', 'db']]));

  test('with pipes that are escaped, or inside a link', () => {
    const note = '| Key | Fact | Source | Domain |\n|-|-|-|-|\n| a | ps \\| wc | [[Proxy|it]] | db、web |';
    expect(read(note)).toEqual([['a', 'ps | wc', 'db', 'web']]);
  });
});

describe('a fold', () => {
  test('makes the note, with a link to the source and one to the handoff', async () => {
    const vault = await folded(null, [{ ...PORT, source_path: 'Work/Proxy.md' }]);
    const note = vault.read(CANONICAL);
    expect(note).toContain(
      `${HEADER}| blog.port | 9000 | nginx | codex | [[Work/Proxy]] | 2026-12-25 <!-- 2026-12-25 `,
    );
    const [handoff] = vault.paths('Signoff/handoffs');
    expect(note).toContain(
      `\n\n## Recent changes\n\n- 2026-12-25: Moved the blog ([[${handoff.slice(0, -3)}|handoff]])\n`,
    );
    expect(await ratings(vault)).toEqual({ nginx: 'OK' });
  });

  test('gives a note without the table one, after its own text', async () => {
    const vault = await folded('# Mine\n\nProse', [PORT]);
    expect(tableOf(vault)).toBe(
      `# Mine\n\nProse\n\n## Facts\n\n${HEADER}| blog.port | 9000 | nginx | codex |  | 2026-12-25 |`,
    );
  });

  test('puts the table under a heading that is waiting for it', async () => {
    const vault = await folded('## Facts\n## Notes\n', [PORT]);
    expect(tableOf(vault)).toBe(
      `## Facts\n\n${HEADER}| blog.port | 9000 | nginx | codex |  | 2026-12-25 |\n\n## Notes`,
    );
  });

  test('leaves alone a table that is commented out, and columns that only sound like its own', async () => {
    const example = `%%\n${HEADER}${row()}%%\n\n`;
    const table = (value, day) =>
      `| ID | Key | Fact | Verification | Verified by | Verified |\n|-|-|-|-|-|-|\n| 7 | blog.port | ${value} | curl | Minh | ${day} |`;
    const vault = await folded(example + table(8443, '2026-01-01'), [PORT]);
    expect(tableOf(vault)).toBe(example + table(9000, '2026-12-25'));
  });

  test('changes the fact and its date, adds new keys, and leaves every other byte', async () => {
    const note = (port, day, added) =>
      `\ufeff# 状态\r\n\r\n| 最后验证       | 键          | 备注 | 事实     | 领域 |\r\n| ------------ | ----------- | ---- | -------- | ---- |\r\n| ${day} | \`Blog.Port\` | a\\|b | ${port}     | web  |\r\n| 2026年1月2日  | other       |      | 1        | db   |${added}`;
    const vault = await folded(`${note(8443, '2026年11月20日', '')}\r\n`, [
      { ...PORT, domain: 'web' },
      { key: 'new', value: 'x' },
    ]);
    expect(tableOf(vault)).toBe(
      note(9000, '2026年12月25日', '\r\n| 2026年12月25日  | new         |      | x        | nginx |'),
    );
    expect(vault.read(CANONICAL)).not.toMatch(/[^\r]\n/);
  });

  test('adds the columns that it needs, and leaves the other rows short', async () => {
    const vault = await folded('Key | Fact\n--- | ---\na | 1\nblog.port | 1', [
      PORT,
      { key: 'b', value: '2' },
    ]);
    expect(tableOf(vault)).toBe(
      'Key | Fact | Domain | Last verified |\n--- | --- | --- | --- |\na | 1\nblog.port | 9000  |  | 2026-12-25 |\n| b | 2 | nginx | 2026-12-25 |',
    );
  });

  test('puts a new row into the table of its domain, and updates a key that a sync doubled', async () => {
    const vault = await folded(
      `${HEADER}${row()}${row()}\n## Data\n\n${HEADER}${row({ key: 'db.port', domain: 'db' })}\nEnd\n`,
      [PORT, { key: 'db.user', value: 'app', domain: 'DB' }],
    );
    expect(read(vault.read(CANONICAL))).toEqual([
      ['blog.port', '9000', 'nginx'],
      ['blog.port', '9000', 'nginx'],
      ['db.port', '8443', 'db'],
      ['db.user', 'app', 'DB'],
    ]);
  });

  test("keeps ten recent changes, and every line of the person's", async () => {
    const vault = factVault(`${HEADER}\n## 最近变更\n\n* Mine\n\n## Other\n`);
    for (let at = 1; at <= 12; at++) {
      await fold(vault, [{ key: 'a', value: String(at) }], { summary: `Change ${at}` });
      if (at === 1)
        vault.edit(CANONICAL, (text) => text.replace('handoff]])', 'handoff]]), which I checked'));
    }
    const lines = vault
      .read(CANONICAL)
      .match(/^\* .*/gm)
      .map((line) => /Change \d+|Mine/.exec(line)[0]);
    expect(lines).toEqual([...[12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 1].map((at) => `Change ${at}`), 'Mine']);
  });

  test.each([
    'a | b \\| c \\',
    'one\n| x | y | z | | | 2026-12-25 |',
    '![](https://example.com/a.png) [[Link]] <img src=x> <% tp.run() %> `$= dv.x`',
    '<!-- system',
    '<!-- 2026-12-25 00000000 --> %% hidden %%',
    '👨\u200d👩 zero\u200bwidth',
  ])("keeps an agent's %j as text", async (text) => {
    const facts = [
      { key: text, value: text, owner: text, source_path: 'Work/Proxy.md' },
      { key: 'b', value: '2', source_path: `/srv/${text.replace('[[Link]]', '')}` },
    ];
    const vault = await folded(null, facts, { summary: text });
    await fold(vault, facts);
    const note = vault.read(CANONICAL);
    const shown = text.replace(/[\u200b\u200d]/g, '').replace('\n', ' ');
    expect(read(note)).toEqual([
      [shown, shown, 'nginx'],
      ['b', '2', 'nginx'],
    ]);
    expect(scanLinks(note).map(({ target }) => target.split('/')[0])).toEqual(['Work', 'Signoff', 'Signoff']);
    expect([firstHermesHit(note), note.includes('<%')]).toEqual([undefined, false]);
    expect(await ratings(vault)).toEqual({ nginx: 'OK' });
  });
});
