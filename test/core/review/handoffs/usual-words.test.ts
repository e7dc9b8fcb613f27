import { describe, expect, it } from 'vitest';
import { applySetup } from '../../../../src/core/app/setup/operations';
import { overviewOf } from '../../../../src/core/app/views/overview';
import { showStatus } from '../../../../src/core/app/views/status';
import { loadRecords } from '../../../../src/core/records/load-records';
import { leaveDrops, takeInDrops } from '../../../../src/core/review/decisions/operations';
import { listHandoffs } from '../../../../src/core/review/handoffs/operations';
import { ratings } from '../../../support/facts';
import { HANDOFF } from '../../../support/records';
import { makeVault } from '../../../support/vault';

const IN = 'Signoff/handoffs';
const note = ([title, done, files, next]) =>
  `${title}\n\n${done}\n- Moved the blog\n\n${files}\n- Notes/a.md\n\n${next}\n- [ ] Renew the certificate\n`;
const USUAL = note(['# Session handoff', '## What was done', '## Files modified', '## Next steps']);

const handoffsIn = async (vault) => (await vault.person(listHandoffs)).handoffs;
const readFrom = async (text, name = 'a.md') => (await handoffsIn(makeVault({ [`${IN}/${name}`]: text })))[0];
const reasonsIn = async (vault) =>
  Object.fromEntries(
    (await vault.person(showStatus)).notTakenIn.map(({ path, reason }) => [path.split('/').pop(), reason]),
  );
async function needsYou(vault) {
  const context = await vault.context();
  return (await overviewOf(context, await loadRecords(context))).needsYou;
}

describe('a handoff in the usual words', () => {
  it.each([
    ['# Session handoff', '## What was done', '## Files modified', '## Next steps'],
    ['# Handoff — 2026-12-25 10:00', '## ✅ Completed This Session', '### Files Changed', '## TODO'],
    ['#\u00a0Session\u00a0handoff', '##\u00a0What\u00a0was\u00a0done', '## Files modified', '## Next steps'],
    ['', '**What I did:**', '**Changed files:**', '**Next:**'],
    ['# 会话交接（2026-12-25）', '## 一、本次完成', '## 二、修改的文件', '## 三、下一步'],
    ['# 交接記錄', '## 已完成事項', '## 修改的檔案', '## 後續步驟'],
    ['# Bàn giao phiên', '## Những gì đã làm', '## Các file đã sửa', '## Bước tiếp theo'],
    ['# Bàn giao'.normalize('NFD'), '## Da lam', '## Tep da sua', '## Viec can lam'],
  ])('is read from %s, %s', async (...headings) => {
    expect(await readFrom(note(headings))).toMatchObject({
      summary: 'Moved the blog',
      changes: ['Moved the blog'],
      files_modified: ['Notes/a.md'],
      next_steps: ['Renew the certificate'],
      status: 'untriaged',
      problems: ['"tool" is missing.', '"verification" is missing.', '"rollback" is missing.'],
    });
  });

  it.each([
    ['# Handoff: New proxy (2026-12-25)', 'New proxy'],
    ['# New proxy - session handoff', 'New proxy'],
    ['---\ntitle: New proxy\ncompleted: 2026-12-25\n---', 'New proxy'],
    ['# 交接：新代理', '新代理'],
  ])('takes its summary from %j', async (title, summary) => {
    expect(await readFrom(USUAL.replace('# Session handoff', title))).toMatchObject({
      summary,
      changes: ['Moved the blog'],
    });
  });

  it('is complete when it names its author, its tests and how to undo it', async () => {
    const text = `---\nauthor: codex\n---\n${USUAL}\n## Tests\n- nginx -t\n\n## How to undo\nRestore it\n`;
    expect(await readFrom(text)).toMatchObject({
      status: 'submitted',
      tool: 'codex',
      rollback: 'Restore it',
    });
  });

  it('keeps a secret in its title out of the record', async () => {
    const token = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
    const handoff = await readFrom(USUAL.replace('Session handoff', `Rotated ${token}`));
    expect(handoff.redaction_applied).toBe(true);
    expect(JSON.stringify(handoff)).not.toContain(token);
  });

  it('leaves the fields of JSON under the names that they were sent with', async () => {
    const sent = { ...HANDOFF, done: true, next: [{ step: 1 }] };
    expect(await readFrom(sent, 'a.json')).toMatchObject({ ...sent, status: 'submitted' });
  });

  it.each(['2026-12-25-template.md', 'fix-email-template.md', 'Template for the blog.md'])(
    'is a handoff although it is named %s',
    async (name) => {
      expect(await readFrom(USUAL, name)).toMatchObject({
        summary: 'Moved the blog',
      });
    },
  );

  it('keeps its file, and makes no second record when a step is ticked or a formatter runs', async () => {
    const vault = makeVault({ [`${IN}/a.md`]: USUAL });
    const [{ path }] = (await vault.person(takeInDrops)).taken;
    expect(vault.read(`${IN}/a.md`)).toBe(USUAL);
    expect(vault.read(path)).toContain('## Next steps\n\n- Renew the certificate');
    vault.write(`${IN}/a.md`, USUAL.replace('[ ]', '[x]').replaceAll('\n- ', '\n\n* '));
    expect(await handoffsIn(vault)).toHaveLength(1);
    vault.write(`${IN}/a.md`, USUAL.replace('blog', 'shop'));
    expect(await handoffsIn(vault)).toHaveLength(2);
  });
});

describe('a file that makes no handoff', () => {
  const files = {
    [`${IN}/prose.md`]: 'I moved the blog.',
    [`${IN}/blank form.md`]: '# Handoff\n\n## What was done\n- [item]\n\n## Next steps\n- <step>\n',
    [`${IN}/damaged.md`]: `---\ntags: [a\n---\n${USUAL}`,
    [`${IN}/blog.yaml`]: 'done: blog',
  };

  it('is named with its cause, as one thing that needs the person, and closes no gate', async () => {
    const vault = makeVault(files);
    const { notTakenIn } = await vault.person(takeInDrops);
    expect(Object.fromEntries(notTakenIn.map(({ path, message }) => [path, message]))).toEqual({
      [`${IN}/prose.md`]: expect.stringContaining('does not read like'),
      [`${IN}/blank form.md`]: expect.stringContaining('does not read like'),
      [`${IN}/damaged.md`]: expect.stringContaining('properties'),
      [`${IN}/blog.yaml`]: expect.stringContaining('Only .md and .json'),
    });
    expect(await needsYou(vault)).toBe(1);
    expect(await ratings(vault)).toEqual({});
  });

  it('can be left by the person alone, until a handoff is saved under its name', async () => {
    const vault = makeVault(files);
    await expect(vault.as('codex')(leaveDrops)).rejects.toMatchObject({ code: 'refused' });
    await vault.person(leaveDrops);
    expect(vault.snapshot()).toMatchObject(files);
    vault.write(`${IN}/prose.md`, 'More thoughts.');
    expect(await needsYou(vault)).toBe(0);
    vault.write(`${IN}/prose.md`, USUAL);
    expect(await handoffsIn(vault)).toHaveLength(1);
  });

  it('is listed without a call for the person in a folder that they also write in', async () => {
    const vault = makeVault({ 'routes.json': { handoffs: 'In' }, 'In/': '' });
    await vault.person(applySetup);
    vault.write('routes.json', { routes: { handoffs: { path: 'In', write: 'free' } } });
    vault.write('In/prose.md', 'I moved the blog.');
    vault.write('In/a.md', USUAL);
    expect(await reasonsIn(vault)).toEqual({ 'prose.md': 'own-note' });
    expect(await handoffsIn(vault)).toHaveLength(1);
  });
});

describe('a folder of handoffs that the vault already has', () => {
  it('brings nothing to the Inbox, also after its files are ticked or moved', async () => {
    const files = {
      'Ops/in/README.md': USUAL.replace('blog', 'example'),
      'Ops/in/TEMPLATE v2.md': USUAL.replace('blog', 'thing'),
      'Ops/in/HANDOFF_LEDGER.jsonl': '',
      'Ops/in/old.md': USUAL,
      'Ops/in/old.txt': 'Moved the shop',
      'Ops/in/shot.png': 'x',
    };
    const vault = makeVault({ 'routes.json': { handoffs: 'Ops/in' }, ...files });
    await vault.person(applySetup);
    expect(await vault.person(takeInDrops)).toEqual({ taken: [], problems: [], notTakenIn: [] });
    expect(vault.snapshot()).toMatchObject(files);
    vault.write('Ops/in/old.md', USUAL.replace('[ ]', '[x]'));
    vault.write('Ops/in/2025/moved.md', USUAL);
    expect(await reasonsIn(vault)).toEqual({
      'README.md': 'own-note',
      'TEMPLATE v2.md': 'own-note',
      'old.md': 'earlier',
      'moved.md': 'earlier',
      'old.txt': 'own-note',
      'shot.png': 'own-note',
    });
    expect(await needsYou(vault)).toBe(0);
  });

  it('asks once about all old handoffs that set-up did not see', async () => {
    const vault = makeVault();
    for (const site of ['blog', 'shop', 'wiki'])
      vault.write(`${IN}/${site}.md`, USUAL.replace('blog', site), '2026-11-01');
    expect(await handoffsIn(vault)).toEqual([]);
    expect(await needsYou(vault)).toBe(1);
    expect((await vault.person(takeInDrops, { paths: [`${IN}/shop.md`] })).taken).toHaveLength(1);
    await vault.person(leaveDrops);
    expect(await reasonsIn(vault)).toEqual({ 'blog.md': 'own-note', 'wiki.md': 'own-note' });
  });
});
