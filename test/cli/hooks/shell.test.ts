import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listChanges } from '../../../src/core/app/changes/operations';
import { snapshot } from '../../../src/core/app/changes/snapshot';
import { undo } from '../../../src/core/app/undo/operations';
import { textHash } from '../../../src/core/base/hash';
import { appendReceipt } from '../../../src/core/writes/log/receipts';
import { scratchFolder, vaultAt } from '../../support/vault';
import { TOKEN } from '../../support/writes';
import { hooked, NOTE, PASSED } from './hooked';

const SHELLS = { claude: 'Bash', codex: 'Bash', gemini: 'run_shell_command', hermes: 'terminal' };

async function withShell(client, files = {}) {
  const rig = hooked(client, files);
  await rig.signoff(['log', 'add', 'Started']);
  const call = (command, fields = {}) => ({ tool_name: SHELLS[client], tool_input: { command }, ...fields });
  const person = (operation, input) => {
    rig.vault.setNow(new Date().toISOString());
    return rig.vault.person(operation, input);
  };
  return {
    ...rig,
    call,
    person,
    save: (path, text) => rig.vault.write(path, text, new Date()),
    /** Gives what the agent is told after the command. */
    async run(command, fields) {
      const act = () => execFileSync('sh', ['-c', command], { cwd: rig.vault.root });
      const [before, after] = await rig.around(call(command, fields), act);
      expect([before, after.code, after.stderr]).toMatchObject([PASSED, 0, '']);
      return after.stdout && JSON.parse(after.stdout).hookSpecificOutput.additionalContext;
    },
    sets: async () =>
      (await person(listChanges)).sets.map(({ by, files }) => [by, ...files.map(({ path }) => path).sort()]),
  };
}

describe('what a shell command changes', () => {
  it.each(Object.keys(SHELLS))(
    'joins the set and the log of %s’s conversation, and is undone with it',
    async (client) => {
      const { vault, run, write, person, log, sets } = await withShell(client);
      const notes = () => Object.entries(vault.snapshot()).filter(([path]) => !path.startsWith('Signoff/'));
      const before = notes();
      await (client === 'codex' ? run('echo x > Free/New.md') : write('Free/New.md', 'x'));
      expect(await run('ls; cat Free/Note.md')).toBe('');
      expect(await run('echo more >> Free/Note.md && mkdir Free/Sub && echo y > Free/Sub/Two.md')).toBe('');

      expect(await sets()).toEqual([[client, 'Free/New.md', 'Free/Note.md', 'Free/Sub/Two.md']]);
      expect((await log())[0]).toMatchObject({
        agent: client,
        action: 'shell',
        summary: `Created 1 file, edited 1 file with ${SHELLS[client]}`,
      });
      const [set] = (await person(listChanges)).sets;
      expect([set.guessed, set.needsPerson]).toEqual([true, false]);
      await person(undo, { id: set.id });
      expect([notes(), existsSync(join(vault.root, 'Free/Sub'))]).toEqual([before, false]);
    },
  );

  it('is not the agent’s to undo, and leaves its command line out of the vault', async () => {
    const { vault, run, signoff, log } = await withShell('claude');
    await run('echo more >> Free/Note.md # password-on-the-line');
    expect((await signoff(['undo', (await log())[0].id])).stderr).toContain('surely its own');
    expect(JSON.stringify(vault.snapshot())).not.toContain('password-on-the-line');
  });

  it('is told from what happened before it', async () => {
    const { run, save, sets } = await withShell('claude');
    await run('true');
    save('Append/Note.md', 'By the person, in vim');
    await run('echo more >> Free/Note.md');
    expect(await sets()).toEqual([
      ['claude', 'Free/Note.md'],
      [null, 'Append/Note.md'],
    ]);
  });

  it('is the agent’s although the plugin recorded it first', async () => {
    const { send, call, save, person, sets } = await withShell('claude');
    await send('before', call('./tidy'));
    save('Free/Note.md', 'New');
    await person(snapshot);
    await send('after', call('./tidy'));
    expect(await sets()).toEqual([['claude', 'Free/Note.md']]);
  });

  it('is known on another device, with the summary', async () => {
    const { vault, run, send } = await withShell('claude');
    const phone = vaultAt(scratchFolder(), { device: 'phone001' });
    const sync = () => {
      phone.setNow(new Date().toISOString());
      for (const [path, text] of Object.entries(vault.snapshot())) phone.write(path, text);
      return phone.person(listChanges);
    };
    await sync();
    await run('echo more >> Free/Note.md');
    await send('stop', { last_assistant_message: 'Added a line to the plan.' });
    expect((await sync()).sets).toMatchObject([
      { by: 'claude', guessed: true, summary: 'Added a line to the plan.' },
    ]);
  });

  it('counts for a tool of another MCP server too, but not for one of ours', async () => {
    const { around, save, sets } = await withShell('claude');
    const cwd = scratchFolder();
    await around({ tool_name: 'mcp__obsidian__patch', tool_input: {}, cwd }, () => save('Free/Note.md', 'a'));
    await around({ tool_name: 'mcp__signoff-notes__read', tool_input: {} }, () => save('Free/B.md', 'b'));
    expect(await sets()).toEqual([
      [null, 'Free/B.md'],
      ['claude', 'Free/Note.md'],
    ]);
  });
});

describe('the agent is told at once', () => {
  it.each([
    ['sed -i s/one/1/ Propose/Note.md', 'Propose/Note.md', 'a change needs approval'],
    ['rm Free/Note.md', 'Free/Note.md', 'deleted'],
    [
      'mv Free/Linked.md Free/Other.md',
      'Free/Other.md',
      '1 of the links to it broke. Move it back, and then use `signoff move',
    ],
    [`echo ${TOKEN} >> Free/Note.md`, 'Free/Note.md', 'it now holds a secret'],
  ])('of %s, and how to put it right', async (command, path, why) => {
    const { vault, run, signoff, around, call, person } = await withShell('claude', {
      'Free/Linked.md': 'Text',
      'Free/Links.md': '[[Linked]]',
    });
    const warning = await run(command);
    expect(warning).toContain(`- ${path}: ${why}`);
    expect(warning).not.toContain(TOKEN);
    expect(await run('ls')).toBe('');

    const [, id, options] = /signoff diff (\w+) --path PATH \| git (.+)/.exec(warning);
    const { stdout: input } = await signoff(['diff', id, '--path', path]);
    await around(call('git apply -R'), () =>
      execFileSync('git', options.split(' '), { input, cwd: vault.root }),
    );
    expect((await person(listChanges)).sets).toEqual([]);
  });

  it('with a repair that also works in a vault below the root of a repository', async () => {
    const { vault, run, signoff } = await withShell('claude');
    const before = vault.read('Propose/Note.md');
    const warning = await run('sed -i s/one/1/ Propose/Note.md');
    const [, id, options] = /signoff diff (\w+) --path PATH \| git (.+)/.exec(warning);
    const repository = scratchFolder();
    const cwd = join(repository, 'vault');
    execFileSync('git', ['init', '-q', repository]);
    cpSync(vault.root, cwd, { recursive: true });
    execFileSync('git', options.split(' '), { input: (await signoff(['diff', id])).stdout, cwd });
    expect(readFileSync(join(cwd, 'Propose/Note.md'), 'utf8')).toBe(before);
  });

  it('also when the command failed', async () => {
    const { send, call, vault } = await withShell('claude');
    await send('before', call('rm Free/Note.md; false'));
    vault.remove('Free/Note.md');
    expect(
      JSON.parse((await send('failed', call('rm Free/Note.md; false'))).stdout).hookSpecificOutput,
    ).toEqual({
      hookEventName: 'PostToolUseFailure',
      additionalContext: expect.stringContaining('Free/Note.md: deleted'),
    });
  });

  it('or before its next command, where the client reads no answer after one', async () => {
    const { send, call, run } = await withShell('hermes');
    expect(await run('rm Free/Note.md')).toBe('');
    expect(JSON.stringify(await send('before', call('ls')))).toContain('Free/Note.md: deleted');
    expect(await send('before', call('ls'))).toMatchObject(PASSED);
  });
});

describe('at a stop', () => {
  it('what a process left running changed is caught up, and nothing after that', async () => {
    const { run, send, vault, save, sets } = await withShell('claude');
    await run('true');
    vault.remove('Free/Note.md');
    expect(JSON.parse((await send('stop')).stdout).reason).toContain('Free/Note.md: deleted');
    save('Free/Mine.md', 'Between two turns');
    expect(await send('stop')).toMatchObject(PASSED);
    expect(await sets()).toEqual([
      [null, 'Free/Mine.md'],
      ['claude', 'Free/Note.md'],
    ]);
  });

  it('so is what a call in the background, or one without an end, changed between other calls', async () => {
    const { run, send, call, around, save, sets } = await withShell('claude');
    await around(
      { tool_name: 'Bash', tool_input: { command: './slow', run_in_background: true } },
      () => undefined,
    );
    save('Free/Slow.md', 'x');
    await run('true');
    await send('stop');
    await send('before', call('./interrupted'));
    save('Free/Cut.md', 'x');
    await run('true');
    await send('stop');
    expect(await sets()).toEqual([['claude', 'Free/Cut.md', 'Free/Slow.md']]);
  });

  it('the last message becomes the summary, without secrets, if the turn changed something', async () => {
    const { run, send, person } = await withShell('gemini');
    const summaryAfter = async (prompt_response) => {
      await send('stop', { prompt_response });
      return (await person(listChanges)).sets[0].summary;
    };
    await run('echo a >> Free/Note.md');
    expect(await summaryAfter(`Done!\n\nI **filed** it with ${TOKEN}.\n\nAnything else?`)).toMatch(
      /^Done! I filed it with \[redacted.*\.$/,
    );
    expect(await summaryAfter('You are welcome.')).not.toMatch(/welcome|ghp_\w{9}/);
    await run('echo b >> Free/Note.md');
    expect(await summaryAfter('## 结果\n\n整理了计划，并且补上了日志。')).toBe(
      '整理了计划，并且补上了日志。',
    );
  });
});

describe('nobody is blamed for another’s work', () => {
  it('of two commands at once, each gets the files that it names, and neither gets the rest', async () => {
    const { send, call, save, person } = await withShell('claude');
    const calls = ['Aa', 'Bb'].map((name) => call(`./make Free/${name}.md`, { session_id: name }));
    for (const each of calls) await send('before', each);
    for (const name of ['Aa', 'Bb', 'Cc']) save(`Free/${name}.md`, name);
    for (const each of calls) await send('after', each);
    for (const { session_id } of calls) await send('stop', { session_id });
    const { sets } = await person(listChanges);
    expect(sets.map(({ by, files }) => `${by} ${files.map(({ path }) => path)}`).sort()).toEqual([
      'claude Free/Aa.md',
      'claude Free/Bb.md',
      'null Free/Cc.md',
    ]);
  });

  it('a logged write during a command stays its writer’s', async () => {
    const { send, call, signoff, sets } = await withShell('claude');
    await send('before', call('sleep 60'));
    await signoff(['--agent', 'hermes', 'write', 'Append/Note.md', '--mode', 'append', '--text', 'More']);
    expect(await send('after', call('sleep 60'))).toMatchObject(PASSED);
    expect(await sets()).toEqual([['hermes', 'Append/Note.md']]);
  });

  it('the person’s typing is theirs as soon as their device says so, whichever was logged first', async () => {
    const { vault, around, call, save, sets } = await withShell('claude');
    const typedAt = new Date().toISOString();
    await around(call('sleep 60'), () => save('Free/Note.md', `${NOTE}Typed\n`));
    vault.setNow(typedAt);
    const versions = [{ path: 'Free/Note.md', hashes: [NOTE, `${NOTE}Typed\n`].map(textHash) }];
    await appendReceipt(await vault.context(), { mode: 'editor', versions });
    expect(await sets()).toEqual([['person', 'Free/Note.md']]);
  });
});

describe('while agents are paused', () => {
  async function paused() {
    const rig = await withShell('claude');
    // The vault's listing is then known, which lets a call skip the core.
    await new Promise((resolve) => setTimeout(resolve, 60));
    await rig.run('true');
    await rig.signoff(['pause']);
    const isDenied = async (command, fields) =>
      JSON.stringify(await rig.send('before', rig.call(command, fields))).includes('paused all agents');
    return { ...rig, isDenied };
  }

  it('only a plain call of signoff runs in the vault', async () => {
    const { isDenied } = await paused();
    for (const command of ['signoff status', `/usr/bin/signoff log add "a; b" --path 'c > d'`])
      expect([command, await isDenied(command)]).toEqual([command, false]);
    const others = [
      'ls',
      'signoff status; rm a',
      'signoff status > a.md',
      'signoff read "$(rm a)"',
      'signoff ls\nrm a',
      'signoffx',
    ];
    for (const command of others) expect([command, await isDenied(command)]).toEqual([command, true]);
  });

  it('a command elsewhere runs, unless it names the vault', async () => {
    const { isDenied, vault } = await paused();
    const [away, above] = [{ cwd: scratchFolder() }, { cwd: dirname(vault.root) }];
    expect([await isDenied('make', away), await isDenied('make', above)]).toEqual([false, false]);
    expect(await isDenied(`rm "${vault.root}/Free/Note.md"`, away)).toBe(true);
    expect(await isDenied(`cd ${basename(vault.root)} && ls`, above)).toBe(true);
  });

  it('that holds when the pause’s note is moved away', async () => {
    const { isDenied, vault } = await paused();
    renameSync(join(vault.root, 'Signoff'), join(scratchFolder(dirname(vault.root)), 'Stashed'));
    expect(await isDenied('ls')).toBe(true);
  });
});

it('a conversation that has nothing to do with the vault leaves no trace', async () => {
  const { around, send, vault, home } = hooked('claude');
  const cwd = scratchFolder();
  const answers = await around({ tool_name: 'Bash', tool_input: { command: 'make' }, cwd }, () => undefined);
  expect([...answers, await send('stop', { cwd })]).toMatchObject([PASSED, PASSED, PASSED]);
  expect([
    existsSync(join(vault.root, '.signoff')),
    existsSync(join(home, '.local/state/vault-signoff/hooks')),
  ]).toEqual([false, false]);
});
