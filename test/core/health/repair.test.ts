import { describe, expect, it } from 'vitest';
import { pointLinks } from '../../../src/core/app/changes/repair-links';
import { lookAt } from '../../../src/core/app/health/new-findings';
import { showHealth } from '../../../src/core/app/health/show-health';
import { undo } from '../../../src/core/app/undo/operations';
import { dismissFinding } from '../../../src/core/health/fixes/dismiss';
import { rowsOf } from '../../../src/core/health/rows';
import { audited } from '../../support/audited';
import { findingsOf, withProperties } from './findings';

async function repairsIn(vault) {
  return (await findingsOf('broken-link', vault)).flatMap(({ path, subject, fixes }) =>
    fixes
      .filter(({ kind }) => kind === 'relink')
      .map((fix) => ({ source: path, target: subject, to: fix.path })),
  );
}

describe('repairing links', () => {
  const FILES = {
    'Free/Ada Lovelace.md': `${withProperties('aliases: [AL]')}## Life\n`,
    'Free/a.md': '\ufeff---\r\nby: "[[AL]]"\r\n---\r\n[[AL]] [[AL#Life|her]] ![[AL]] `[[AL]]` [[Idea]]\r\n',
    'Free/b.md': '| a |\n| - |\n| [[ada-lovelace]] |\n\n[x](Old/Ada%20Lovelace.md) [[Ada Lovelance]]\n',
    'Free/c.canvas': '{"nodes":[{"type":"file","file":"Old/Ada Lovelace.md"}]}',
    'Create/Clip.md': '[[AL]]',
  };

  it('keeps the wording, leaves guesses and raw sources alone, and is one set that can be undone', async () => {
    const { vault, sets } = await audited(FILES);
    const rows = rowsOf(await findingsOf('broken-link', vault)).filter((row) => row.length > 1);
    expect(rows.map((row) => row.map(({ subject }) => subject))).toEqual([
      ['AL', 'ada-lovelace'],
      ['Old/Ada Lovelace', 'Old/Ada Lovelace'],
    ]);
    expect(await vault.person(pointLinks, { links: await repairsIn(vault) })).toEqual({ repaired: 4 });
    const texts = () => Object.fromEntries(Object.keys(FILES).map((path) => [path, vault.read(path)]));
    expect(texts()).toEqual({
      ...FILES,
      'Free/a.md':
        '\ufeff---\r\nby: "[[Ada Lovelace|AL]]"\r\n---\r\n[[Ada Lovelace|AL]] [[Ada Lovelace#Life|her]] ![[Ada Lovelace]] `[[AL]]` [[Idea]]\r\n',
      'Free/b.md':
        '| a |\n| - |\n| [[Ada Lovelace\\|ada-lovelace]] |\n\n[x](Free/Ada%20Lovelace.md) [[Ada Lovelance]]\n',
      'Free/c.canvas': '{"nodes":[{"type":"file","file":"Free/Ada Lovelace.md"}]}',
    });
    const [set, ...others] = await sets();
    expect([set.by, set.files.length, others]).toEqual(['person', 3, []]);
    await vault.person(undo, { id: set.id });
    expect(texts()).toEqual(FILES);
  });

  it('is the person’s alone, and leaves a link that has come to work', async () => {
    const { vault } = await audited({ 'Free/My Plan.md': 'x', 'Free/a.md': '[[my-plan]]' });
    const links = await repairsIn(vault);
    await expect(vault.as('codex')(pointLinks, { links })).rejects.toMatchObject({ code: 'refused' });
    vault.write('Free/my-plan.md', 'y');
    await expect(vault.person(pointLinks, { links })).rejects.toMatchObject({ code: 'conflict' });
    expect(vault.read('Free/a.md')).toBe('[[my-plan]]');
  });

  it('follows a rename that the history saw, and never calls a deleted note unwritten', async () => {
    const { vault, sets, move } = await audited({
      'Free/One.md': 'one',
      'Free/Two.md': 'two',
      'Free/a.md': '[[One]] [[Two]]',
    });
    move('Free/One.md', 'Free/Uno.md');
    vault.remove('Free/Two.md');
    const [{ id }] = await sets();
    expect(await findingsOf('broken-link', vault)).toMatchObject([
      { subject: 'One', suggestion: 'Free/Uno.md', set: id },
      { subject: 'Two', severity: 'warning', minor: undefined, set: id },
    ]);
    await vault.person(pointLinks, { links: await repairsIn(vault) });
    expect(vault.read('Free/a.md')).toBe('[[Uno|One]] [[Two]]');
  });
});

it('ignores a whole row at once', async () => {
  const { vault } = await audited({ 'Free/a.md': '![[x.png]] ![[y.png]] ![[z.png]]' });
  const [first, second] = await findingsOf('broken-link', vault);
  await vault.person(dismissFinding, { ...first, others: [second] });
  expect(await findingsOf('broken-link', vault)).toMatchObject([{ subject: 'z.png' }]);
});

it('says what is new since a look, and names the set that caused it rather than the last to touch the note', async () => {
  const ring = Array.from({ length: 9 }, (_, at) => [`Free/W/n${at}.md`, `[[n${(at + 1) % 9}]]`]);
  const { vault, write, sets, at } = await audited({
    ...Object.fromEntries(ring),
    'Free/a.md': '![[old.png]] [[b#Plan]]\n',
    'Free/b.md': '## Plan\n',
  });
  const lastLook = lookAt((await vault.person(showHealth)).findings, Date.parse('2026-12-25T10:01Z'));
  await write('Free/a.md', 'append', '![[new.png]]', { agent: 'codex' });
  at('10:02');
  await write('Free/b.md', 'edit', 'Goal', { find: 'Plan', agent: 'claude' });
  await write('Free/W/n0.md', 'edit', 'none', { find: '[[n1]]', agent: 'claude' });
  at('10:03');
  await write('Free/a.md', 'append', 'Words and [[Idea]]', { agent: 'hermes' });
  await sets();
  const health = await vault.person(showHealth, { lastLook });
  const authorOf = (id) => health.sets.find((set) => set.id === id)?.by;
  expect(
    health.findings
      .filter((each) => each.new)
      .map(({ path, subject = path, set }) => [subject, authorOf(set)]),
  ).toEqual([
    ['new.png', 'codex'],
    ['b#Plan', 'claude'],
    ['Free/W/n1.md', 'claude'],
  ]);
});
