// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { listChanges } from '../../src/core/app/changes/operations';
import { moveNote } from '../../src/core/app/move';
import { listProposals } from '../../src/core/review/proposals/operations';
import { press, textsOf } from '../host/fixture';
import { click, closes, eventually, fill, pluginOn, recorderOf, shows, textOf } from '../support/plugin';
import { CLOSED_FOLDERS, TOKEN, writable } from '../support/writes';

const DASHBOARD = '.signoff-dashboard';
const PATH = 'Propose/a.md';
const NOTE = 'one\ntwo\nthree\n';

const statuses = async (vault) => (await vault.person(listProposals)).proposals.map(({ status }) => status);

async function proposed(files = {}) {
  const { vault, write } = writable({ ...CLOSED_FOLDERS, [PATH]: NOTE, ...files });
  return { vault, write, ...(await write(PATH, 'edit', 'first', { find: 'one' })) };
}

describe('a proposal', () => {
  it('shows its diff in its note, and that it is outdated as soon as it is', async () => {
    const { vault, proposalPath } = await proposed();
    await (await pluginOn(vault, { userEnabled: false })).openNote(proposalPath);
    await shows('.signoff-bar ins', 'first');
    vault.write(PATH, NOTE.replace('one', 'mine'));
    await shows('.signoff-bar', 'changed at the same place');
    expect(textsOf('.signoff-bar button')).toEqual(['Reject']);
  });

  it('can be edited and then approved', async () => {
    const { vault } = await proposed();
    await pluginOn(vault);
    await click(`${DASHBOARD} .signoff-item`, 'Review');
    await click('.modal', 'Edit');
    await fill('.signoff-hunk', 'my words');
    expect(document.activeElement.className).toBe('signoff-hunk');
    await click('.modal', 'Approve with my edits');
    await closes();
    expect(vault.read(PATH)).toBe('my words\ntwo\nthree\n');
  });

  it.each([
    ['elsewhere', 'one\ntwo\nthree\nunsaved\n', 'first\ntwo\nthree\nunsaved\n', 'applied'],
    ['at the same place', 'unsaved\ntwo\nthree\n', 'unsaved\ntwo\nthree\n', 'outdated'],
  ])('loses nothing that is typed %s and not saved yet', async (_, typed, result, status) => {
    const { vault } = await proposed();
    const host = await pluginOn(vault);
    await host.openNote(PATH);
    await click(`${DASHBOARD} .signoff-item`, 'Review');
    await shows('.modal', 'first');
    const [{ view }] = host.app.workspace.getLeavesOfType('markdown');
    host.retype(typed);
    await click('.modal', 'Approve');
    await eventually(async () => expect(await statuses(vault)).toEqual([status]));
    await host.settle();
    expect([vault.read(PATH), view.getViewData()]).toEqual([result, result]);
  });
});

describe('a proposed move', () => {
  it.each([
    ['Propose/x/a.md', 'Propose/x/A.md', '[[x/a]]', '[[A]]'],
    ['Propose/x', 'Free/y', '[[x/a]]', '[[a]]'],
  ])(
    'of %s is shown with its links, approved as the agent’s, and undone from the Log',
    async (from, to, link, relinked) => {
      const { vault } = writable({ ...CLOSED_FOLDERS, 'Propose/x/a.md': NOTE, 'Free/L.md': link });
      await vault.as('codex')(moveNote, { from, to });
      const host = await pluginOn(vault);
      await recorderOf(host).flush();
      await click(`${DASHBOARD} .signoff-item`, 'Review');
      await shows('.modal', `Free/L.md: ${link} → ${relinked}`);
      await click('.modal', 'Approve');
      await closes();
      await host.settle();
      await recorderOf(host).flush();
      expect([vault.read('Free/L.md'), await statuses(vault)]).toEqual([relinked, ['applied']]);
      const { sets } = await vault.person(listChanges);
      expect(sets).toMatchObject([
        { by: 'codex', concerns: [], files: [{ kind: 'moved' }, { kind: 'edited' }] },
      ]);

      await click(DASHBOARD, 'Log');
      await click(DASHBOARD, 'Undo');
      await click('.modal', 'Undo');
      await closes();
      expect([vault.read('Free/L.md'), vault.read('Propose/x/a.md')]).toEqual([link, NOTE]);
    },
  );
});

describe('the queue', () => {
  it('is walked by keyboard, but not by a held key or while typing', async () => {
    const { vault, write } = await proposed();
    await write(PATH, 'append', 'four');
    await write(PATH, 'append', 'five');
    await (await pluginOn(vault, { userEnabled: false })).runCommand('review-next');
    await shows('.modal', '1 of 3');
    press('r', { repeat: true });
    document.querySelector('.modal textarea').focus();
    press('r');
    document.querySelector('.signoff-dialog').focus();
    for (const [key, next] of [
      ['a', '2 of 3'],
      ['s', '3 of 3'],
    ]) {
      press(key);
      await shows('.modal', next);
    }
    press('r');
    await closes();
    expect(await statuses(vault)).toEqual(['applied', 'pending', 'rejected']);
  });

  it("holds one job's proposals as one item, approved at once but for the one that adds code", async () => {
    const { vault, write } = writable({ ...CLOSED_FOLDERS, [PATH]: NOTE });
    await write(PATH, 'edit', 'first', { find: 'one', run: 'tidy' });
    await write(PATH, 'append', 'four', { run: 'tidy' });
    await write('Free/b.md', 'create', '<%* run() %>', { run: 'tidy' });
    await pluginOn(vault);
    await shows(DASHBOARD, '1 needs you');
    await click(DASHBOARD, '3 proposals from tidy');
    await click('.modal', 'Approve 2');
    await shows('.modal-title', 'Review 1 proposal');
    expect([vault.read(PATH), await statuses(vault)]).toEqual([
      'first\ntwo\nthree\nfour\n',
      ['applied', 'applied', 'pending'],
    ]);
  });

  it('says which of several could not be applied, and applies the rest', async () => {
    const { vault, write } = await proposed();
    await write(PATH, 'edit', 'rival', { find: 'one', agent: 'hermes' });
    await write(PATH, 'append', 'four');
    await pluginOn(vault);
    await click(DASHBOARD, 'Review all 3 proposals');
    await click('.modal', 'Approve 3');
    await shows('.modal', 'Nothing was written');
    expect(await statuses(vault)).toEqual(['applied', 'outdated', 'applied']);
  });

  it('raises one notice for a new item, and none for what was there or for more of one job', async () => {
    const { vault, write } = await proposed();
    const host = await pluginOn(vault);
    await shows(DASHBOARD, '1 needs you');
    await write(PATH, 'append', 'four', { run: 'tidy' });
    await shows(DASHBOARD, '2 need you');
    await write(PATH, 'append', 'five', { run: 'tidy' });
    await shows(DASHBOARD, '2 proposals from tidy');
    expect(host.notices).toEqual(['codex needs you: Add to a.md']);
  });
});

describe('the Log tab', () => {
  it.each([
    ['Undo', ['Free/a.md'], 'a\none\n'],
    ['Undo the whole run', ['Free/a.md'], 'a\n'],
  ])('offers "%s", after showing what it does', async (label, paths, text) => {
    const { vault, write } = writable({ ...CLOSED_FOLDERS, 'Free/a.md': 'a\n' });
    // The command and the plugin share a history only if they share the disk.
    void vault.root;
    vault.setNow(new Date(Date.now() - 60_000).toISOString());
    await write('Free/a.md', 'append', 'one', { run: 'nightly' });
    await write('Free/b.md', 'create', 'new', { run: 'nightly' });
    await pluginOn(vault);
    await click(DASHBOARD, 'Log');
    await click('.signoff-panel', '2 writes to 2 files');
    await shows('.signoff-work-entry', 'Free/b.mdUndo');
    await click(label === 'Undo' ? '.signoff-work-entry' : '.signoff-work', label);
    await shows('.modal', 'Is removed');
    await click('.modal', 'Undo');
    await shows('.signoff-panel', 'Undone');
    await closes();
    expect([vault.paths('Free'), vault.read('Free/a.md')]).toEqual([paths, text]);
  });
});

describe('secrets', () => {
  it('are looked for in changed notes by themselves, and in the rest on demand', async () => {
    const { vault } = writable({ ...CLOSED_FOLDERS, 'Free/old.md': TOKEN });
    await pluginOn(vault);
    await click(DASHBOARD, 'Health');
    await shows('.signoff-panel', 'Scan all notes');
    expect(textOf('.signoff-panel')).not.toContain('Secrets');
    vault.write('Free/new.md', TOKEN);
    await shows('.signoff-panel', 'Secrets1');
    await click('.signoff-panel', 'Scan all notes');
    await shows('.signoff-panel', 'Secrets2');
    expect(textOf('.signoff-panel')).not.toContain(TOKEN);
  });
});
