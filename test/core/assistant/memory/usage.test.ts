import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { showContext } from '../../../../src/core/app/agent-context/operations';
import { hotMemoryFull } from '../../../../src/core/assistant/memory/hot-memory-full';
import { memoryOperations } from '../../../../src/core/assistant/memory/operations';
import { recordFullness, storeUsage } from '../../../../src/core/assistant/memory/usage';
import { activityIn } from '../../../../src/core/health/rule';
import { isInSystemFolder } from '../../../../src/core/vault/config/system-folders';
import { TOKEN } from '../../../support/writes';
import { HOT, memoryVault } from './memory-vault';

describe('the hot memory', () => {
  it('lists entries by their own dates, and those without one last', async () => {
    const text =
      '# Hot\n\nBe brief\n\n- 2026-05-01 (codex) May\n- 2026年3月1日 三月\n- April (2026-04-01)\n- Due 2020-01-01 or so\n';
    const [{ entries }] = await memoryVault({ files: { [HOT]: text } }).stores();
    expect(entries.map(({ date }) => date)).toEqual(['2026-03-01', '2026-04-01', '2026-05-01', null, null]);
  });

  it.each([
    [66, []],
    [67, ['info']],
    [101, ['warning']],
  ])('with %i of 100 characters is reported as %j', async (size, severities) => {
    const files = { [HOT]: `---\ntags: [a]\n---\n${'𠮷'.repeat(size)}\n` };
    const { vault } = memoryVault({ files, policy: { hotMemoryCharacters: 100 } });
    const findings = await hotMemoryFull.checkActivity(activityIn(await vault.context()));
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });

  it('names as old only the entries that are dated before another', async () => {
    const files = { [HOT]: `Be brief\n\n- 2026-05-01 New\n- 2026-03-01 ${'𠮷'.repeat(90)}\n` };
    const { vault } = memoryVault({ files, policy: { hotMemoryCharacters: 100 } });
    const [{ message }] = await hotMemoryFull.checkActivity(activityIn(await vault.context()));
    expect(message).toMatch(/Longest unchanged: "[\d -]*𠮷+…" \([\da-f]{8}\)\.$/u);
  });

  it("reaches every agent within the budget: the person's own entries, then the newest, and how many are cut", async () => {
    const dated = Array.from(
      { length: 90 },
      (_, at) => `- ${1930 + at}-01-01 (codex) Lesson ${at} ${'x'.repeat(60)}\n`,
    );
    const { vault } = memoryVault({ files: { [HOT]: `${dated.join('')}\n## Style\n- Be brief ${TOKEN}\n` } });
    const { text, cut } = await vault.as('anyone')(showContext);
    expect(text.length).toBeLessThanOrEqual(8000);
    expect(text).toMatch(/- \[Style\] Be brief.*\n- 2019-01-01 \(codex\) Lesson 89 /);
    expect(text).toContain(`Read ${HOT} for the other ${cut[0].lines} of its 91 entries.`);
    expect(text).not.toMatch(new RegExp(`Lesson 0 |${TOKEN}`));
  });

  it('is not shown when it is excluded', async () => {
    const { agent, stores } = memoryVault({ files: { [HOT]: '- Private\n' }, exclude: [HOT] });
    expect(await stores()).toEqual([]);
    expect((await agent(showContext)).text).not.toContain('Private');
  });
});

describe("Hermes's own memory", () => {
  function withHermes() {
    const all = memoryVault({ routes: { hot_memory: undefined } });
    const { home } = all;
    home.write('memories/MEMORY.md', '\ufeff𠮷野\r\n§\r\nprivate\n');
    home.write('memories/USER.md', 'Likes tea');
    home.write('profiles/work/memories/MEMORY.md', 'x'.repeat(70));
    home.write('profiles/work/memories/USER.md', 'Off');
    home.write(
      'profiles/work/config.yaml',
      'model: a\nmodel: b\nmemory:\n  # Raised\n\n  memory_char_limit: 100\n  user_profile_enabled: no\nother:\n  user_char_limit: 1\n',
    );
    return all;
  }

  it("goes by each profile's limits, in code points", async () => {
    expect(await withHermes().stores()).toMatchObject([
      { name: 'hermes:memory', used: 12, limit: 2200, full: false },
      { name: 'hermes:user', used: 9, limit: 1375 },
      { name: 'hermes/work:memory', used: 70, limit: 100, full: true },
    ]);
  });

  it('shows on another device as numbers only, from a note that is rewritten only when they change', async () => {
    const { vault, home, hermes, stores } = withHermes();
    const path = 'Signoff/health/memory/device01.md';
    const record = async () => recordFullness(await vault.context(), hermes);
    await record();
    expect(vault.read(path)).not.toMatch(/private|\btea\b/);
    expect(await stores()).toHaveLength(3);
    vault.write(path, vault.read(path), new Date(0));
    await record();
    expect(statSync(join(vault.root, path)).mtimeMs).toBe(0);

    home.write('memories/USER.md', 'Likes coffee');
    await record();
    expect(isInSystemFolder((await vault.context()).control.folders, path)).toBe(true);
    const phone = await vault.onDevice('phone001').context();
    expect((await storeUsage(phone))[1]).toMatchObject({ used: 12, device: 'device01', entries: [] });
    expect(await hotMemoryFull.checkActivity(activityIn(phone))).toMatchObject([
      { path, subject: 'hermes/work:memory' },
    ]);
  });

  it('leaves no note where there is none', async () => {
    const { vault, hermes } = memoryVault();
    await recordFullness(await vault.context(), hermes);
    expect(vault.paths('Signoff')).toEqual([]);
  });

  it("is reported when it cannot be read, beside the vault's own", async () => {
    const { home, agent, hermes } = memoryVault();
    home.write('memories/MEMORY.md/', '');
    expect(await agent(memoryOperations(hermes).usage)).toMatchObject({
      stores: [{ name: 'hot_memory' }],
      problems: [expect.stringContaining('MEMORY.md')],
    });
  });
});
