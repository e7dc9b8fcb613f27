import fc from 'fast-check';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fitToBudget } from '../../../src/core/app/agent-context/budget';
import { showContext } from '../../../src/core/app/agent-context/operations';
import { submitHandoff } from '../../../src/core/review/handoffs/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { cancelJob } from '../../../src/core/review/jobs/operations';
import { decideOn, HANDOFF, OWNERSHIP, plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';
import { TOKEN, writable } from '../../support/writes';

const contextOf = (vault, agent = 'codex', input = {}) => vault.as(agent)(showContext, input);
const titlesIn = ({ text }) => [...text.matchAll(/^=== (.*) ===$/gm)].map(([, title]) => title).slice(1);
const numbered = (count) => Array.from({ length: count }, (_, at) => `Rule ${at + 1}.`).join('\n');

describe('the context', () => {
  it('gives the instructions and the usual first notes, and changes nothing', async () => {
    const vault = makeVault({
      'routes.json': { startup: 'System/Start.md' },
      'AGENTS.md': `Answer in Vietnamese. ${TOKEN}`,
      'System/Start.md': 'Ports are in Proxy.',
      'home.md': '---\ntags: [a]\n---\n\n欢迎',
      'Other.md': 'Not this',
    });
    const before = vault.snapshot();
    const context = await contextOf(vault);
    expect(titlesIn(context)).toEqual(['Routes', 'AGENTS.md', 'System/Start.md', 'home.md']);
    expect(context.text).toContain('Answer in Vietnamese.');
    expect(context.text).toMatch(/=== home.md ===\n欢迎$/);
    expect(context.text).not.toContain(TOKEN);
    expect([context.cut, vault.snapshot()]).toEqual([[], before]);
  });

  it('leaves out first notes that are archived, marked, excluded or outside', async () => {
    const names = [
      '"[[Plan]]"',
      'Archive/Old',
      'Marked',
      'Diary/Day',
      'Free/drafts/a',
      'Linked',
      '../x',
      'Gone',
    ];
    const { vault } = writable({
      'AGENTS.md': `---\nread_first: [${names.join(', ')}]\n---\n`,
      'Free/Deep/Plan.md': 'x',
      'Archive/Old.md': 'x',
      'Marked.md': '---\nDO_NOT_AUTO_INGEST: true\n---\nx',
      'Diary/DO_NOT_AUTO_INGEST': '',
      'Diary/Day.md': 'x',
      'Free/drafts/a.md': 'x',
    });
    symlinkSync(join(vault.root, 'Free/drafts/a.md'), join(vault.root, 'Linked.md'));
    expect(titlesIn(await contextOf(vault))).toEqual(['Routes', 'Free/Deep/Plan.md']);
  });

  it('says what this agent may do in each route', async () => {
    const routes = { daily: { path: 'Days', write: 'append' }, work: { path: 'Work', write: 'free' } };
    const vault = makeVault({ 'routes.json': { routes }, 'AGENTS.md': OWNERSHIP });
    expect((await contextOf(vault, 'codex')).text).toMatch(
      /append and edit:\n- work: Work\n.*becomes a proposal.*:\n- daily: Days\/2026-12-25.md/,
    );
    expect((await contextOf(vault, 'hermes')).text).toMatch(/create and append;.*\n- daily/);
    expect((await contextOf(vault, 'gemini')).text).toMatch(/Roles: none\.\n.*no row for you/);
  });

  it('names the paths that the ownership table opens or closes', async () => {
    const { vault } = writable({
      'AGENTS.md': '| Agent | Writes | Never |\n|-|-|-|\n| codex | `Free/Sites/` | `free:Sites/People` |',
    });
    const { text } = await contextOf(vault);
    expect(text).toMatch(
      /and edit:\n- by the ownership table: Free\/Sites\n[^]*may not write:[^]*table: Free\/Sites\/People/,
    );
  });

  it('names a broken map, and still gives the instructions', async () => {
    const { text } = await contextOf(makeVault({ 'routes.json': '{"a": }', 'AGENTS.md': 'Be brief.' }));
    expect(text).toMatch(/refused until.*routes.json, line 1[^]*Be brief/);
  });

  it("lists the agent's own open jobs and those that it can take", async () => {
    const vault = makeVault({ 'AGENTS.md': `${OWNERSHIP}| gemini | executor | | |\n` });
    const low = { allowedActions: ['read_files'] };
    for (const jobId of ['mine', 'free', 'over']) await plannedJob(vault, { ...low, jobId });
    await plannedJob(vault, { ...low, jobId: 'theirs', recommendedExecutor: 'gemini' });
    await vault.as('codex')(claimJob, { id: 'mine' });
    await vault.as('hermes')(cancelJob, { id: 'over' });
    const jobsOf = async (agent) => (await contextOf(vault, agent)).text.match(/^- \w+ \(you.*?\)/gm);
    expect(await jobsOf('codex')).toEqual(['- mine (you claimed it)', '- free (you can claim it)']);
    expect(await jobsOf('claude')).toBeNull();
    expect((await contextOf(vault, 'claude', { job: 'free' })).text).toMatch(
      /Job free ===\nStatus: queued\n[^]*- Upload/,
    );
  });

  it('tells what became of proposals and handoffs, and forgets only what is decided', async () => {
    const { vault, write } = writable();
    const { id } = await write('Propose/A', 'create', 'x');
    await write('Propose/B', 'create', 'x', { agent: 'hermes' });
    await vault.as('codex')(submitHandoff, { handoff: HANDOFF });
    await decideOn(vault, id, 'reject', { reason: 'Wrong folder' });
    const outcomes = async () =>
      [...(await contextOf(vault)).text.matchAll(/^- (?:proposal|handoff)\S+ (.*)/gm)].map(
        ([, rest]) => rest,
      );
    expect(await outcomes()).toEqual(['Create A.md — rejected (Wrong folder)', 'Moved the blog — submitted']);
    vault.setNow('2027-02-01');
    expect(await outcomes()).toEqual(['Moved the blog — submitted']);
  });

  it('cuts a long note at a line, says where to go on, and keeps a short one whole', async () => {
    const vault = makeVault({ 'AGENTS.md': `---\na: 1\n---\n${numbered(2000)}`, 'Now.md': 'Short' });
    const { text, cut } = await contextOf(vault);
    const [, last, next] = /Rule (\d+)\.\n\[Cut here. Read this note from line (\d+)/.exec(text);
    expect([Number(next), cut]).toEqual([Number(last) + 4, [{ title: 'AGENTS.md', lines: 2000 - last }]]);
    expect([text.length > 7900, text.length <= 8000, text.endsWith('Short')]).toEqual([true, true, true]);
  });

  it('refuses a budget that nothing fits', async () => {
    await expect(contextOf(makeVault(), 'codex', { budget: 20 })).rejects.toThrow('at least 500');
  });
});

it('any sections fit any budget, and each is whole or named as cut', () => {
  const lines = fc.array(
    fc.nat(900).map((length) => 'x'.repeat(length)),
    { minLength: 1, maxLength: 30 },
  );
  const sections = fc.array(fc.tuple(lines, fc.integer({ min: 1, max: 8 })), { maxLength: 40 });
  fc.assert(
    fc.property(sections, fc.integer({ min: 500, max: 20_000 }), (drawn, budget) => {
      const all = drawn.map(([own, weight], at) => ({
        title: `Note ${at}`,
        lines: own,
        weight,
        rest: (given) => `From ${given}.`,
      }));
      const { text, cut } = fitToBudget(all, budget);
      expect(text.length).toBeLessThanOrEqual(budget);
      const missing = all.filter(
        ({ title, lines: own }) => !text.includes(`${title} ===\n${own.join('\n')}`.trimEnd()),
      );
      expect(cut.map(({ title }) => title)).toEqual(
        expect.arrayContaining(missing.map(({ title }) => title)),
      );
    }),
  );
});
