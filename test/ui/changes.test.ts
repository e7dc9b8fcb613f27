// @vitest-environment jsdom
import { describe, expect, it } from 'vitest';
import { makeAccidentVault, makeWiki, SHOWPIECE } from '../../scripts/demo/accident';
import { listChanges } from '../../src/core/app/changes/operations';
import { snapshot } from '../../src/core/app/changes/snapshot';
import { writeNote } from '../../src/core/app/write';
import { submitHandoff } from '../../src/core/review/handoffs/operations';
import { click, closes, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { decideOn, HANDOFF } from '../support/records';
import { QUICK_DISK, scratchFolder, vaultAt } from '../support/vault';

const [DASHBOARD, REVIEW] = ['.signoff-dashboard', '.signoff-review'];
const FILE_HEAD = '.signoff-review-file-head';

async function wikiFrom(make) {
  const vault = vaultAt(scratchFolder(QUICK_DISK));
  await make(vault.root);
  vault.setNow(new Date().toISOString());
  return vault;
}

async function inReview(row) {
  const vault = await wikiFrom(makeAccidentVault);
  const host = await pluginOn(vault);
  await click(`${DASHBOARD} .signoff-set`, 'Review');
  await shows(REVIEW, 'Same change in 11 files');
  await click('.signoff-review-list', row);
  return { vault, host };
}

const cards = () =>
  [...document.querySelectorAll(`${DASHBOARD} .signoff-set .signoff-item-title`)].map((el) => el.textContent);

describe('the Changes tab', () => {
  it('filters without regard to accents, and has the person’s own sets behind a switch', async () => {
    const vault = await wikiFrom(makeWiki);
    await vault.person(writeNote, { target: 'Wiki/Sách.md', mode: 'create', text: 'Mine' });
    await pluginOn(vault);
    await click(DASHBOARD, 'Changes');
    await eventually(() => expect(cards()).toEqual(['hermes', 'claude']));
    await click(DASHBOARD, 'Mine too');
    await fill('.signoff-set-filters input', 'sach');
    await eventually(() => expect(cards()).toEqual(['You']));
  });

  it('keeps all sets that have no concern at once, and leaves the other in the Inbox', async () => {
    const vault = await wikiFrom(makeAccidentVault);
    await pluginOn(vault);
    await shows(DASHBOARD, 'Deleted 2 files');
    await click(DASHBOARD, 'Changes');
    await click(DASHBOARD, 'Keep the 2 with no concern');
    await eventually(async () => {
      const { sets } = await vault.person(listChanges);
      expect(sets.map(({ by, reviewed }) => [by, reviewed])).toEqual([
        [null, false],
        ['hermes', true],
        ['claude', true],
      ]);
    });
  });

  it('says of a set that it was undone', async () => {
    const vault = await wikiFrom(makeAccidentVault);
    await pluginOn(vault);
    await click(DASHBOARD, 'Undo all');
    await click('.modal', 'Undo');
    await click(DASHBOARD, 'Changes');
    await shows(`${DASHBOARD} .signoff-set`, 'Undone');
  });

  it('gives no all clear while a set waits for another device', async () => {
    const vault = await wikiFrom(makeWiki);
    const ownLog = vault.paths().findLast((path) => / hermes \w{8}\.md$/.test(path));
    vault.write(ownLog.replace(/\w{8}\.md$/, 'phone001.md'), vault.read(ownLog));
    await vault.person(snapshot);
    vault.remove('Wiki/Chunking.md');
    await pluginOn(vault);
    await shows(DASHBOARD, 'your own work on another device');
    expect(textOf(DASHBOARD)).toMatch(/Nothing needs you.*Deleted Chunking\.md/);
    expect(textOf(DASHBOARD)).not.toContain('All clear');
  });
});

describe('the review tab', () => {
  it('repairs the links that a move broke, and lists the others still', async () => {
    const { vault } = await inReview('4 broken links');
    await click(FILE_HEAD, 'Repair 2 links');
    await shows('.signoff-review-list', '2 broken links');
    expect(vault.read('Projects/Learn Vietnamese.md')).toMatch(/in \[\[(?:Wiki\/)?Leitner system/);
  });

  it('remembers a kept hunk while another file is shown', async () => {
    await inReview('Spaced repetition');
    await click('[data-hunk]', 'Keep');
    await shows('[data-hunk]', 'Kept');
    await click('.signoff-review-list', 'index');
    await shows(FILE_HEAD, 'index.md');
    await click('.signoff-review-list', 'Spaced repetition');
    await shows(FILE_HEAD, 'Spaced repetition.md');
    await shows('[data-hunk]', 'Kept');
  });

  it('undoes the same change in one of its files, or in all', async () => {
    const { vault } = await inReview('Same change');
    const retagged = () => vault.paths('Wiki').filter((path) => vault.read(path).includes('- learning'));
    await click('.signoff-review-member', 'Undo');
    await shows('.signoff-review-member', 'Undone');
    expect(retagged()).toHaveLength(11);
    await click(FILE_HEAD, 'Undo');
    await eventually(() => expect(retagged()).toEqual(['Wiki/Leitner system.md']));
  });

  it.each([
    ['Keep the later edit', '| 2 | 9 days | 85 |'],
    ['Go back to the earlier text', '| 2 | 3 days | 85 |'],
  ])('shows both sides of a collision: %s', async (choice, row) => {
    const { vault, host } = await inReview('Spaced repetition');
    await host.openNote(SHOWPIECE);
    host.retype(vault.read(SHOWPIECE).replace('4 days', '9 days'));
    await host.saveEditors();
    await host.runCommand('review-current');
    await shows(FILE_HEAD, 'Spaced repetition.md');

    await click(FILE_HEAD, 'Undo');
    await shows('.modal', '9');
    expect([...document.querySelectorAll('.signoff-side-text')].map((el) => el.textContent)).toEqual([
      expect.stringContaining('9'),
      expect.stringContaining('3'),
    ]);
    await click('.modal', choice);
    await eventually(() => {
      const result = textOf('.modal .signoff-diff');
      expect([result.includes('draft'), result.includes('days')]).toEqual([true, row.includes('3 days')]);
    });
    await click('.modal', 'Undo');
    await closes();
    expect(vault.read(SHOWPIECE)).toContain(row);
    expect(vault.read(SHOWPIECE)).toContain('status: draft');
  });

  it('draws an agent’s text as text', async () => {
    const vault = await wikiFrom(makeWiki);
    const markup = '<img src="https://example.invalid/x.png"> ![[index]] [a](https://example.invalid)';
    await vault.as('codex')(writeNote, {
      target: 'Wiki/Naps.md',
      mode: 'append',
      text: markup,
      reason: '<b>Bold</b>',
    });
    await pluginOn(vault);
    await click(DASHBOARD, 'Changes');
    await click(DASHBOARD, 'codex');
    await shows(REVIEW, '<img src=');
    expect(textOf(REVIEW)).toContain('<b>Bold</b>');
    expect(document.querySelector(`${REVIEW} :is(img, b, [href])`)).toBeNull();
  });
});

describe('from a note', () => {
  it('its history goes across a move, and restores a version where the note is now', async () => {
    const vault = await wikiFrom(makeAccidentVault);
    const host = await pluginOn(vault);
    await host.openNote('Wiki/Leitner system.md');
    await host.runCommand('show-history');
    await shows('.signoff-review-list', 'Moved from Wiki/Leitner boxes.md');
    [...document.querySelectorAll('.signoff-review-row')].at(-1).click();
    await click(FILE_HEAD, 'Restore');
    await eventually(() => expect(vault.read('Wiki/Leitner system.md')).toContain('- study'));
  });

  it('a deleted note is found from the palette and restored', async () => {
    const vault = await wikiFrom(makeAccidentVault);
    const host = await pluginOn(vault);
    await host.runCommand('restore-deleted');
    await fill('.prompt-input', 'palace');
    document.querySelector('.suggestion-item').click();
    await click(FILE_HEAD, 'Restore');
    await eventually(() => expect(vault.read('Wiki/Memory palace.md')).toContain('# Memory palace'));
  });
});

describe('a link from a chat', () => {
  it('opens the set by a version that it made, where its id is unknown, and decides nothing', async () => {
    const vault = await wikiFrom(makeAccidentVault);
    const [{ id, link }] = (await vault.person(listChanges)).sets;
    const host = await pluginOn(vault);
    await shows(DASHBOARD, 'Deleted 2 files');
    const before = vault.snapshot();
    await host.openUrl(`${link.replace(id, 'elsewhere')}&decision=keep`);
    await shows(REVIEW, 'Deleted 2 files');
    expect(vault.snapshot()).toEqual(before);
    expect(textOf(DASHBOARD)).toContain('1 needs you');
  });

  it('starts at the worst file, and not at the harmless one that finds the set', async () => {
    const vault = await wikiFrom(makeWiki);
    await vault.person(snapshot, { endsSet: true });
    vault.write('A harmless note.md', 'Text');
    vault.remove(SHOWPIECE);
    const [{ link }] = (await vault.person(listChanges)).sets;
    expect(decodeURIComponent(link)).toContain('harmless');
    await (await pluginOn(vault)).openUrl(link);
    await shows(FILE_HEAD, 'Spaced repetition');
  });

  it('says so if the set has not come to this device', async () => {
    const host = await pluginOn(await wikiFrom(makeWiki));
    await host.openUrl('obsidian://vault-signoff?set=nothere');
    await eventually(() =>
      expect(document.body.textContent).toContain('These changes are not on this device'),
    );
  });
});

describe('a handoff', () => {
  it('is undone without the work that the same agent handed over just before', async () => {
    const vault = await wikiFrom(makeWiki);
    const codex = vault.as('codex');
    const ids = [];
    for (const [at, name] of ['First', 'Second'].entries()) {
      vault.setNow(new Date(Date.now() - (2 - at) * 10_000).toISOString());
      await codex(writeNote, { target: `Wiki/${name}.md`, mode: 'create', text: name });
      ids.push((await codex(submitHandoff, { handoff: { ...HANDOFF, summary: name, changes: [name] } })).id);
    }
    await decideOn(vault, ids[0], 'approve');
    await pluginOn(vault);
    await click(DASHBOARD, 'Reject');
    await shows('.modal .signoff-behind', '1 file');
    await click('.modal', 'Reject and undo');
    await eventually(() => expect(vault.paths('Wiki')).not.toContain('Wiki/Second.md'));
    expect(vault.paths('Wiki')).toContain('Wiki/First.md');
  });

  it('shows what really changed and what its account leaves out, and is rejected and undone in one step', async () => {
    const vault = await wikiFrom(makeWiki);
    const before = ['Wiki/Naps.md', 'Wiki/Chunking.md'].map(vault.read);
    const codex = vault.as('codex');
    for (const target of ['Wiki/Naps.md', 'Wiki/Chunking.md'])
      await codex(writeNote, { target, mode: 'append', text: 'Wrong' });
    await codex(submitHandoff, { handoff: { ...HANDOFF, changes: ['Added a line to Naps'] } });
    await pluginOn(vault);
    await click(DASHBOARD, 'Reject');
    await shows('.modal .signoff-behind', 'The account leaves out 1 fileWiki/Chunking.md');
    await fill('.modal textarea', 'Not true');
    await click('.modal', 'Reject and undo');
    await eventually(() => expect(['Wiki/Naps.md', 'Wiki/Chunking.md'].map(vault.read)).toEqual(before));
    await shows(DASHBOARD, 'Nothing needs you');
  });
});
