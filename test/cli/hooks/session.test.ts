import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { showContext } from '../../../src/core/app/agent-context/operations';
import { decideOn, plannedJob } from '../../support/records';
import { scratchFolder } from '../../support/vault';
import { hooked, PASSED } from './hooked';

const RULES = { 'AGENTS.md': 'Viết ngắn gọn。\n' };
const HANDOFF = { tool: 'claude-code', summary: 'Done', changes: ['a'], verification: ['b'], rollback: 'c' };
const APPEND = ['write', 'Append/Note.md', '--mode', 'append', '--text', 'More'];
const ASKED = { decision: 'block', reason: expect.stringContaining('signoff handoff submit') };
const jsonOf = async (answer) => JSON.parse((await answer).stdout);

describe('at the start', () => {
  it.each(['claude', 'codex', 'gemini'])('gives %s the context, but only in the vault', async (client) => {
    const { send, at, vault } = hooked(client, RULES);
    const files = vault.snapshot();
    expect(await jsonOf(send('start', { cwd: at('Free') }))).toEqual({
      hookSpecificOutput: {
        hookEventName: 'SessionStart',
        additionalContext: expect.stringContaining('- free: Free'),
      },
    });
    expect(await send('start', { cwd: scratchFolder() })).toMatchObject(PASSED);
    expect(vault.snapshot()).toEqual(files);
  });

  const GIT = { '.git/HEAD': '' };
  const GEMINI = { '.gemini/settings.json': { context: { fileName: ['AGENTS.md'] } } };
  it.each([
    ['claude', '', {}, false],
    ['claude', 'Free', {}, false],
    ['claude', 'Free', { 'Free/.claude/CLAUDE.md': 'x' }, true],
    ['claude', '', { 'CLAUDE.md': 'x' }, true],
    ['claude', '', { 'CLAUDE.md': '@AGENTS.md' }, false],
    ['claude', 'Free', { 'CLAUDE.md': '@AGENTS.md' }, true],
    ['codex', '', {}, false],
    ['codex', 'Free', {}, true],
    ['codex', 'Free', GIT, false],
    ['codex', 'Free', { ...GIT, 'Free/.git/HEAD': '' }, true],
    ['codex', '', { 'AGENTS.override.md': 'x' }, true],
    ['codex', '', { 'AGENTS.md': RULES['AGENTS.md'] + '很长。\n'.repeat(4000) }, true],
    ['gemini', '', {}, true],
    ['gemini', '', GEMINI, false],
    ['gemini', 'Free', { ...GEMINI, ...GIT }, true],
  ])(
    'gives the instructions to %s in "%s" only if it loads none (%#)',
    async (client, folder, files, isGiven) => {
      const { send, at } = hooked(client, { ...RULES, ...files });
      const { stdout } = await send('start', { cwd: at(folder) });
      expect([stdout.includes('Viết ngắn gọn。'), stdout.includes('client loads it')]).toEqual([
        isGiven,
        !isGiven,
      ]);
    },
  );

  it('takes a snapshot once a day, and the note of a settled record is not read again', async () => {
    const { send, vault, at } = hooked('claude');
    const now = new Date().toISOString();
    vault.setNow('2025-01-01');
    const { id, path } = await plannedJob(vault);
    await decideOn(vault, id, 'reject');
    vault.setNow(now);
    const saved = () => readdirSync(at('.signoff'), { recursive: true }).sort();
    await send('start');
    const first = saved();
    expect(first).toContainEqual(expect.stringMatching(/\.zip\.gz$/));
    vault.edit(path, (text) => text.replace(/^- \d.*\n/gm, ''));
    expect((await send('start', { session_id: 'two' })).stdout).not.toContain('could not be read');
    expect([await send('stop', { session_id: 'two' }), saved()]).toMatchObject([PASSED, first]);
    expect((await vault.as('claude')(showContext)).text).toContain('could not be read');
  });

  it('gives Hermes the context once in a session, wherever it runs', async () => {
    const { send } = hooked('hermes', RULES);
    const turn = (session_id) => send('start', { session_id, cwd: scratchFolder() });
    expect((await jsonOf(turn('a'))).context).toContain('Viết ngắn gọn。');
    expect(await turn('a')).toMatchObject(PASSED);
    expect((await jsonOf(turn('b'))).context).toContain('Viết ngắn gọn。');
  });
});

describe('a missing handoff', () => {
  const withHandoffs = (client) =>
    hooked(client, { 'Signoff/handoffs/How we hand over.md': 'In a few lines.' });

  it('is not asked for in a vault that has none', async () => {
    const { send, write, signoff } = hooked('claude');
    await signoff(['init']);
    await write('Free/New.md', 'x');
    expect(await send('stop')).toMatchObject(PASSED);
  });

  it.each(['claude', 'gemini', 'hermes'])('is asked of %s once, and only after a change', async (client) => {
    const { send, write } = withHandoffs(client);
    await send('start');
    expect(await send('stop')).toMatchObject(PASSED);
    await write('Free/New.md', 'x');
    expect(await send('stop', { stop_hook_active: true })).toMatchObject(PASSED);
    expect(await jsonOf(send('stop'))).toEqual(ASKED);
    await write('Free/New.md', 'y');
    expect(await send('stop')).toMatchObject(PASSED);
  });

  it('is asked for although the hook did not see the session start', async () => {
    const { send, write } = withHandoffs('claude');
    await write('Free/New.md', 'x');
    expect((await jsonOf(send('stop'))).reason).toContain('Free/New.md');
  });

  it('is asked for after a write through signoff, of the session that made it', async () => {
    const { send, signoff } = withHandoffs('codex');
    const stop = (session_id, transcript) => {
      const transcript_path = join(scratchFolder(), 'transcript.jsonl');
      writeFileSync(transcript_path, transcript);
      return send('stop', { session_id, transcript_path });
    };
    for (const session_id of ['writer', 'reader']) await send('start', { session_id });
    const { stdout } = await signoff(APPEND);
    await send('start', { session_id: 'later' });
    expect(await stop('reader', 'Other work')).toMatchObject(PASSED);
    for (const args of [['log'], ['log', '--json'], ['status'], ['context']])
      expect(await stop('reader', (await signoff(args)).stdout)).toMatchObject(PASSED);
    expect(await send('stop', { session_id: 'reader', transcript_path: null })).toMatchObject(PASSED);
    expect(await stop('later', stdout)).toMatchObject(PASSED);
    expect(await jsonOf(stop('writer', stdout))).toEqual(ASKED);
  });

  it("is asked of Hermes at its next turn, but not for a cron job's writes", async () => {
    const { send, signoff, write } = withHandoffs('hermes');
    for (const session_id of ['one', 'two']) await send('start', { session_id });
    await write('Free/New.md', 'x', { session_id: 'cron_3fa9c01b77de_20261224_221500' });
    expect(await send('start')).toMatchObject(PASSED);
    const { stdout, json } = await signoff([...APPEND, '--json']);
    expect(await send('start')).toMatchObject(PASSED);
    const turn = (session_id, content) =>
      send('start', { session_id, extra: { conversation_history: [{ content }] } });
    expect(await jsonOf(turn('one', stdout))).toEqual({ context: ASKED.reason });
    expect(await turn('one', stdout)).toMatchObject(PASSED);
    // As an MCP reply, which Hermes wraps in JSON of its own.
    expect(await jsonOf(turn('two', JSON.stringify({ result: JSON.stringify(json) })))).toEqual({
      context: ASKED.reason,
    });
  });

  it('is not asked of a session without an id', async () => {
    const { send, write } = withHandoffs('claude');
    await write('Free/New.md', 'x', { session_id: null });
    expect(await send('stop', { session_id: null })).toMatchObject(PASSED);
  });

  it('is not asked for while it would be refused', async () => {
    const { send, write, signoff } = withHandoffs('claude');
    await write('Free/New.md', 'x');
    await signoff(['pause']);
    expect(await send('stop')).toMatchObject(PASSED);
  });

  it('is not asked for when one was submitted', async () => {
    const { send, write, signoff } = withHandoffs('claude');
    await send('start');
    await write('Free/New.md', 'x');
    await signoff(['handoff', 'submit', '--file', '-'], { input: HANDOFF });
    expect(await send('stop')).toMatchObject(PASSED);
  });

  it("is not asked for when one was dropped, unless that is another agent's", async () => {
    const { send, write, signoff } = withHandoffs('claude');
    await signoff(['init']);
    for (const session_id of ['a', 'b']) {
      await send('start', { session_id });
      await write(`Free/${session_id}.md`, 'x', { session_id });
    }
    await write('Signoff/handoffs/other.json', JSON.stringify({ ...HANDOFF, tool: 'codex' }));
    expect(await jsonOf(send('stop', { session_id: 'a' }))).toEqual(ASKED);
    await write('Signoff/handoffs/own.json', JSON.stringify(HANDOFF));
    expect(await send('stop', { session_id: 'b' })).toMatchObject(PASSED);
  });
});
