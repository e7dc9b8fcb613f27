import { describe, expect, it } from 'vitest';
import { getRecord } from '../../../../src/core/records/load-records';
import { factsIn, readFactTables } from '../../../../src/core/review/facts/fact-table';
import { checkedFold } from '../../../../src/core/review/facts/fold-facts';
import { verifyFacts } from '../../../../src/core/review/facts/operations';
import { showGate } from '../../../../src/core/review/gate/gate';
import { CANONICAL, factVault, fold, handOver, ratings } from '../../../support/facts';

const HEAD =
  '# 状态\n\n| 事实摘要 | owner | source_path | last_verified | freshness |\n|---|---|---|---|---|\n';
const OTHER = '| 备份每晚运行 | anna | | 2026-12-20 | 🟢 OK |\n';
const TAIL = '\n## 最近变更\n';
const line = (said, { day = '2026-12-20', mark = 'OK', source = '' } = {}) =>
  `| ${said} | hermes | ${source && `${source} `}| ${day} | ${mark} |\n`;
const tableIn = (vault) => vault.read(CANONICAL).split(TAIL)[0];

describe('a table of facts without keys', () => {
  it.each([
    ['事实摘要 | owner | source_path | last_verified | freshness', 1],
    ['Fact | Source | x | y | z', 1],
    ['Summary | x | Source | Last verified | z', 1],
    ['Tóm tắt sự thật | Người phụ trách | Nguồn | Ngày xác minh | Độ mới', 1],
    ['事實摘要 | 負責人 | 來源 | 最後驗證 | 時效', 1],
    ['Summary | Owner | Source | y | z', 0],
    ['Fact | Owner | x | y | z', 0],
  ])('is known by its titles: %s', (titles, count) => {
    const note = `| ${titles} |\n|-|-|-|-|-|\n${line('代理监听 443')}`;
    expect(factsIn(readFactTables(note))).toHaveLength(count);
  });

  it('is read and folded into when its lines end in a bare return', async () => {
    const note = (said, day) => (HEAD + line(said, { day }) + OTHER).replaceAll('\n', '\r');
    const vault = factVault(note('a: 1', '2026-12-20'));
    await fold(vault, [{ key: 'a', value: '2' }]);
    expect(vault.read(CANONICAL).startsWith(note('a: 2', '2026-12-25'))).toBe(true);
  });

  it('gets a new fact as a row in its own columns, which the next fold finds again', async () => {
    const vault = factVault(HEAD + OTHER + TAIL);
    await fold(vault, [{ key: 'blog.port', value: '8443', domain: 'web' }]);
    await fold(vault, [{ key: 'blog.port', value: '9000' }]);
    expect(tableIn(vault)).toBe(`${HEAD}${OTHER}| blog.port: 9000 | codex |  | 2026-12-25 | 🟢 OK |\n`);
  });

  it.each([
    ['代理监听 443', '代理监听', '8443', '代理监听 8443'],
    ['代理监听 443', '代理监听 443', '代理监听 8443', '代理监听 8443'],
    ['代理监听 443', '代理监听 443', 'no', '代理监听 443: no'],
    ['代理监听 443', 'proxy.port', '代理监听 443', '代理监听 443'],
    ['Proxy port 443', 'proxy port', 'not set', 'proxy port: not set'],
    ['**端口**：443 %%ask%%', '端口', '8443', '**端口**：8443 %%ask%%'],
    ['**Port:** 443', 'port', '8443', '**Port:** 8443'],
    ['**Port: 443**', 'Port', '8443', 'Port: 8443'],
    ['`blog.port` = 443', 'blog.port', '[[x]]', '`blog.port` = \\[\\[x\\]\\]'],
  ])('has %j changed by the fact %s = %s, and nothing else', async (said, key, value, after) => {
    const vault = factVault(HEAD + line(said) + OTHER + TAIL);
    await fold(vault, [{ key, value }]);
    expect(tableIn(vault).replace(/ {2,}/g, ' ')).toBe(HEAD + line(after, { day: '2026-12-25' }) + OTHER);
  });

  it.each([
    [['Blog is hosted in Tokyo'], 'Blog'],
    [['Note: one thing', 'Note: another'], 'Note'],
    [['Port 80', 'Port 443'], 'Port'],
    [['8443'], 'blog.port'],
  ])('keeps the rows %j when a fact has the key %s', async (sentences, key) => {
    const rows = sentences.map((said) => line(said)).join('');
    const vault = factVault(HEAD + rows + TAIL);
    await fold(vault, [{ key, value: '8443' }]);
    expect(tableIn(vault)).toBe(`${HEAD}${rows}| ${key}: 8443 | codex |  | 2026-12-25 | OK |\n`);
  });

  it('warns that a new row may contradict a sentence from the same source', async () => {
    const vault = factVault(HEAD + line('代理监听 443', { source: 'Work/Proxy.md' }) + OTHER);
    const id = await handOver(vault, [{ key: 'blog.port', value: '8443', source_path: 'Work/Proxy.md' }]);
    const context = await vault.context();
    const folded = await checkedFold(context, await getRecord(context, id), CANONICAL, vault.read(CANONICAL));
    expect(folded.warnings).toEqual([
      expect.stringContaining('"代理监听 443" also comes from Work/Proxy.md'),
    ]);
  });

  it('holds a job of any domain, since it cannot name one', async () => {
    const vault = factVault(HEAD + line('代理监听 443', { source: 'Work/Gone.md' }));
    await fold(vault, [{ key: 'blog.port', value: '8443' }]);
    expect(await vault.person(showGate, { domains: ['nginx'] })).toMatchObject({ holds: true });
  });

  it('warns of a row that is marked stale, until it is verified', async () => {
    const vault = factVault(HEAD + OTHER + line('代理监听 443', { mark: '⚠️ STALE' }));
    expect(await ratings(vault)).toEqual({ general: 'WARN fact-marked' });
    await vault.person(verifyFacts, { keys: ['代理监听 443'] });
    expect(vault.read(CANONICAL)).toBe(
      HEAD + OTHER + line('代理监听 443', { day: '2026-12-25', mark: '🟢 OK' }),
    );
  });

  it('has a freshness column left alone that holds no verdicts', async () => {
    const vault = factVault(HEAD + line('a: 1', { mark: '7d' }) + TAIL);
    await fold(vault, [
      { key: 'a', value: '2' },
      { key: 'b', value: '3' },
    ]);
    expect(tableIn(vault)).toBe(
      `${HEAD}${line('a: 2', { day: '2026-12-25', mark: '7d' })}| b: 3 | codex |  | 2026-12-25 |  |\n`,
    );
  });
});
