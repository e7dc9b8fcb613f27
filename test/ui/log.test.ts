// @vitest-environment jsdom
import { describe, expect, it, vi } from 'vitest';
import { logRows } from '../../src/core/app/views/log-rows';
import { writeNote } from '../../src/core/app/write';
import { tidy } from '../../src/core/review/tidy/operations';
import { appendLog } from '../../src/core/writes/log/append-log';
import { addLogEntry } from '../../src/core/writes/log/operations';
import { textsOf } from '../host/fixture';
import { WorkspaceLeaf } from '../host/workspace/leaf';
import { click, eventually, fill, pluginOn, shows, textOf } from '../support/plugin';
import { decideOn, plannedJob } from '../support/records';
import { makeVault } from '../support/vault';

const PANEL = '.signoff-panel';
const daysAgo = (days) => new Date(Date.now() - days * 24 * 3_600_000).toISOString();

function vaultFrom(days, files = {}) {
  const vault = makeVault({ 'routes.json': { free: { path: 'Free', write: 'free' } }, ...files });
  // The command and the plugin share a history only if they share the disk.
  void vault.root;
  vault.setNow(daysAgo(days));
  return vault;
}

async function openLog(vault) {
  const host = await pluginOn(vault);
  await click('.signoff-dashboard', 'Log');
  return host;
}

describe('the rows of the log', () => {
  const entry = (id, more) => ({
    id,
    at: '2026-12-25T10:00:00Z',
    agent: 'codex',
    action: 'write',
    paths: [],
    ...more,
  });
  const setOf = (...ids) => ({ id: `set ${ids}`, changes: ids.map((id) => ({ actor: { entry: id } })) });
  const idsIn = (entries, sets = []) =>
    logRows(entries, sets).map((row) => row.entries.map(({ id }) => id).join(''));

  it('go by the change set, around other entries, and take in a write that the history has not seen', () => {
    const entries = [
      entry('d', { session: 's' }),
      entry('c', { session: 's' }),
      entry('x', { action: 'refused', session: 's' }),
      entry('b'),
    ];
    expect(idsIn(entries, [setOf('b', 'c')])).toEqual(['dcb', 'x']);
    expect(logRows(entries, [setOf('b', 'c')])[0]).toMatchObject({ key: 'b', isWholeSet: true });
    expect(logRows(entries, [setOf('a', 'b', 'c')])[0].isWholeSet).toBe(false);
  });

  it.each(['session', 'run', 'job'])('go by the %s without a set, for one agent and one day', (field) => {
    const work = { [field]: 'w' };
    expect(
      idsIn([
        entry('f', { ...work, action: 'undo' }),
        entry('e', work),
        entry('d', { ...work, agent: 'hermes' }),
        entry('c', work),
        entry('b'),
        entry('a', { ...work, at: '2026-12-24T10:00:00Z' }),
      ]),
    ).toEqual(['f', 'ec', 'd', 'b', 'a']);
  });
});

describe('the Log tab', () => {
  it("shows an agent's stretch of writes as one row, which unfolds and opens its review", async () => {
    const vault = vaultFrom(0, { 'Free/a.md': 'a\n', 'Free/b.md': 'b\n' });
    const host = await openLog(vault);
    await host.settle();
    for (const name of ['a', 'b', 'a'])
      await vault.as('codex')(writeNote, { target: `Free/${name}.md`, mode: 'append', text: 'more' });
    await shows('.signoff-work', '3 writes to 2 files+3');
    expect(textsOf('.signoff-entry-who')).toEqual(['codex wrote']);
    await click(PANEL, '3 writes');
    await eventually(() =>
      expect(textsOf('.signoff-work-entry .signoff-actions')).toEqual(Array(3).fill('Undo')),
    );
    await click('.signoff-work', 'Review');
    await shows('.signoff-review-title', 'codex');
  });

  it('offers no undo of a write whose versions only another device has', async () => {
    const vault = vaultFrom(0.01, { 'Free/a.md': 'a\n' });
    const write = { action: 'write', summary: 'From afar', paths: ['Free/far.md'], run: 'r' };
    const other = vault.onDevice('device02');
    other.setNow(daysAgo(0.01));
    await appendLog(await other.context('hermes'), {
      ...write,
      before: '0123456789abcdef',
      after: 'fedcba9876543210',
    });
    await vault.as('codex')(writeNote, { target: 'Free/a.md', mode: 'append', text: 'more' });
    await openLog(vault);
    await shows(PANEL, 'Undo');
    const far = [...document.querySelectorAll('.signoff-entry')].find((el) =>
      el.textContent.includes('From afar'),
    );
    expect(far.querySelectorAll('.signoff-actions button')).toHaveLength(0);
  });

  it('says of the person that they were refused, without the operation’s name', async () => {
    const vault = vaultFrom(1);
    await appendLog(await vault.context(), { action: 'refused', summary: 'memory.remember: No room.' });
    await openLog(vault);
    await shows(PANEL, 'You were refused');
    expect(textsOf('.signoff-entry .signoff-item-text')).toEqual(['No room.']);
  });

  it('filters by what it shows, whatever the accents and case', async () => {
    const vault = vaultFrom(1);
    await vault.as('codex')(addLogEntry, { text: 'One', paths: ['Đường đi.md'] });
    await vault.as('codex')(addLogEntry, { text: 'Café' });
    await appendLog(await vault.context(), { action: 'health.ignore', summary: 'Ignored index-only' });
    await openLog(vault);
    for (const [typed, text] of [
      ['DI duong', 'One'],
      ['cafe', 'Café'],
      ['only in the', 'Only in the index'],
    ]) {
      await fill(`${PANEL} [type=search]`, typed);
      await eventually(() => expect(textsOf('.signoff-entry .signoff-item-text')).toEqual([text]));
    }
  });

  it('opens a job that was archived, and a proposal at its place in the month note', async () => {
    const vault = vaultFrom(40);
    const job = await plannedJob(vault);
    await decideOn(vault, job.id, 'reject');
    for (const target of ['One.md', 'Two.md']) {
      const { id } = await vault.as('codex')(writeNote, { target, mode: 'create', text: 'New' });
      await decideOn(vault, id, 'reject');
    }
    vault.setNow(daysAgo(0));
    await vault.person(tidy, { archive: true });
    const openFile = vi.spyOn(WorkspaceLeaf.prototype, 'openFile');
    const host = await openLog(vault);
    await fill(`${PANEL} [type=date]`, vault.paths('Signoff/logs')[0].split('/').pop().slice(0, 10));

    await click(PANEL, 'Deploy the post');
    await shows('.signoff-bar', 'tidied away');
    expect(host.app.workspace.getActiveFile().path).toBe(`Signoff/finished/${job.path}`);
    await click(PANEL, 'Create Two.md');
    await eventually(() => expect(openFile).toHaveBeenCalledTimes(2));
    const [file, { eState }] = openFile.mock.lastCall;
    expect(vault.read(file.path).split('\n')[eState.line]).toBe('## Create Two.md');
  });

  it('previews a note on hovering, with the key that Page preview asks for', async () => {
    const vault = vaultFrom(1, { 'Plan.md': 'The plan itself' });
    await vault.as('codex')(addLogEntry, { text: 'One', paths: ['Plan.md'] });
    await openLog(vault);
    await shows(PANEL, 'Plan.md');
    const hover = (ctrlKey) =>
      document.querySelector('button.signoff-path').dispatchEvent(new MouseEvent('mouseover', { ctrlKey }));
    hover(false);
    expect(textOf('.hover-popover')).toBe('');
    hover(true);
    await shows('.hover-popover', 'The plan itself');
  });
});

it('a proposal that a note links to is not rolled up', async () => {
  const vault = vaultFrom(40);
  const { id, proposalPath } = await vault.as('codex')(writeNote, {
    target: 'One.md',
    mode: 'create',
    text: 'New',
  });
  await decideOn(vault, id, 'reject');
  vault.write('Why.md', `See [[${proposalPath}]]`);
  vault.setNow(daysAgo(0));
  expect((await vault.person(tidy)).rolled).toBe(0);
  vault.remove('Why.md');
  expect((await vault.person(tidy)).rolled).toBe(1);
});
