import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { isAbsolute } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SKILL_TEXT } from '../../../pkg/cli/install/skill';
import { risksIn } from '../../../src/core/health/instruction-risks';
import { RULES, scratchMachine } from './scratch-machine';

const CONFIGS = {
  '.hermes/config.yaml': '# mine\nmodel: x # why\nmcp_servers:\n  other:\n    command: y\nhooks: {}\n',
  '.hermes/profiles/work/config.yaml': 'model: y',
  '.claude.json': '{\n  "numStartups": 3,\n  "projects": {}\n}',
  '.claude/settings.json': { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } },
  '.codex/config.toml': '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other]\r\ncommand = "y"\r\n',
  '.gemini/settings.json': '\ufeff{\n\t// mine\n\t"theme": "dark",\n}\n',
  '.config/opencode/opencode.jsonc': '{ "mcp": {} } // mine\n',
  '.cursor/': '',
};
/** What any logged edit leaves behind. */
const LOGGED = /^Notes\/(?:Signoff|\.signoff)|^\.local\/state\/vault-signoff(?:$|\/device-id)/;
const actionsIn = ({ json }) => [...new Set(json.changes.map(({ action }) => action))];

describe('install', () => {
  test('registers the server with every client that is there, under that agent’s name', async () => {
    const { signoff, data, read, vault, path } = scratchMachine(CONFIGS);
    expect((await signoff('install --no-hooks')).code).toBe(0);

    const { command, args } = data('.cursor/mcp.json').mcpServers['signoff-notes'];
    expect([command, args[0]].every((file) => isAbsolute(file) && existsSync(file))).toBe(true);
    const entry = (agent) => ({ command, args: [args[0], 'mcp', '--vault', vault, '--agent', agent] });
    const env = { SIGNOFF_RUN: '${SIGNOFF_RUN}', HERMES_HOME: path('.hermes') };
    const claude = { 'signoff-notes': { type: 'stdio', ...entry('claude') } };
    expect(data('.claude.json')).toEqual({
      numStartups: 3,
      mcpServers: claude,
      projects: { [vault]: { mcpServers: claude } },
    });
    expect(data('.hermes/config.yaml').mcp_servers['signoff-notes']).toEqual({ ...entry('hermes'), env });
    expect(data('.hermes/profiles/work/config.yaml').mcp_servers['signoff-notes']).toEqual({
      ...entry('hermes/work'),
      env,
    });
    expect(data('.codex/config.toml').mcp_servers['signoff-notes']).toEqual({
      ...entry('codex'),
      env_vars: ['SIGNOFF_RUN', 'XDG_STATE_HOME', 'HERMES_HOME'],
    });
    expect(data('.gemini/settings.json')).toEqual({
      theme: 'dark',
      mcpServers: { 'signoff-notes': entry('gemini') },
    });
    expect(data('.config/opencode/opencode.jsonc').mcp['signoff-notes']).toEqual({
      type: 'local',
      command: [command, ...entry('opencode').args],
    });
    expect(read('.hermes/profiles/work/skills/vault-signoff/SKILL.md')).toBe(SKILL_TEXT);
    expect(data('.claude/settings.json')).toEqual(CONFIGS['.claude/settings.json']);
  });

  test('changes nothing in a dry run or the second time, and is taken back byte for byte', async () => {
    const { signoff, snapshot } = scratchMachine({ ...CONFIGS, 'Notes/CLAUDE.md': 'Be brief.' });
    const before = snapshot();
    const planned = await signoff('install --hooks --dry-run --json');
    expect(snapshot()).toEqual(before);

    const done = await signoff('install --hooks --json');
    expect(done.json.changes).toMatchObject(planned.json.changes);
    const installed = snapshot();
    expect(actionsIn(await signoff('install --hooks --json'))).toEqual(['unchanged']);
    expect(actionsIn(await signoff('uninstall --dry-run --json'))).toEqual(['removed']);
    expect(snapshot()).toEqual(installed);

    expect((await signoff('uninstall')).code).toBe(0);
    expect(snapshot(LOGGED)).toEqual(before);
  });

  test('sets up a named client that has never run, and leaves no folder behind', async () => {
    const { signoff, snapshot, data } = scratchMachine();
    const before = snapshot();
    expect((await signoff('install --json')).json.error.code).toBe('not-found');
    expect((await signoff('install codex vim')).stderr).toContain('There is no client "vim"');
    await signoff('install Claude-Code claude-desktop codex gemini hermes opencode --hooks');
    expect(Object.keys(data('.codex/hooks.json').hooks)).toEqual([
      'SessionStart',
      'PreToolUse',
      'PostToolUse',
      'Stop',
    ]);
    await signoff('uninstall');
    expect(snapshot()).toEqual(before);
  });

  test('adds hooks unless they were declined, and remembers that', async () => {
    const { signoff, read } = scratchMachine({ '.claude/settings.json': '{}' });
    const hasHooksAfter = async (args) => {
      expect((await signoff(args)).code).toBe(0);
      return read('.claude/settings.json').includes('PreToolUse');
    };
    const steps = {
      install: true,
      'install --no-hooks': false,
      'install claude': false,
      'install --hooks': true,
      'uninstall --hooks': false,
      'install claude-code': false,
    };
    for (const [args, expected] of Object.entries(steps))
      expect([args, await hasHooksAfter(args)]).toEqual([args, expected]);
  });

  test('adds no hooks that would deny every write, until the vault has a route map', async () => {
    const { signoff, path, write } = scratchMachine();
    rmSync(path('Notes/routes.json'));
    expect((await signoff('install codex')).stdout).toContain('no hooks were added');
    expect(existsSync(path('.codex/hooks.json'))).toBe(false);
    write('Notes/routes.json', { work: 'Work' });
    await signoff('install codex');
    expect(existsSync(path('.codex/hooks.json'))).toBe(true);
  });

  test.skipIf(process.platform === 'win32')(
    'writes through a symlink, keeps the mode, and keeps a backup that only the owner reads',
    async () => {
      const { signoff, path, read } = scratchMachine({
        'dotfiles/codex.toml': 'model = "x"\n',
        '.codex/': '',
      });
      chmodSync(path('dotfiles/codex.toml'), 0o640);
      symlinkSync('../dotfiles/codex.toml', path('.codex/config.toml'));
      const { backup } = (await signoff('install --json')).json.changes.find(({ part }) => part === 'server');

      expect(lstatSync(path('.codex/config.toml')).isSymbolicLink()).toBe(true);
      expect(read('dotfiles/codex.toml')).toContain('signoff-notes');
      expect(statSync(path('dotfiles/codex.toml')).mode & 0o777).toBe(0o640);
      expect([readFileSync(backup, 'utf8'), statSync(backup).mode & 0o777]).toEqual(['model = "x"\n', 0o600]);
    },
  );

  test.each([
    ['model = hunter2\n', 'not valid TOML (line 1)'],
    [Buffer.from('\ufeffmodel = "hunter2"', 'utf16le'), 'not UTF-8'],
  ])('leaves a config that it cannot parse alone, and goes on with the others', async (text, cause) => {
    const { signoff, path, data } = scratchMachine({ '.codex/config.toml': text, '.cursor/': '' });
    const { code, stdout } = await signoff('install --hooks');
    expect([code, stdout.includes(cause), stdout.includes('hunter2')]).toEqual([2, true, false]);
    expect(readFileSync(path('.codex/config.toml'))).toEqual(Buffer.from(text));
    expect(readdirSync(path('.codex'))).toEqual(['config.toml']);
    expect(data('.cursor/mcp.json').mcpServers).toHaveProperty('signoff-notes');
  });

  test('takes another name where a stranger’s entry has ours', async () => {
    const theirs = { command: 'other', args: ['mcp'] };
    const { signoff, data } = scratchMachine({
      '.cursor/mcp.json': { mcpServers: { 'signoff-notes': theirs } },
    });
    await signoff('install');
    expect(Object.keys(data('.cursor/mcp.json').mcpServers)).toEqual([
      'signoff-notes',
      expect.stringMatching(/^signoff-notes-\w{6}$/),
    ]);
    await signoff('uninstall');
    expect(data('.cursor/mcp.json').mcpServers).toEqual({ 'signoff-notes': theirs });
  });

  test('mends stale paths, in hooks too, and keeps what the user added to an entry', async () => {
    const { signoff, data, edit, read } = scratchMachine();
    await signoff('install codex --hooks');
    const [entry, hooks] = [
      data('.codex/config.toml').mcp_servers['signoff-notes'],
      read('.codex/hooks.json'),
    ];
    edit('.codex/config.toml', (text) => `${text}startup_timeout_sec = 30\n`);
    for (const name of ['.codex/config.toml', '.codex/hooks.json'])
      edit(name, (text) => text.replaceAll(entry.command, '/gone/node'));

    expect(actionsIn(await signoff('install --json'))).toContain('updated');
    expect(data('.codex/config.toml').mcp_servers).toEqual({
      'signoff-notes': { ...entry, startup_timeout_sec: 30 },
    });
    expect(read('.codex/hooks.json')).toBe(hooks);
  });

  test('keeps the variables that the user passes to the server', async () => {
    const { signoff, data, edit } = scratchMachine();
    await signoff('install codex hermes');
    edit('.codex/config.toml', (text) => text.replace('"SIGNOFF_RUN"', '"MINE"'));
    edit('.hermes/config.yaml', (text) => text.replace('SIGNOFF_RUN:', 'MINE:'));
    await signoff('install');
    const ours = (file) => data(file).mcp_servers['signoff-notes'];
    for (const names of [ours('.codex/config.toml').env_vars, Object.keys(ours('.hermes/config.yaml').env)])
      expect(names).toEqual(expect.arrayContaining(['MINE', 'SIGNOFF_RUN']));
    expect(actionsIn(await signoff('install --json'))).toEqual(['unchanged']);
  });

  test('gives Cursor’s hooks their version, and leaves it for a hook that the user has added', async () => {
    const { signoff, data, write } = scratchMachine();
    await signoff('install cursor');
    const config = data('.cursor/hooks.json');
    expect(config).toMatchObject({
      version: 1,
      hooks: { preToolUse: [{ matcher: '^(Write|Delete|Shell|MCP:.+)$' }] },
    });
    config.hooks.stop.push({ command: 'say done' });
    write('.cursor/hooks.json', config);
    await signoff('uninstall');
    expect(data('.cursor/hooks.json')).toEqual({ version: 1, hooks: { stop: [{ command: 'say done' }] } });
  });

  test('keeps working after the npx cache is cleared', async () => {
    const { home, vault, path, data } = scratchMachine({
      'package.json': { type: 'module' },
      '.npm/_npx/1a/package.json': {},
    });
    cpSync('dist', path('.npm/_npx/1a/dist'), { recursive: true });
    const options = { env: { HOME: home, USERPROFILE: home }, encoding: 'utf8' };
    execFileSync(
      process.execPath,
      [path('.npm/_npx/1a/dist/signoff.js'), 'install', 'cursor', '--vault', vault],
      options,
    );
    rmSync(path('.npm'), { recursive: true });

    const { command, args } = data('.cursor/mcp.json').mcpServers['signoff-notes'];
    expect(args[0]).toBe(path('.local/share/vault-signoff/command/signoff.js'));
    expect(execFileSync(command, [args[0], '--version'], options)).toMatch(/^\d+\.\d+/);
    execFileSync(command, [args[0], 'uninstall', '--vault', vault], options);
    expect(existsSync(path('.local/share'))).toBe(false);
  });

  test.skipIf(process.platform === 'win32')(
    'registers a hook that a shell runs, whatever the vault is called',
    async () => {
      const { signoff, data, home, vault } = scratchMachine({}, `我的 "vault's" $(x) \`y\``);
      await signoff('install claude --hooks');
      const [{ matcher, hooks }] = data('.claude/settings.json').hooks.PreToolUse;
      const call = {
        hook_event_name: 'PreToolUse',
        session_id: 's',
        cwd: vault,
        tool_name: 'Write',
        tool_input: { file_path: `${vault}/AGENTS.md`, content: 'x' },
      };
      const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', hooks[0].command], {
        input: JSON.stringify(call),
        env: { HOME: home },
        encoding: 'utf8',
      });

      expect(matcher).toContain('Write');
      expect([status, stderr]).toEqual([0, '']);
      expect(stdout).toMatch(/"deny".+AGENTS\.md/);
      expect(actionsIn(await signoff('uninstall --json'))).toEqual(['removed']);
    },
  );

  test('names the trust prompts and the agents without a row, and grants no trust', async () => {
    const table = `${RULES}\n| Agent | Writes |\n|---|---|\n| hermes | \`Work/\` |\n| claude | \`Work/\` |\n`;
    const { signoff, snapshot } = scratchMachine({ ...CONFIGS, 'Notes/AGENTS.md': table });
    const { prompts, notes } = (await signoff('install --hooks --json')).json;
    const unlisted = notes.filter(({ message }) => message.includes('no row'));

    expect(prompts.map(({ client }) => client)).toEqual([
      'hermes',
      'hermes/work',
      'claude',
      'codex',
      'gemini',
    ]);
    expect(unlisted.map(({ client }) => client)).toEqual(['codex', 'gemini', 'opencode', 'cursor']);
    expect(JSON.stringify(snapshot(/^\.local/))).not.toMatch(/trust|allowlist|auto_accept/i);
  });

  test('serves profiles that share one config once', async () => {
    const { signoff, path } = scratchMachine({ '.hermes/config.yaml': '', '.hermes/profiles/work/': '' });
    symlinkSync(path('.hermes/config.yaml'), path('.hermes/profiles/work/config.yaml'));
    await signoff('install');
    expect(actionsIn(await signoff('install --json'))).toEqual(['unchanged', 'kept']);
  });

  test('prints the entry for any other client, and changes nothing', async () => {
    const { signoff, snapshot, vault } = scratchMachine();
    const before = snapshot();
    const { args } = JSON.parse((await signoff('install --print --agent zed')).stdout).mcpServers[
      'signoff-notes'
    ];
    expect(existsSync(args[0])).toBe(true);
    expect(args.slice(1)).toEqual(['mcp', '--vault', vault, '--agent', 'zed']);
    expect((await signoff('install --print codex')).stdout).toMatch(/^\[mcp_servers\.signoff-notes\]/);
    expect(snapshot()).toEqual(before);
  });

  test.each([
    ['hermes/default', /^mcp_servers:[^]*--agent\W+hermes(?!\/)/],
    ['hermes/new', /^mcp_servers:[^]*--agent\W+hermes\/new/],
    ['Claude-Code', /"stdio"[^]*"--agent",\s*"claude"/],
  ])('prints the entry for %s in its own form and name', async (word, entry) => {
    expect((await scratchMachine().signoff(`install --print ${word}`)).stdout).toMatch(entry);
  });

  test('says which server is which vault', async () => {
    const { signoff, path, data } = scratchMachine({ '生活/AGENTS.md': RULES }, '工作');
    await signoff('install cursor');
    const { stdout } = await signoff(['install', 'cursor', '--vault', path('生活')]);
    const [first, second] = Object.keys(data('.cursor/mcp.json').mcpServers);
    expect(stdout).toContain(`The server ${first} is the vault "工作"`);
    expect(stdout).toContain(`The server ${second} is the vault "生活"`);
  });

  test('has a skill that Hermes’s scanner passes', () => {
    expect(risksIn('SKILL.md', SKILL_TEXT)).toEqual([]);
    expect(SKILL_TEXT).not.toMatch(/(?:AGENTS|CLAUDE)\.md/);
  });
});

describe('the instructions', () => {
  test.each([
    ['Be brief.\r\n', 'Be brief.\r\n\r\n@AGENTS.md\r\n'],
    ['Import with `@AGENTS.md`.', 'Import with `@AGENTS.md`.\n\n@AGENTS.md'],
    ['See @./AGENTS.md first.\n', 'See @./AGENTS.md first.\n'],
    [RULES, RULES],
  ])('are imported into a CLAUDE.md that hides them, with a log entry: %j', async (text, after) => {
    const { signoff, read } = scratchMachine({ 'Notes/CLAUDE.md': text });
    await signoff('install claude');
    expect(read('Notes/CLAUDE.md')).toBe(after);
    expect((await signoff('log --json')).json.entries.flatMap(({ paths }) => paths)).toEqual(
      text === after ? [] : ['CLAUDE.md'],
    );
  });

  test.each([
    [{}, false],
    [{ 'CLAUDE.md': 'x' }, true],
    [{ 'Notes/CLAUDE.local.md': 'x' }, true],
  ])('get a new CLAUDE.md only where Claude Code would not read them: %j', async (files, isNeeded) => {
    const { signoff, path } = scratchMachine(files);
    await signoff('install claude');
    expect(existsSync(path('Notes/CLAUDE.md'))).toBe(isNeeded);
    await signoff('uninstall');
    expect(existsSync(path('Notes/CLAUDE.md'))).toBe(false);
  });

  test.each([
    [{}, ['GEMINI.md', 'AGENTS.md']],
    [{ '.gemini/settings.json': { context: { fileName: 'MINE.md' } } }, ['MINE.md', 'AGENTS.md']],
    [{ 'Notes/.gemini/settings.json': { context: { fileName: ['A.md'] } } }, ['A.md', 'AGENTS.md']],
  ])('are added to the files that Gemini CLI reads: %j', async (files, fileName) => {
    const { signoff, data, snapshot } = scratchMachine(files);
    const before = snapshot();
    await signoff('install gemini');
    expect(data('Notes/.gemini/settings.json')).toEqual({ context: { fileName } });
    await signoff('uninstall');
    expect(snapshot()).toEqual(before);
  });
});

describe('uninstall', () => {
  test('keeps what the user has changed or added meanwhile', async () => {
    const { signoff, data, edit, read, write } = scratchMachine({ 'Notes/CLAUDE.md': 'Be brief.\n' });
    await signoff('install claude codex --hooks');
    const settings = data('.claude/settings.json');
    const mine = { type: 'command', command: 'say done' };
    settings.hooks.Stop[0].hooks.push(mine);
    write('.claude/settings.json', settings);
    edit(
      '.codex/config.toml',
      (text) => `model = "x"\n\n${text}\n[mcp_servers.signoff-notes.env]\nA = "1"\n\n# mine\n[tui]\n`,
    );
    edit('.codex/skills/vault-signoff/SKILL.md', (text) => `${text}Mine.\n`);
    write('.claude/skills/vault-signoff/notes.md', 'Mine.');
    edit('Notes/CLAUDE.md', (text) => `${text}And kind.\n`);

    expect((await signoff('uninstall')).code).toBe(0);
    expect(data('.claude/settings.json')).toEqual({ hooks: { Stop: [{ hooks: [mine] }] } });
    expect(read('.codex/config.toml')).toBe('model = "x"\n\n# mine\n[tui]\n');
    expect(read('.codex/skills/vault-signoff/SKILL.md')).toBe(`${SKILL_TEXT}Mine.\n`);
    expect(read('.claude/skills/vault-signoff/notes.md')).toBe('Mine.');
    expect(read('Notes/CLAUDE.md')).toBe('Be brief.\n\nAnd kind.\n');
  });

  test('leaves an entry that the user pasted since install, or has made into something else', async () => {
    const { signoff, write, edit, read } = scratchMachine();
    await signoff('install codex');
    write('.cursor/mcp.json', (await signoff('install --print cursor')).stdout);
    edit('.codex/config.toml', (text) => text.replace('signoff.js', 'other.js'));
    const before = [read('.cursor/mcp.json'), read('.codex/config.toml')];
    await signoff('uninstall');
    expect([read('.cursor/mcp.json'), read('.codex/config.toml')]).toEqual(before);
  });

  test('takes one client, or only the hooks', async () => {
    const { signoff, snapshot } = scratchMachine(CONFIGS);
    await signoff('install hermes/default gemini --no-hooks');
    const before = snapshot(/^\.local/);
    await signoff('install hermes gemini codex --hooks');
    await signoff('uninstall codex hermes/work');
    await signoff('uninstall --hooks');
    await signoff('install gemini');
    expect(snapshot(/^\.local/)).toEqual(before);
  });

  test.each([
    ['Notes', 'b/Notes'],
    ['b/Notes', 'Notes'],
  ])('of %s spares %s, a vault of the same name', async (first, last) => {
    const { signoff, snapshot, path, data } = scratchMachine({ ...CONFIGS, 'b/Notes/AGENTS.md': RULES });
    const before = snapshot(/^\.local\/state/);
    for (const vault of ['Notes', 'b/Notes']) await signoff(['install', '--hooks', '--vault', path(vault)]);
    expect(Object.keys(data('.cursor/mcp.json').mcpServers)).toHaveLength(2);

    await signoff(['uninstall', '--vault', path(first)]);
    expect(actionsIn(await signoff(['install', '--hooks', '--json', '--vault', path(last)]))).toEqual([
      'unchanged',
    ]);
    await signoff(['uninstall', '--vault', path(last)]);
    expect(snapshot(/^\.local\/state/)).toEqual(before);
  });

  test('works for a vault that has been moved away', async () => {
    const { signoff, path, vault, home } = scratchMachine({ 'Notes/CLAUDE.md': 'x' });
    await signoff('install claude gemini');
    renameSync(vault, path('Moved'));
    expect((await signoff(['uninstall', '--vault', vault], { cwd: home })).code).toBe(0);
    expect(readdirSync(home).sort()).toEqual(['.local', 'Moved']);
  });

  test('tries again what it could not remove', async () => {
    const { signoff, edit, path } = scratchMachine();
    await signoff('install cursor');
    edit('.cursor/mcp.json', (text) => `${text}}`);
    expect((await signoff('uninstall')).code).toBe(2);
    edit('.cursor/mcp.json', (text) => text.slice(0, -1));
    expect((await signoff('uninstall')).code).toBe(0);
    expect(existsSync(path('.cursor'))).toBe(false);
  });

  test('leaves the receipt of a newer version alone', async () => {
    const { signoff, edit, path, snapshot } = scratchMachine();
    await signoff('install cursor');
    const [name] = readdirSync(path('.local/state/vault-signoff/installs'));
    edit(`.local/state/vault-signoff/installs/${name}`, (text) =>
      text.replace('"version": 1', '"version": 2'),
    );
    const before = snapshot();
    expect((await signoff('uninstall')).stderr).toContain('A newer signoff');
    expect(snapshot()).toEqual(before);
  });
});
