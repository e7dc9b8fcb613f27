import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { undo } from '../../../src/core/app/undo/operations';
import { textHash } from '../../../src/core/base/hash';
import { hooked, NOTE, PASSED, patchOf } from './hooked';

const PATH = 'Free/Note.md';
const editing = (old_string, new_string, fields) => ({
  tool_name: 'Edit',
  tool_input: { file_path: PATH, old_string, new_string },
  ...fields,
});
const keptCalls = ({ root }) =>
  readdirSync(join(root, '.signoff/calls')).map((name) => `.signoff/calls/${name}`);

describe('after a file tool', () => {
  it('logs a rewrite with both hashes, and undoes it to the byte', async () => {
    const old = `\ufeff${NOTE.replaceAll('\n', '\r\n')}`;
    const { write, log, signoff, vault } = hooked('claude', { [PATH]: old });
    expect(await write(PATH, 'Gone')).toMatchObject([PASSED, PASSED]);
    const entries = await log();
    const hashes = { before: textHash(old), after: textHash('Gone') };
    expect(entries).toMatchObject([
      { agent: 'claude', action: 'write', mode: 'replace', paths: [PATH], ...hashes },
    ]);
    expect(keptCalls(vault)).toEqual([]);
    expect(await signoff(['undo', entries[0].id])).toMatchObject({ code: 0 });
    expect(vault.read(PATH)).toBe(old);
  });

  it("holds a run's own file tools to its schedule's surface, and asks it for no handoff", async () => {
    const { vault, write, send } = hooked('hermes');
    vault.write(
      'Signoff/schedules/a.md',
      '---\nevery: 1d\nwrites: Free/Reports\nsignoff_scheduler: hermes\nsignoff_job: 3fa9\n---\n',
    );
    const session = { session_id: 'cron_3fa9_20261224_221500' };
    await write('Free/Reports/a.md', 'x', session);
    expect((await write('Free/b.md', 'x', session))[0]).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('write surface'),
    });
    expect([vault.paths('Free/Reports'), (await send('stop', session)).stdout]).toEqual([
      ['Free/Reports/a.md'],
      '',
    ]);
  });

  it('logs each file of a patch under the run of a cron job, which is undone as one', async () => {
    const { around, log, vault } = hooked('hermes');
    const run = 'cron_3fa9c01b77de_20261224_221500';
    const patch = patchOf('*** Add File: Create/New.md', '+New', '*** Update File: Append/Note.md', '+F');
    await around({ tool_name: 'patch', tool_input: { mode: 'patch', patch }, session_id: run }, () => {
      vault.write('Create/New.md', 'New');
      vault.write('Append/Note.md', `${NOTE}F\n`);
    });
    expect((await log()).map((entry) => [entry.summary, entry.run])).toEqual([
      ['Added lines with patch', run],
      ['Created the note with patch', run],
    ]);
    await vault.person(undo, { run });
    expect([vault.read('Append/Note.md'), vault.paths('Create')]).toEqual([NOTE, ['Create/Note.md']]);
  });

  it('leaves out of the undo what the person typed while the client waited', async () => {
    const { around, log, vault } = hooked('claude');
    const typed = NOTE.replace('E\n', 'E, typed\n');
    await around(editing('- one', '- 1'), () => vault.write(PATH, typed.replace('- one', '- 1')));
    await vault.person(undo, { id: (await log())[0].id });
    expect(vault.read(PATH)).toBe(typed);
  });

  it('keeps two calls on one note apart', async () => {
    const { send, log, vault } = hooked('claude');
    const calls = [editing('- one', '- 1', { tool_use_id: 'a' }), editing('E', 'e', { tool_use_id: 'b' })];
    for (const call of calls) await send('before', call);
    vault.write(PATH, NOTE.replace('- one', '- 1').replace('E', 'e'));
    for (const call of calls) await send('after', call);
    await vault.person(undo, { id: (await log())[1].id });
    expect(vault.read(PATH)).toBe(NOTE.replace('E', 'e'));
  });

  it.each(['Something else', NOTE.replace('E', 'e')])(
    'says so, and keeps the text before, when the result is %j',
    async (result) => {
      const { around, log, vault } = hooked('claude');
      await around(editing('- one', '- 1'), () => vault.write(PATH, result));
      const [entry] = await log();
      expect(entry.summary).toContain("someone else's edit");
      await vault.person(undo, { id: entry.id });
      expect(vault.read(PATH)).toBe(NOTE);
    },
  );

  it.each([
    ['他说"你好"', '他说"再见"', /with Edit$/],
    ['他说 你好', '他说 再见', /The tool chose the place/],
  ])('logs what the tool really made of %j, and undoes it', async (old_string, new_string, summary) => {
    const { around, log, vault } = hooked('claude', { [PATH]: '他说“你好”\n' });
    await around(editing(old_string, new_string), () => undefined);
    await around(editing(old_string, new_string), () => vault.write(PATH, '他说“再见”\n'));
    const entries = await log();
    expect(entries).toMatchObject([
      {
        action: 'write',
        mode: 'edit',
        after: textHash('他说“再见”\n'),
        summary: expect.stringMatching(summary),
      },
    ]);
    await vault.person(undo, { id: entries[0].id });
    expect(vault.read(PATH)).toBe('他说“你好”\n');
  });

  it('logs nothing that did not happen', async () => {
    const { around, log, vault, write } = hooked('gemini');
    const call = { ...editing('- one', '- 1'), tool_name: 'replace' };
    await around(call, () => undefined);
    await write(PATH, NOTE);
    await around(call, () => vault.write(PATH, NOTE.replace('E', 'Typed')), {
      tool_response: { error: { message: 'EBUSY' } },
    });
    await write('Signoff/handoffs/done.json', '{}');
    expect(await log()).toEqual([]);
  });

  it('logs the files that a failed patch did change', async () => {
    const { around, log, vault } = hooked('hermes');
    const patch = patchOf('*** Add File: Free/A.md', '+A', '*** Add File: Free/B.md', '+B');
    const call = { tool_name: 'patch', tool_input: { mode: 'patch', patch } };
    await around(call, () => vault.write('Free/A.md', 'A'), { extra: { result: '{"error": "Disk full"}' } });
    expect(await log()).toMatchObject([{ paths: ['Free/A.md'] }]);
  });

  it('leaves a trace of a denied write that was made anyway, but not of one that was held back', async () => {
    const { around, log, vault } = hooked('hermes');
    const call = { tool_name: 'write_file', tool_input: { path: 'None/Note.md', content: 'x' } };
    await around(call, () => undefined, { extra: { status: 'blocked' } });
    await around(call, () => vault.write('None/Note.md', 'x'));
    expect(await log()).toMatchObject([
      { action: 'edit', after: textHash('x'), summary: expect.stringContaining('without the check') },
      { action: 'refused' },
      { action: 'refused' },
    ]);
  });

  it('logs a write that a pause came too late for, and denies the next', async () => {
    const { send, signoff, log, vault } = hooked('claude');
    await send('before', editing('- one', '- 1'));
    await signoff(['pause']);
    vault.write(PATH, NOTE.replace('- one', '- 1'));
    expect(await send('after', editing('- one', '- 1'))).toMatchObject(PASSED);
    const next = await send('before', editing('- two', '- 2'));
    expect(next).toMatchObject({ code: 2, stderr: expect.stringContaining('paused') });
    expect((await log()).map(({ action }) => action)).toEqual(['refused', 'write', 'pause']);
  });

  it('can be undone in a note of several megabytes', async () => {
    const long = 'A long line of text.\n'.repeat(250_000);
    const { write, log, signoff, vault } = hooked('claude', { [PATH]: long });
    expect(await write(PATH, 'Short')).toMatchObject([PASSED, PASSED]);
    expect((await signoff(['undo', (await log())[0].id])).code).toBe(0);
    expect(vault.read(PATH) === long).toBe(true);
  });

  it('is logged only in its own vault when the hooks of two fire', async () => {
    const first = hooked('claude');
    const second = hooked('claude', {}, first.home);
    const call = { tool_name: 'Write', tool_input: { file_path: first.at(PATH), content: 'x' } };
    for (const { send } of [first, second]) await send('before', call);
    first.vault.write(PATH, 'x');
    for (const { send } of [second, first]) expect(await send('after', call)).toMatchObject(PASSED);
    expect([await first.log(), await second.log()]).toMatchObject([[{ action: 'write' }], []]);
  });

  it('keeps the text of a declined call inside the vault, and not for long', async () => {
    const { send, home, vault } = hooked('claude');
    await send('before', editing('- one', '- 1'));
    await send('stop');
    const [file] = keptCalls(vault);
    expect(readdirSync(home, { recursive: true }).filter((name) => name.includes('calls'))).toEqual([]);
    vault.edit(file, (text) => ({ ...JSON.parse(text), at: Date.now() - 25 * 3_600_000 }));
    await send('stop');
    expect(keptCalls(vault)).toEqual([]);
  });
});
