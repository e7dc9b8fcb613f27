import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listLog } from '../../../../src/core/app/list-log';
import { perform } from '../../../../src/core/app/perform';
import { undo } from '../../../../src/core/app/undo/operations';
import { writeNote } from '../../../../src/core/app/write';
import { textHash } from '../../../../src/core/base/hash';
import { joinReplica } from '../../../../src/core/vault/replica';
import { PENDING } from '../../../../src/core/writes/journal/pending';
import { addLogEntry } from '../../../../src/core/writes/log/operations';
import { en } from '../../../../src/locales/en';
import { CHANGING_CALLS, isIdle } from '../../../support/changing-calls';
import { decideOn, runningJob } from '../../../support/records';
import { writable } from '../../../support/writes';

const PATH = 'Free/a.md';

describe('undo', () => {
  it('restores the bytes, whatever was written', async () => {
    const piece = fc.constantFrom(
      'a',
      'b ',
      '中',
      'ệ',
      '\n',
      '\n',
      '\r\n',
      '\r',
      '# H\n',
      '```',
      '---\n',
      '\u2028',
      '"\\',
      '\t',
      '<%',
    );
    const body = fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join(''));
    const head = fc.constantFrom(
      '',
      '\ufeff',
      '---\nupdated: 2020-01-01 # c\n---\n',
      '\ufeff---\r\nmodified: "2020/1/1 9:00"\r\n---',
      '---\n---\n',
    );
    const mode = fc.constantFrom('append', 'replace', 'edit', 'property');
    const { vault, write } = writable();
    let undone = 0;
    for (const [index, [start, rest, requests]] of fc
      .sample(fc.tuple(head, body, fc.array(fc.tuple(mode, body), { minLength: 1, maxLength: 3 })), {
        numRuns: 120,
      })
      .entries()) {
      // A day each, so that the log which undo reads stays short.
      vault.setNow(new Date(Date.UTC(2027, 0, 1 + index * 40)).toISOString());
      const path = `Free/${index}.md`;
      vault.write(path, start + rest);
      const made = [];
      for (const [each, text] of requests) {
        const before = vault.read(path);
        const options = {
          replace: { base: textHash(before) },
          edit: { find: before.slice(-4) },
          property: { key: 'k' },
        }[each];
        const result = await write(path, each, text, options).catch(
          (error) => void expect(error.code).toMatch(/refused|invalid-input/),
        );
        if (result?.outcome === 'proposed') await decideOn(vault, result.id, 'approve');
        if (result?.id) made.unshift([result.id, before]);
      }
      for (const [id, before] of made) {
        await vault.person(undo, { id });
        expect(vault.read(path)).toBe(before);
        undone++;
      }
    }
    expect(undone).toBeGreaterThan(150);
  });

  it('keeps later edits, and their date', async () => {
    const { vault, write } = writable({ [PATH]: '---\nupdated: 2020-01-01\n---\na\n' });
    const { id } = await write(PATH, 'append', 'agent');
    vault.edit(PATH, (text) => `${text.replace('a\n', 'A\n')}mine\n`);
    await vault.as('codex')(undo, { id });
    expect(vault.read(PATH)).toBe('---\nupdated: 2026-12-25\n---\nA\nmine\n');
  });

  it.each(['append', 'create'])('refuses when the text of the %s has been edited', async (mode) => {
    const { vault, write } = writable();
    const { id } = await write(PATH, mode, 'agent\n');
    vault.write(PATH, 'agent, and mine\n');
    await expect(vault.person(undo, { id })).rejects.toMatchObject({ code: 'conflict' });
    expect(vault.read(PATH)).toBe('agent, and mine\n');
  });

  it.each(['title: Foo', 'aliases:\n  - Foo'])(
    "does not leave the person's tag behind under %j",
    async (above) => {
      const { vault, write } = writable({ [PATH]: `---\n${above}\n---\n` });
      const { id } = await write(PATH, 'property', '[a]', { key: 'tags' });
      vault.edit(PATH, (text) => text.replace('- a\n', '- a\n  - mine\n'));
      await expect(vault.person(undo, { id })).rejects.toMatchObject({ code: 'conflict' });
    },
  );

  it('does not claim to have removed a note that was renamed', async () => {
    const { vault, write } = writable();
    const { id } = await write(PATH, 'create', 'new');
    vault.remove(PATH);
    await expect(vault.person(undo, { id })).rejects.toThrow('moved or deleted');
  });

  it("is an agent's only while the route still lets it write", async () => {
    const { vault, write } = writable({ [PATH]: 'a', 'Append/a.md': 'a' });
    await vault.as('codex')(undo, { id: (await write('Append/a.md', 'append', 'b')).id });
    const { id } = await write(PATH, 'edit', 'b', { find: 'a' });
    vault.edit('routes.json', (text) => text.replace('"write": "free"', '"write": "propose"'));
    await expect(vault.as('codex')(undo, { id })).rejects.toMatchObject({ code: 'refused' });
  });

  it('removes a note that the write created, and undoing that brings it back', async () => {
    const { vault, write } = writable();
    const { id } = await write(PATH, 'create', 'new');
    const { undone } = await vault.as('codex')(undo, { id });
    expect(vault.paths('Free')).toEqual([]);
    await expect(vault.person(undo, { id })).rejects.toThrow('undone already');
    await vault.person(undo, { id: undone[0].id });
    expect(vault.read(PATH)).toBe('new');
    await vault.person(undo, { id });
    expect(vault.paths('Free')).toEqual([]);
  });

  it("takes a whole job or run back, or none of it, and leaves others' writes", async () => {
    const { vault, write } = writable({ [PATH]: 'a\n' });
    await runningJob(vault);
    await write(PATH, 'append', 'one', { job: 'j1' });
    await write(PATH, 'append', 'other', { run: 'r1', agent: 'hermes' });
    await write('Free/b.md', 'create', 'b', { job: 'j1' });
    await decideOn(vault, (await write('Propose/c.md', 'create', 'c', { job: 'j1' })).id, 'approve');
    await write(PATH, 'edit', 'two', { find: 'one', job: 'j1' });

    vault.write('Free/b.md', 'edited');
    await expect(vault.person(undo, { job: 'j1' })).rejects.toThrow('Free/b.md has been edited');
    expect(vault.read(PATH)).toBe('a\ntwo\nother\n');
    vault.write('Free/b.md', 'b');
    await vault.person(undo, { id: 'j1' });
    expect([vault.read(PATH), vault.paths('Free'), vault.paths('Propose')]).toEqual([
      'a\nother\n',
      [PATH],
      [],
    ]);
    await vault.as('hermes')(undo, { run: 'r1' });
    expect(vault.read(PATH)).toBe('a\n');
  });

  it("is refused to an agent for another's write, an applied proposal, or the person's undo", async () => {
    const { vault, write } = writable();
    const direct = await write(PATH, 'create', 'x', { agent: 'hermes' });
    const proposal = await write('Propose/a.md', 'create', 'x');
    await decideOn(vault, proposal.id, 'approve');
    const [byPerson] = (await vault.person(undo, { id: (await write('Free/b.md', 'create', 'x')).id }))
      .undone;
    for (const { id } of [direct, proposal, byPerson])
      await expect(vault.as('codex')(undo, { id })).rejects.toMatchObject({ code: 'refused' });
  });

  it('reaches back 30 days, and says when its data is not there', async () => {
    const { vault, write } = writable({ 'Free/c.md': 'Never copied\n' });
    const c = await write('Free/c.md', 'append', 'c');
    vault.remove('.signoff');
    const [a, b] = [await write(PATH, 'create', 'a'), await write('Free/b.md', 'create', 'b')];
    vault.setNow('2027-01-24T09:00:00Z');
    await vault.person(undo, { id: a.id });
    await expect(vault.person(undo, { id: c.id })).rejects.toThrow(en.undo.noData(c.id));
    vault.setNow('2027-01-24T11:00:00Z');
    await expect(vault.person(undo, { id: b.id })).rejects.toThrow('last 30 days');
  });
});

describe('a process that dies', () => {
  /** Lets some changes to the disk through, and none after. */
  function dyingAfter(session, count) {
    let left = count;
    const mortal =
      (name) =>
      async (path, ...rest) => {
        if (await isIdle(session.files, name, path)) return;
        if (left-- <= 0) throw new Error('Killed');
        return session.files[name](path, ...rest);
      };
    const changing = CHANGING_CALLS.map((name) => [name, mortal(name)]);
    return { ...session, files: { ...session.files, ...Object.fromEntries(changing) } };
  }

  it.each([
    ['before its journal', 0, false],
    ['before the note', 1, false],
    ['before the log', 2, true],
    ['before putting its journal away', 3, true],
  ])('%s leaves a write that is logged once and can be undone, or none', async (_, count, isWritten) => {
    for (const later of ['', 'mine\n']) {
      const { vault } = writable({ [PATH]: 'a\nb\n' });
      await joinReplica(vault.session('codex'));
      await perform(dyingAfter(vault.session('codex'), count), writeNote, {
        target: PATH,
        mode: 'edit',
        find: 'a',
        text: 'A',
      }).catch(() => undefined);
      vault.edit(PATH, (text) => text + later);
      const writes = async () =>
        (await vault.person(listLog)).entries.filter(({ action }) => action === 'write');
      expect([vault.read(PATH), (await writes()).length]).toEqual([
        `${isWritten ? 'A' : 'a'}\nb\n${later}`,
        Number(isWritten),
      ]);

      await vault.as('hermes')(addLogEntry, { text: 'The next command' });
      expect([await vault.session('').files.listHidden(PENDING), (await writes()).length]).toEqual([
        [],
        Number(isWritten),
      ]);
      for (const { id } of await writes()) await vault.as('codex')(undo, { id });
      expect(vault.read(PATH)).toBe(`a\nb\n${later}`);
    }
  });
});
