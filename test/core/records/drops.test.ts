import { describe, expect, it } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { applySetup } from '../../../src/core/app/setup/operations';
import { showStatus } from '../../../src/core/app/views/status';
import { takeInDrops } from '../../../src/core/review/decisions/operations';
import { listHandoffs } from '../../../src/core/review/handoffs/operations';
import { claimJob } from '../../../src/core/review/jobs/claim';
import { listJobs } from '../../../src/core/review/jobs/operations';
import { decideOn, HANDOFF, plannedJob } from '../../support/records';
import { makeVault } from '../../support/vault';

const json = JSON.stringify(HANDOFF, null, 2);
const handoffsIn = async (vault) => (await vault.person(listHandoffs)).handoffs;
const jobsIn = async (vault) => (await vault.person(listJobs)).jobs;

describe('a dropped handoff', () => {
  it.each([
    ['JSON with a BOM and CRLF', 'a.json', `\ufeff${json.replaceAll('\n', '\r\n')}`],
    ['UTF-16', 'a.json', Buffer.from(`\ufeff${json}`, 'utf16le')],
    [
      'other cases, and strings for lists',
      'a.JSON',
      {
        Tool: 'codex',
        SUMMARY: 'Moved the blog',
        changesMade: 'Rewrote the site file',
        verification: '- nginx -t passed',
        rollbackPlan: ['Restore the backup'],
      },
    ],
    ['JSON in a fence', 'a.md', `# Handoff\n\nHere it is:\n\n\`\`\`json\n${json}\n\`\`\`\n`],
    ['a fence in a .json file', 'a.json', `\`\`\`json\n${json}\n\`\`\``],
    [
      'properties',
      'a.md',
      `---\n${Object.entries(HANDOFF)
        .map(([key, value]) => `${key}: ${value}`)
        .join('\n')}\n---\n`,
    ],
    [
      'headings',
      'a.md',
      '# Handoff\n\n**Tool:** codex\n\n## Summary\nMoved the blog\n## Changes\n- Rewrote the\n  site file\n## Verification\n1. nginx -t passed\n## Rollback\nRestore the backup\n## Config\n```json\n{"port": 1}\n```',
    ],
    [
      'Chinese headings',
      'a.md',
      '---\ntool: codex\n---\n## 摘要\nMoved the blog\n## 变更：\n- [x] Rewrote the site file\n## 验证\nnginx -t passed\n## 回滚\nRestore the backup',
    ],
    [
      'an imitation of a record',
      'a.md',
      `---\nsignoff: handoff\nsignoff_status: accepted\n---\n\`\`\`json\n${json}\n\`\`\`\n`,
    ],
  ])('is read from %s', async (_, name, content) => {
    const handoffs = await handoffsIn(makeVault({ [`Signoff/handoffs/${name}`]: content }));
    expect(handoffs).toMatchObject([{ ...HANDOFF, domains: ['general'], status: 'submitted' }]);
  });

  it.each([
    [{ 'blog.port': 8443 }],
    [[{ key: 'blog.port', value: 8443 }]],
    ['- `blog.port`: 8443'],
    ['| Key | Fact |\n|---|---|\n| blog.port | 8443 |'],
  ])('has its facts read from %j', async (facts) => {
    const [handoff] = await handoffsIn(makeVault({ 'Signoff/handoffs/a.json': { ...HANDOFF, facts } }));
    expect(handoff.facts).toEqual([{ key: 'blog.port', value: '8443' }]);
  });

  it('is listed before it has a note, and reading writes nothing', async () => {
    const vault = makeVault({ 'Signoff/handoffs/a.json': json });
    expect((await vault.person(showStatus)).needsPerson).toMatchObject([{ path: 'Signoff/handoffs/a.json' }]);
    expect(vault.paths()).toEqual(['Signoff/handoffs/a.json']);
  });

  it("is taken in once, in its sender's name, and the original is kept", async () => {
    const vault = makeVault({ 'Signoff/handoffs/a.json': json, 'Signoff/handoffs/a (copy).json': json });
    expect((await vault.person(takeInDrops)).taken).toHaveLength(1);
    expect((await vault.person(takeInDrops)).taken).toEqual([]);
    expect(vault.read('Signoff/handoffs/a.json')).toBe(json);
    expect(await handoffsIn(vault)).toMatchObject([
      { path: expect.stringMatching(/\/Moved the blog \(handoff \w{12}\)\.md$/) },
    ]);
    expect((await vault.person(listLog)).entries).toMatchObject([{ agent: 'codex', action: 'handoff.drop' }]);
  });

  it('makes the same note on two devices', async () => {
    const [desk, phone] = ['device01', 'device02'].map((device) =>
      makeVault({ 'Signoff/handoffs/a.json': json }, { device }),
    );
    phone.setNow('2026-12-27T00:00:00Z');
    phone.write('Signoff/handoffs/a.json', json.replaceAll('\n', '\r\n'), '2026-12-25T10:00:00.700Z');
    const [[here], [there]] = [
      (await desk.person(takeInDrops)).taken,
      (await phone.person(takeInDrops)).taken,
    ];
    expect(phone.read(there.path)).toBe(desk.read(here.path));
  });

  it('gets its note with the first decision, and frees its name for the next one', async () => {
    const vault = makeVault({ 'Signoff/handoffs/a.json': json });
    await decideOn(vault, (await handoffsIn(vault))[0].id, 'approve');
    vault.write('Signoff/handoffs/a.json', { ...HANDOFF, summary: 'Next' }, '2026-12-26T00:00:00Z');
    expect((await handoffsIn(vault)).map(({ status }) => status)).toEqual(['accepted', 'submitted']);
  });

  it('that fails the schema is kept as untriaged, with what is wrong', async () => {
    const [handoff] = await handoffsIn(
      makeVault({ 'Signoff/handoffs/a.json': { ...HANDOFF, rollback: undefined } }),
    );
    expect(handoff).toMatchObject({ status: 'untriaged', problems: ['"rollback" is missing.'] });
  });

  it.each([
    ['a.json', json.slice(0, 40), 'Line 3, column'],
    ['a.json', '', 'It is empty.'],
    ['a.json', Buffer.from(json, 'utf16le'), 'not UTF-8'],
    [
      'a.md',
      `Done:\n\`\`\`json\n${json.replace('",', '"')}\n\`\`\``,
      'Line 5, column 3: A comma is missing.',
    ],
  ])('that is no whole JSON makes no record, only a message: %#', async (name, content, cause) => {
    const path = `Signoff/handoffs/${name}`;
    const vault = makeVault({ [path]: content });
    expect(await vault.person(takeInDrops)).toEqual({
      taken: [],
      notTakenIn: [],
      problems: [{ path, message: expect.stringContaining(cause) }],
    });
  });
});

describe('a dropped job', () => {
  const job = {
    agent: 'Gemini CLI',
    intent: 'Tidy',
    allowed_actions: 'read_files, write_files',
    plan: 'Sort',
    status: 'queued',
  };

  it('with a plan goes through the policy, whatever status it claims', async () => {
    const [found] = await jobsIn(makeVault({ 'Signoff/jobs/a.json': job }));
    expect(found).toMatchObject({
      status: 'waiting_approval',
      allowedActions: ['read_files', 'write_files'],
    });
    expect(found.trail[0].by).toBe('gemini-cli');
  });

  it('cannot pass for the person', async () => {
    const [found] = await jobsIn(makeVault({ 'Signoff/jobs/a.json': { ...job, agent: 'Person' } }));
    expect(found.trail[0].by).toBe('unknown');
  });

  it('of low risk can be claimed with Obsidian closed', async () => {
    const vault = makeVault({ 'Signoff/jobs/a.json': { ...job, allowed_actions: ['read_files'] } });
    expect(await vault.as('codex')(claimJob)).toMatchObject({
      status: 'running',
      path: expect.stringMatching(/\.md$/),
    });
  });

  it('that no agent has planned comes to the person, whatever its risk', async () => {
    const vault = makeVault({ 'Signoff/jobs/b.json': { intent: 'Read', allowedActions: ['read_files'] } });
    expect((await vault.person(showStatus)).needsPerson).toMatchObject([{ title: 'Read', status: 'draft' }]);
  });

  it('is not run again once its note has been moved away', async () => {
    const vault = makeVault({ 'Signoff/jobs/a.json': { ...job, allowed_actions: ['read_files'] } });
    vault.remove((await vault.as('codex')(claimJob)).path);
    expect(await vault.as('codex')(claimJob)).toBeNull();
    expect((await vault.person(showStatus)).notTakenIn).toEqual([
      { path: 'Signoff/jobs/a.json', reason: 'record-gone' },
    ]);
  });

  it('is the same job after its sender updates its status, or Obsidian a link in it', async () => {
    const text = '---\nstatus: draft\n---\n## Intent\nTidy [[Old]]';
    const vault = makeVault({ 'Signoff/jobs/a.md': text });
    await vault.person(takeInDrops);
    vault.write('Signoff/jobs/a.md', text.replace('draft', 'done').replace('Old', 'New'));
    vault.write('Signoff/jobs/again.md', text);
    expect(await jobsIn(vault)).toHaveLength(1);
    expect((await vault.person(showStatus)).notTakenIn).toEqual([
      { path: 'Signoff/jobs/again.md', reason: 'repeat' },
    ]);
  });

  it("cannot take another job's id", async () => {
    const vault = makeVault();
    await plannedJob(vault);
    vault.write('Signoff/jobs/a.json', { ...job, jobId: 'j1' });
    expect((await vault.person(takeInDrops)).problems).toMatchObject([
      { message: expect.stringContaining('"j1"') },
    ]);
    expect(await jobsIn(vault)).toMatchObject([{ intent: 'Deploy the post' }]);
  });
});

describe('other files in a record route', () => {
  it("are left alone when they are the person's notes", async () => {
    const files = {
      'Signoff/jobs/README.md': 'Like this:\n```json\n{"intent": "Example"}\n```',
      'Signoff/jobs/Ideas.md': '# Jobs\n\nHow I use this folder.',
      'Signoff/handoffs/Meeting.md': '---\ntags: [a\n---\n## Summary\nWe met.',
      'Signoff/handoffs/photo.png': 'x',
    };
    const vault = makeVault(files);
    expect(await vault.person(takeInDrops)).toMatchObject({ taken: [], problems: [] });
    expect(vault.snapshot()).toEqual(files);
  });

  it('are history when they were there at set-up, unless chosen', async () => {
    const vault = makeVault({ 'routes.json': { handoffs: 'Ops/in' }, 'Ops/in/old.json': json });
    expect(await handoffsIn(vault)).toEqual([]);
    await vault.person(applySetup);
    vault.write('Ops/in/new.json', { ...HANDOFF, summary: 'New' });
    await vault.person(applySetup);
    expect((await vault.person(takeInDrops)).taken).toMatchObject([{ source: 'Ops/in/new.json' }]);
    expect((await vault.person(showStatus)).notTakenIn).toEqual([
      { path: 'Ops/in/old.json', reason: 'earlier' },
    ]);
    expect((await vault.person(takeInDrops, { paths: ['Ops/in/old.json'] })).taken).toHaveLength(1);
  });
});
