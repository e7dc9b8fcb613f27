import { describe, expect, it } from 'vitest';
import { writeHealthReport } from '../../../../src/core/app/health/health-report';
import { moveNote } from '../../../../src/core/app/move';
import { writeNote } from '../../../../src/core/app/write';
import { addToDaily, openDaily } from '../../../../src/core/assistant/daily/operations';
import { remember } from '../../../../src/core/assistant/memory/remember';
import { addRecipe } from '../../../../src/core/assistant/routines/add-recipe';
import { finishRun, startRun } from '../../../../src/core/monitoring/schedules/runs/operations';
import { showGate } from '../../../../src/core/review/gate/gate';
import { makeVault } from '../../../support/vault';
import { playWeek } from '../../../support/week';

const countsOf = (decisions) => decisions.map(({ length }) => length);

describe('a week after the default set-up, with no edit of JSON', { tags: 'soak' }, () => {
  it('in numbered folders with a flat map and nightly jobs', async () => {
    const vault = makeVault({
      'AGENTS.md': '# Rules\n\nRoutes are in `00 System/routes.json`. Archive, never delete.\n',
      '00 System/routes.json': {
        description: 'Where things go.',
        daily: '01 Daily',
        work: '02 Work',
        research: '03 Research',
        reading_queue: '03 Research/Reading Queue.md',
        board: '02 Work/Board.md',
        logs: '00 System/Logs',
        archive: '99 Archive',
      },
      '01 Daily/2027-01-03.md': '## Log\n',
      '02 Work/Board.md': '## Doing\n\n- [ ] Card 0\n\n## Done\n',
      '03 Research/Reading Queue.md': '# Queue\n\n- [ ] First\n',
      '00 System/Logs/nightly.md': '# Nightly\n\nNewest first.\n',
      '99 Archive/Old.md': 'Old\n',
    });
    const hermes = vault.as('hermes');
    const decisions = await playWeek(vault, async ({ day, index, at }) => {
      if (index === 0)
        await hermes(addRecipe, { recipe: 'nightly-pass', cron: '15 22 * * *', timezone: 'Asia/Shanghai' });
      await hermes(writeNote, {
        target: 'board',
        mode: 'edit',
        find: `[ ] Card ${index}`,
        text: `[x] Card ${index}`,
      });
      await hermes(writeNote, {
        target: 'board',
        mode: 'append',
        heading: 'Doing',
        text: `- [ ] Card ${index + 1}`,
      });
      await hermes(writeNote, { target: `research:Digest ${day}`, mode: 'create', text: 'News\n' });
      await hermes(writeNote, { target: 'reading_queue', mode: 'append', text: `- [ ] [[Digest ${day}]]` });
      if (index === 3)
        await hermes(moveNote, { from: 'research:Digest 2027-01-04.md', to: 'work:Digest.md' });
      if (index === 6) await hermes(writeHealthReport);
      at('21:00');
      vault.edit('00 System/Logs/nightly.md', (text) => text.replace('first.\n', `first.\n\n- ${day} ok\n`));
      at('22:15');
      const { id: run } = await hermes(startRun, { name: 'nightly-pass' });
      for (const kind of ['event', 'error', 'lesson', 'fact', 'procedure', 'idea'])
        await hermes(remember, { kind, text: `The ${kind} of ${day}`, run });
      expect((await hermes(finishRun, { name: 'nightly-pass', status: 'ok' })).state).toBe('ok');
    });
    expect(decisions.flat()).toEqual([]);
    expect(JSON.parse(vault.read('00 System/routes.json')).daily).toBe('01 Daily');
  });

  it('with a personal assistant, daily tasks and memory', async () => {
    const vault = makeVault({
      '.obsidian/daily-notes.json': { folder: 'Daily', format: 'YYYY-MM-DD dddd' },
      'AGENTS.md': 'Read `System/Assistant/preferences.md` and keep [[TODO]] current.\n',
      'Daily/2027-01-03 星期日.md': '## Tasks\n',
      'System/Assistant/preferences.md': '- Tea\n',
      'System/Assistant/troubleshooting.md': '# Fixes\n\n| Fault | Fix |\n| --- | --- |\n| 502 | Wait |\n',
      'System/Assistant/memory/people.md': '- Ann\n',
      'People/Ann.md': '---\nlast_met: 2026-12-01\n---\n',
      'TODO.md': '- [ ] Rent\n',
    });
    const hermes = vault.as('hermes');
    const decisions = await playWeek(vault, async ({ day, index, at }) => {
      await (index % 2 ? hermes : vault.person)(openDaily, {});
      await hermes(addToDaily, { section: 'Tasks', text: `Task ${index}` });
      at('18:00');
      await hermes(writeNote, {
        target: 'daily',
        mode: 'edit',
        find: `[ ] Task ${index}`,
        text: `[x] Task ${index}`,
      });
      await hermes(writeNote, { target: 'Ann', mode: 'property', key: 'last_met', text: day });
      await hermes(writeNote, { target: 'TODO', mode: 'append', text: `- [ ] Errand ${index}` });
      await hermes(writeNote, { target: 'preferences', mode: 'append', text: `- Likes ${index}` });
      for (const kind of ['error', 'lesson', 'fact'])
        await hermes(remember, { kind, text: `${kind} ${index}` });
      await vault.person(remember, { text: `Idea ${index}` });
    });
    // The preferences are in a system folder, where the fourth like proposal suggests a rule.
    expect(countsOf(decisions)).toEqual([1, 1, 1, 1, 0, 0, 0]);
    expect(vault.paths('Daily').filter((path) => !path.includes('星期'))).toEqual([]);
    expect(vault.read('System/Assistant/troubleshooting.md')).toContain('| 502 | Wait |\n\n- 2027-01-04');
  });

  it('in a small numbered reference library', async () => {
    const vault = makeVault({
      'AGENTS.md':
        '先读 [[00｜总览]]。偏好写入 `03｜工具偏好.md`，项目写入 `02｜当前项目.md`，学到的写入 `06｜学习资产.md`。\n',
      '00｜总览.md': '最后更新：2026-12-01\n\n- [[02｜当前项目]]\n',
      '01｜关于我.md': '# 关于我\n',
      '02｜当前项目.md': '最后更新：2026-12-01\n\n## 进行中\n\n- 博客：第 0 步\n\n---\n',
      '03｜工具偏好.md': '## 编辑器\n\n- Vim\n\n---\n\n## 终端\n',
      '06｜学习资产.md': '# 学习资产\n',
    });
    const claude = vault.as('claude');
    const decisions = await playWeek(vault, async ({ index }) => {
      await claude(writeNote, { target: '03', mode: 'append', heading: '编辑器', text: `- 插件 ${index}` });
      await claude(writeNote, {
        target: '02',
        mode: 'edit',
        find: `第 ${index} 步`,
        text: `第 ${index + 1} 步`,
      });
      vault.edit('06｜学习资产.md', (text) => `${text}\n- 要点 ${index}\n`);
      if (index === 2) await claude(writeNote, { target: '01', mode: 'append', text: '住在杭州。' });
    });
    expect(countsOf(decisions)).toEqual([0, 0, 1, 0, 0, 0, 0]);
    expect(vault.read('02｜当前项目.md')).toBe(
      '最后更新：2027-01-10\n\n## 进行中\n\n- 博客：第 7 步\n\n---\n',
    );
    expect(vault.read('03｜工具偏好.md')).toContain('- 插件 6\n\n---\n');
  });

  it('with a canonical note and handoffs', async () => {
    const vault = makeVault({
      'AGENTS.md': 'Facts are in `System/CANONICAL_STATE.md`. Leave handoffs in `System/agent-handoffs/`.\n',
      'System/CANONICAL_STATE.md':
        '# 状态\n\n| 事实摘要 | owner | source_path | last_verified | freshness |\n|---|---|---|---|---|\n| 博客端口 8443 | codex | Ops/blog.md | 2027-01-02 | OK |\n',
      'System/agent-handoffs/README.md': 'Leave handoffs here.\n',
      'System/agent-handoffs/HANDOFF_LEDGER.jsonl': '',
      'Ops/blog.md': 'port 8443\n',
    });
    const decisions = await playWeek(vault, async ({ day, index }) => {
      vault.write(`Ops/job ${index}.md`, `Runs at ${index}\n`);
      vault.write(
        `System/agent-handoffs/${day}-codex.md`,
        `# Handoff\n\nAgent: codex\n\n## What was done\n\nSet up job ${index}\n\n## Files modified\n\n- Ops/job ${index}.md\n\n## Next steps\n\n- Watch it\n`,
      );
      if (index % 3 === 0)
        vault.write(`System/agent-handoffs/${day}-claude.json`, {
          tool: 'claude',
          summary: `Moved service ${index}`,
          changes: [`Ops/job ${index}.md`],
          verification: ['Opened it'],
          rollback: 'Move it back',
          facts: [{ key: `service ${index}`, value: `port 90${index}`, source_path: `Ops/job ${index}.md` }],
        });
    });
    expect(countsOf(decisions)).toEqual([3, 1, 1, 3, 1, 1, 3]);
    expect(vault.read('System/CANONICAL_STATE.md').match(/^\|---/gm)).toHaveLength(1);
    expect(vault.read('System/agent-handoffs/HANDOFF_LEDGER.jsonl')).toContain('folded');
    expect((await vault.person(showGate)).status).toBe('OK');
  });
});
