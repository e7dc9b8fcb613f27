import { dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { hooked, NOTE, PASSED, patchOf } from './hooked';

const WHY = expect.stringMatching(/^Propose\/Note\.md was not changed/);

describe('with --json, a denial is in the client’s own format', () => {
  const write = { file_path: 'Propose/Note.md', content: 'x' };
  const permission = {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: WHY,
    },
  };
  it.each([
    ['claude', 'PreToolUse', 'Write', write, permission],
    [
      'codex',
      'PreToolUse',
      'apply_patch',
      { command: patchOf('*** Update File: Propose/Note.md', '-A', '+B') },
      permission,
    ],
    ['gemini', 'BeforeTool', 'write_file', write, { decision: 'deny', reason: WHY }],
    [
      'hermes',
      'pre_tool_call',
      'write_file',
      { ...write, path: write.file_path },
      { decision: 'block', reason: WHY },
    ],
    ['cursor', 'preToolUse', 'Write', write, { permission: 'deny', user_message: WHY, agent_message: WHY }],
    [
      'opencode',
      'tool.execute.before',
      'write',
      { filePath: write.file_path, content: 'x' },
      { denial: WHY },
    ],
  ])('for %s', async (client, hook_event_name, tool_name, tool_input, answer) => {
    const { vault, hook } = hooked(client);
    const input = { hook_event_name, cwd: vault.root, tool_name, tool_input };
    const { code, stdout, stderr } = await hook(['--json'], input);
    expect([code, JSON.parse(stdout), stderr]).toEqual([0, answer, '']);
  });
});

it('does not point to the write tool while that is refused too', async () => {
  const { vault, before, at, signoff } = hooked('claude');
  const denial = async () => (await before('Write', { file_path: at('Free/Note.md'), content: 'x' })).stderr;
  await signoff(['pause']);
  expect(await denial()).toMatch(/^Agents are paused[^`]+Stop here[^`]+$/);
  vault.write('routes.json', '{ "routes": ');
  expect(await denial()).toMatch(/routes\.json.+Stop here[^`]+$/);
});

describe('Gemini CLI’s corrections of a path', () => {
  const edit = (file_path) => ({ file_path, old_string: 'A', new_string: 'Z' });

  it.each(['@Propose/Note.md', '@/Propose/Note.md', 'Propos%65/Note.md'])(
    'are followed in %s',
    async (path) => {
      expect((await hooked('gemini').before('write_file', { file_path: path, content: 'x' })).stderr).toEqual(
        WHY,
      );
    },
  );

  it('leave alone a folder whose name starts with @', async () => {
    const { before } = hooked('gemini', { '@Free/Note.md': NOTE });
    expect((await before('replace', edit('@Free/Note.md'))).stderr).toMatch(
      /^@Free\/Note\.md was not changed/,
    );
  });

  it('call for an absolute path only where its search could reach the vault', async () => {
    const { before, vault, home } = hooked('gemini');
    const from = async (cwd, path) => (await before('replace', edit(path), { cwd })).stderr;
    for (const [cwd, path] of [
      [vault.root, 'Note.md'],
      [dirname(vault.root), 'Note.md'],
      [home, 'Propose/Note.md'],
    ])
      expect(await from(cwd, path)).toContain('as an absolute path');
    expect(await from(home, 'src/main.ts')).toBe('');
  });
});

describe('Cursor', () => {
  /** Its events name no session, and often no folder. */
  const fieldsIn = ({ root }) => ({
    session_id: undefined,
    conversation_id: 'c1',
    cursor_version: '3.11',
    cwd: '',
    workspace_roots: [root],
  });

  it('has its edits and commands recorded as one conversation, and is told of a concern', async () => {
    const { vault, around, send, at, signoff } = hooked('cursor');
    const call = (tool_name, tool_input) => ({ ...fieldsIn(vault), tool_name, tool_input });
    const started = await send('start', fieldsIn(vault));
    expect(JSON.parse(started.stdout).additional_context).toContain('You are cursor');

    const write = call('Write', { file_path: at('Free/Note.md'), content: `${NOTE}more\n` });
    await around(write, () => vault.write('Free/Note.md', `${NOTE}more\n`, new Date()));
    const [, after] = await around(call('Shell', { command: 'tidy' }), () =>
      vault.write('Propose/Note.md', `${NOTE}more\n`, new Date()),
    );
    expect(JSON.parse(after.stdout).additional_context).toContain('Propose/Note.md: a change needs approval');
    expect((await signoff(['changes', '--json'])).json.sets).toMatchObject([
      { by: 'cursor', files: [{}, {}] },
    ]);
  });

  it('may not delete a note', async () => {
    const { before, at, vault } = hooked('cursor');
    const { stderr } = await before('Delete', { file_path: at('Free/Note.md') }, fieldsIn(vault));
    expect(stderr).toContain('Free/Note.md was left in place');
  });

  it.each([
    [{ status: 'completed', loop_count: 0 }, true],
    [{ status: 'completed', loop_count: 1 }, false],
    [{ status: 'aborted', loop_count: 0 }, false],
  ])('is sent a follow-up at a stop with %j: %s', async (stop, isSent) => {
    const { vault, send, around } = hooked('cursor');
    await around({ ...fieldsIn(vault), tool_name: 'Shell', tool_input: { command: 'tidy &' } }, () => {});
    vault.write('Propose/Note.md', `${NOTE}more\n`, new Date());
    const { stdout } = await send('stop', { ...fieldsIn(vault), ...stop });
    expect(stdout).toMatch(isSent ? /^\{"followup_message":"Vault Signoff: / : /^$/);
  });

  it('gets no answer from the entries that it loads from Claude Code', async () => {
    const { vault, hook, log } = hooked('claude');
    const call = { tool_name: 'Write', tool_input: { file_path: 'Propose/Note.md', content: 'x' } };
    expect(await hook([], { ...fieldsIn(vault), hook_event_name: 'preToolUse', ...call })).toEqual(PASSED);
    expect(await log()).toEqual([]);
  });
});
