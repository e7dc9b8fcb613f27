import { chmodSync, cpSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import * as starter from '../../../pkg/cli/doctor/start-server';
import { RULES, scratchMachine } from '../install/scratch-machine';

/** Starting a server takes a process for each client, so that is done only where `starts` asks for it. */
async function installed(args, files, { starts = false } = {}) {
  if (!starts) vi.spyOn(starter, 'startServer').mockResolvedValue(undefined);
  const machine = scratchMachine(files);
  await machine.signoff(`install ${args}`);
  const doctor = async (options) => {
    const { code, json } = await machine.signoff('doctor --json', options);
    const rows = Object.fromEntries(json.clients.map((row) => [row.client, row]));
    return {
      code,
      rows,
      findings: json.findings,
      problems: json.findings.filter(({ level }) => level === 'problem'),
    };
  };
  return { ...machine, doctor };
}

test('finds all well after install, changes nothing, and is silent about what was never chosen', async () => {
  const files = {
    '.codex/config.toml': 'model = "gpt-5"\nmodel_provider = "azure"\n',
    '.cursor/mcp.json': '{}',
    '.gemini/': '',
  };
  const { doctor, snapshot, signoff } = await installed('codex claude-desktop --no-hooks', files, {
    starts: true,
  });
  const before = snapshot();
  const { code, rows, findings } = await doctor();

  expect([code, findings]).toEqual([0, []]);
  expect(rows.codex).toEqual({
    client: 'codex',
    registered: 'ok',
    starts: 'ok',
    instructions: 'ok',
    hooks: '-',
    skills: 'ok',
    provider: 'azure',
    model: 'gpt-5',
  });
  expect([rows.cursor.registered, rows.gemini.instructions, rows['claude-desktop'].starts]).toEqual([
    '-',
    '-',
    'ok',
  ]);
  expect((await signoff('doctor codex')).stdout).toMatch(
    /^Client .*Model\ncodex +ok +ok +ok +- +ok +azure +gpt-5\n\nNo problems/,
  );
  expect(snapshot()).toEqual(before);
});

test('notices what has vanished since install, and its fix brings it back', async () => {
  const { doctor, write, path, signoff } = await installed('codex claude --hooks');
  write('.codex/config.toml', 'model = "other"\n');
  write('.claude/settings.json', { model: 'opus' });
  write('Notes/CLAUDE.md', 'Be brief.\n');
  rmSync(path('.claude/skills'), { recursive: true });
  const { code, rows, problems } = await doctor();

  expect(code).toBe(1);
  expect(rows).toMatchObject({
    codex: { registered: 'vanished' },
    claude: { registered: 'ok', hooks: 'vanished', instructions: 'unseen', skills: 'missing' },
  });
  for (const { fix } of problems) await signoff(fix.replace('Run: signoff ', ''));
  expect((await doctor()).problems).toEqual([]);
});

test('shows a trust prompt as waiting until the person has answered it', async () => {
  const { doctor, write, edit, data, path, vault, home } = await installed(
    'claude codex gemini hermes --hooks',
  );
  const hookStates = ({ rows }) => Object.values(rows).map(({ hooks }) => hooks);
  const waiting = await doctor();
  expect([waiting.code, hookStates(waiting)]).toEqual([0, Array(4).fill('untrusted')]);

  const state = data('.claude.json');
  state.projects[vault].hasTrustDialogAccepted = true;
  write('.claude.json', state);
  write('.gemini/trustedFolders.json', { [home]: 'DO_NOT_TRUST', [`${vault}/sub`]: 'TRUST_PARENT' });
  const approvals = Object.entries(data('.hermes/config.yaml').hooks).map(([event, [{ command }]]) => ({
    event,
    command,
  }));
  write('.hermes/shell-hooks-allowlist.json', { approvals });
  for (const event of ['session_start', 'pre_tool_use', 'post_tool_use', 'stop'])
    edit(
      '.codex/config.toml',
      (text) => `${text}[hooks.state.'${path('.codex/hooks.json')}:${event}:0:0']\ntrusted_hash = "x"\n`,
    );
  const answered = await doctor();
  // Whether its trust still fits the hooks, only Codex can say.
  expect(hookStates(answered)).toEqual(['ok', 'ok', 'unknown', 'ok']);
  expect(answered.findings).toMatchObject([
    { level: 'note', message: expect.stringContaining('not on PATH') },
  ]);
});

test('notices entries that watch too few tools or pass no run on, and a plugin that is gone', async () => {
  const { doctor, edit, path, signoff } = await installed('gemini codex opencode');
  edit('.gemini/settings.json', (text) => text.replaceAll('|run_shell_command', ''));
  edit('.codex/config.toml', (text) => text.replace(/^env_vars.*\n/m, ''));
  rmSync(path('.config/opencode/plugins/vault-signoff.js'));
  expect((await doctor()).rows).toMatchObject({
    gemini: { hooks: 'outdated' },
    codex: { registered: 'outdated' },
    opencode: { hooks: 'missing' },
  });
  await signoff('install');
  expect((await doctor()).problems).toEqual([]);
});

test('only mentions a client or a vault that is no longer there', async () => {
  const { doctor, path, signoff } = await installed('codex cursor --no-hooks', { 'Old/AGENTS.md': RULES });
  await signoff(['install', 'codex', '--vault', path('Old')]);
  for (const name of ['Old', '.cursor']) rmSync(path(name), { recursive: true });
  const { code, findings } = await doctor();
  expect([code, findings.map(({ fix }) => fix)]).toEqual([
    0,
    [
      expect.stringContaining('uninstall cursor'),
      expect.stringContaining(`uninstall --vault ${path('Old')}`),
    ],
  ]);
});

test('reports a server or hooks that are switched off', async () => {
  const { doctor, edit, write, data } = await installed('claude codex --hooks');
  edit('.codex/config.toml', (text) => `${text}enabled = false\n`);
  write('.claude/settings.json', { ...data('.claude/settings.json'), disableAllHooks: true });
  expect((await doctor()).rows).toMatchObject({ codex: { registered: 'off' }, claude: { hooks: 'off' } });
});

test.each([
  ['claude', { 'Notes/.claude/settings.local.json': { disableAllHooks: true } }, 'off'],
  ['claude', { 'Notes/.claude/settings.json': { disableAllHooks: true } }, 'off'],
  [
    'claude',
    {
      '.claude/settings.json': { disableAllHooks: true },
      'Notes/.claude/settings.local.json': { disableAllHooks: false },
    },
    'untrusted',
  ],
  ['gemini', { 'Notes/.gemini/settings.json': { hooksConfig: { enabled: false } } }, 'off'],
])('goes by the vault’s own settings for %s: %j', async (client, files, state) => {
  const { doctor } = await installed(`${client} --hooks`, files);
  expect((await doctor()).rows[client].hooks).toBe(state);
});

test('reports a config that does not parse, although install could not use it', async () => {
  const files = { '.codex/config.toml': 'model = ', '.claude/settings.json': '{ broken' };
  const { code, rows, problems } = await (await installed('codex', files)).doctor();
  expect([code, rows.codex.registered, rows.claude.hooks, problems.length]).toEqual([
    1,
    'unreadable',
    'unreadable',
    2,
  ]);
});

test.each([
  ['no', '--hooks', 'problem', 'signoff init'],
  ['no', '', 'note', 'signoff init'],
  ['a broken', '', 'problem', 'Mend routes.json'],
])('says, as install does, that agents cannot write with %s route map %s', async (map, flag, level, fix) => {
  const { doctor, signoff, path, write } = await installed('codex --no-hooks');
  if (map === 'no') rmSync(path('Notes/routes.json'));
  else write('Notes/routes.json', '{ "routes": ');
  const { stdout } = await signoff(`install codex ${flag}`.trim());
  const { code, findings } = await doctor();
  expect([code, findings[0]]).toMatchObject([
    level === 'problem' ? 1 : 0,
    { check: 'routes', level, fix: expect.stringContaining(fix) },
  ]);
  expect(stdout).toContain(`${findings[0].message} ${findings[0].fix}`);
});

test('notices a copied profile that runs as the original, but not one that shares its config', async () => {
  const { doctor, signoff, write, read, path } = await installed('hermes --hooks');
  write('.hermes/profiles/work/config.yaml', read('.hermes/config.yaml'));
  write('.hermes/profiles/twin/', '');
  symlinkSync(path('.hermes/config.yaml'), path('.hermes/profiles/twin/config.yaml'));
  const { rows, problems } = await doctor();
  expect(rows).toMatchObject({
    'hermes/work': { registered: 'misnamed', hooks: 'misnamed' },
    'hermes/twin': { registered: 'ok' },
  });
  await signoff(problems[0].fix.replace('Run: signoff ', ''));
  expect((await doctor()).problems).toEqual([]);
});

test('says which client would lose the instructions', async () => {
  const { doctor, write } = await installed('hermes codex opencode');
  write('Notes/AGENTS.md', `${RULES}Check in with me.\n${'字'.repeat(11_000)}`);
  expect((await doctor()).rows).toMatchObject({
    hermes: { instructions: 'unseen' },
    codex: { instructions: 'cut' },
    opencode: { instructions: 'ok' },
  });
});

describe('the server', () => {
  async function withEntry(change, files) {
    const machine = await installed('cursor', files, { starts: true });
    const config = machine.data('.cursor/mcp.json');
    change(config.mcpServers, machine);
    machine.write('.cursor/mcp.json', config);
    return { ...machine, ...(await machine.doctor()) };
  }

  test('fails when its node is gone', async () => {
    const { code, problems } = await withEntry(
      (servers) => (servers['signoff-notes'].command = '/gone/v18/bin/node'),
    );
    expect([code, problems]).toMatchObject([
      1,
      [{ check: 'starts', message: expect.stringContaining('/gone/v18/bin/node') }],
    ]);
  });

  test('is really started', async () => {
    const { rows, problems } = await withEntry((servers, { path, write }) => {
      cpSync('dist', path('copy'), { recursive: true });
      write('copy/lib/mcp.js', 'process.exit(7)');
      servers['signoff-notes'].args[0] = path('copy/signoff.js');
    });
    expect([rows.cursor.starts, problems[0].message]).toEqual(['fails', expect.stringContaining('code 7')]);
  });

  test('is not started when the command is another’s', async () => {
    const { path, rows } = await withEntry((servers, machine) => {
      machine.write('theirs', `#!/bin/sh\n: > '${machine.path('started')}'\n`);
      chmodSync(machine.path('theirs'), 0o755);
      servers.other = { command: machine.path('theirs') };
      servers['signoff-notes'].command = machine.path('theirs');
    });
    expect([rows.cursor.starts, existsSync(path('started'))]).toEqual(['fails', false]);
  });

  test.each([
    ['setInterval(() => {}, 1000)', 50, 'gave no answer'],
    ['console.log("hunter2"); process.stdin.resume()', 50_000, 'printed something other than MCP'],
  ])('that misbehaves is given up on: %s', async (script, limit, cause) => {
    expect(await starter.startServer({ env: {} }, [process.execPath, '-e', script], limit)).toContain(cause);
  });
});

test('finds the dangling, drifted and missing skills that CC Switch leaves', async () => {
  const files = {
    '.cc-switch/skills/pdf/SKILL.md': 'new',
    '.codex/skills/pdf/SKILL.md': 'old',
    '.cursor/skills/own/SKILL.md': 'x',
  };
  const { doctor, path, edit } = await installed('claude codex cursor opencode', files);
  symlinkSync(path('.cc-switch/skills/gone'), path('.claude/skills/gone'));
  symlinkSync(path('.cc-switch/skills/pdf'), path('.claude/skills/pdf'));
  edit('.config/opencode/skills/vault-signoff/SKILL.md', (text) => text.slice(0, 50));
  const { rows, problems, findings } = await doctor();

  expect(Object.values(rows).map(({ skills }) => skills)).toEqual(['dangling', 'drifted', 'drifted', 'ok']);
  expect(problems).toHaveLength(3);
  expect(findings.find(({ client }) => client === 'cursor')).toMatchObject({
    level: 'note',
    message: expect.stringContaining('pdf'),
  });
});

test.skipIf(process.platform === 'win32')('notices a command that is shadowed on PATH', async () => {
  const { doctor, path } = await installed('codex --no-hooks', {
    'a/signoff': 'other',
    'a/codex': '1',
    'b/codex': '2',
    'c/': '',
  });
  cpSync('dist', path('dist'), { recursive: true });
  for (const name of ['a/signoff', 'a/codex', 'b/codex', 'dist/signoff.js']) chmodSync(path(name), 0o755);
  symlinkSync(path('dist/signoff.js'), path('b/signoff'));
  symlinkSync(path('b/codex'), path('c/codex'));
  const findingsWith = async (...folders) =>
    (await doctor({ env: { PATH: folders.map(path).join(':') } })).findings;

  expect(await findingsWith('b', 'c', 'b')).toEqual([]);
  expect(await findingsWith('a', 'b')).toMatchObject([
    { client: 'codex', check: 'path', level: 'note' },
    {
      check: 'path',
      level: 'problem',
      message: expect.stringContaining(`${path('a/signoff')} shadows ${path('b/signoff')}`),
    },
  ]);
});

test('prints no key, header or environment value, not from a base URL or a broken file either', async () => {
  const url = 'https://me:hunter2@hunter2.example/hunter2?key=hunter2';
  const { signoff, edit, write, data, doctor } = await installed(
    'claude codex cursor gemini hermes opencode --hooks',
    {
      '.claude/settings.json': {
        env: {
          ANTHROPIC_BASE_URL: 'https://api.deepseek.com/hunter2',
          ANTHROPIC_MODEL: 'hunter2',
          ANTHROPIC_AUTH_TOKEN: 'hunter2',
        },
      },
      '.codex/config.toml': `openai_base_url = "${url}"\nmodel = "sk-hunter2"\n[mcp_servers.x]\nargs = ["hunter2"]\nhttp_headers = { A = "hunter2" }\n`,
      '.hermes/config.yaml': `model:\n  provider: "custom:${url}"\n  default: glm-5\n  api_key: hunter2\n`,
      '.config/opencode/opencode.json': { model: url, provider: { x: { options: { apiKey: 'hunter2' } } } },
    },
  );
  const cursor = data('.cursor/mcp.json');
  Object.assign(cursor.mcpServers['signoff-notes'], { command: 'KEY=hunter2', env: { A: 'hunter2' } });
  write('.cursor/mcp.json', cursor);
  const env = { GEMINI_API_KEY: 'hunter2', GEMINI_MODEL: 'hunter2', GOOGLE_GEMINI_BASE_URL: url };
  const expectSilence = async () => {
    for (const args of ['doctor', 'doctor --json', 'install --dry-run', 'uninstall --dry-run']) {
      const { stdout, stderr } = await signoff(args, { env });
      expect(stdout).toContain('codex');
      expect(stdout + stderr).not.toContain('hunter2');
    }
  };
  await expectSilence();
  expect((await doctor()).rows).toMatchObject({
    claude: { provider: 'deepseek', model: '$ANTHROPIC_MODEL' },
    hermes: { provider: 'custom', model: 'glm-5' },
  });

  for (const name of ['.claude.json', '.codex/config.toml', '.hermes/config.yaml'])
    edit(name, (text) => `${text}\nkey: hunter2: "`);
  await expectSilence();
  expect((await doctor()).rows).toMatchObject({
    claude: { registered: 'unreadable' },
    codex: { registered: 'unreadable' },
    hermes: { registered: 'unreadable' },
  });
});
