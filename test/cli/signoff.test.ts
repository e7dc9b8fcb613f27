import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { HANDOFF, plannedJob } from '../support/records';
import { builtSignoffIn, signoffIn } from '../support/signoff';
import { makeVault, scratchFolder } from '../support/vault';

function setUp(files = {}) {
  const vault = makeVault({ '.obsidian/': '', ...files });
  return { vault, signoff: signoffIn(vault.root) };
}

describe('finding the vault', () => {
  it('goes by --vault, then SIGNOFF_VAULT, then the nearest vault above', async () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => setUp({ 'routes.json': { [name]: 'x' }, 'x/y/': '' }));
    const route = async (args, env) =>
      (await c.signoff(['route', '--json', ...args], { env, cwd: join(c.vault.root, 'x/y') })).json.routes[0]
        .route;
    const env = { SIGNOFF_VAULT: b.vault.root };
    expect([await route(['--vault', a.vault.root], env), await route([], env), await route([])]).toEqual([
      'a',
      'b',
      'c',
    ]);
  });

  it('does not take a code repository with an AGENTS.md for one', async () => {
    const { root } = makeVault({ 'AGENTS.md': 'Run the tests.' });
    expect(await signoffIn(root)('status')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--vault'),
    });
  });
});

describe('errors', () => {
  it.each([
    ['nonsense', 2, 'invalid-input', "unknown command 'nonsense'"],
    ['job create', 2, 'invalid-input', '--file'],
    ['job create --file gone.json', 2, 'invalid-input', 'gone.json'],
    ['job show j9', 2, 'not-found', 'j9'],
    ['job list --status nice', 2, 'invalid-input', 'waiting_approval'],
    ['log --since yesterday', 2, 'invalid-input', '2026-12-24'],
    ['log --limit many', 2, 'invalid-input', 'limit'],
    ['health --rule tidy', 2, 'invalid-input', 'orphan'],
    ['status --agent Person', 2, 'invalid-input', 'other than "person"'],
    ['status --vault nowhere', 2, 'not-found', 'nowhere'],
    ['approve j1 --yes', 2, 'invalid-input', '--yes'],
    ['job claim j1', 3, 'refused', "person's approval"],
  ])('"%s" exits with %d, and with JSON on standard output', async (args, code, name, cause) => {
    const { vault, signoff } = setUp();
    await plannedJob(vault);
    const json = { error: { code: name, message: expect.stringContaining(cause) } };
    expect(await signoff(`${args} --json`)).toMatchObject({ code, json });
  });
});

describe('an agent', () => {
  it('takes a job from contract to done', async () => {
    const { signoff } = setUp();
    const as = (agent, args, input) => signoff(`${args} --json`, { input, env: { SIGNOFF_AGENT: agent } });
    const contract = { jobId: 'j1', intent: '检查链接', allowedActions: ['read_files'], domains: ['site'] };
    const steps = [
      await as('hermes', 'job create --file -', contract),
      await as('claude', 'job plan j1 --file -', { plan: ['Read'] }),
      await as('codex', 'job claim'),
      await as('codex', 'job fail j1 --error Offline --next Wait'),
      await as('hermes', 'job retry j1'),
      await as('codex', 'job claim j1'),
      await as('codex', 'job report j1 --file -', { summary: 'Fine', checks: ['Read it'] }),
      await as('claude', 'job review j1 --comment Agreed'),
    ];
    expect(steps.map(({ json }) => json.status).join(' ')).toBe(
      'draft queued running failed queued running review done',
    );
    expect(steps.at(-1).json).toMatchObject({ ...contract, path: 'Signoff/jobs/检查链接 (job j1).md' });
    expect(await as('codex', 'job claim')).toMatchObject({ code: 1, json: { jobId: null } });
    expect((await signoff('job show j1')).stdout).toMatch(
      /Intent: 检查链接[^]*claude +accept +→ done +Agreed/,
    );
  });

  it('is told when its handoff is incomplete', async () => {
    const { signoff } = setUp();
    expect(await signoff('handoff submit --file - --json', { input: HANDOFF })).toMatchObject({
      code: 0,
      json: { status: 'submitted' },
    });
    expect(await signoff('handoff submit --file -', { input: { tool: 'a' } })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('"summary" is missing.'),
    });
  });

  it('is "unknown" without a name, and keeps one device id', async () => {
    const { signoff } = setUp();
    await signoff('log add One --path a.md --path b.md');
    await signoff('log add Two');
    const [two, one] = (await signoff('log --json')).json.entries;
    expect(one).toMatchObject({
      agent: 'unknown',
      action: 'note',
      summary: 'One',
      paths: ['a.md', 'b.md'],
      device: two.device,
    });
  });

  it('cannot send escape codes to the terminal', async () => {
    const { vault, signoff } = setUp();
    await plannedJob(vault, { intent: 'a\u001b[2Jb', plan: ['c\nRisk: none'] });
    const { stdout } = await signoff('job show j1');
    expect([stdout.includes('\u001b'), stdout.match(/^Risk:/gm).length]).toEqual([false, 1]);
  });
});

describe('a decision', () => {
  const statusAfter = async (args, options) => {
    const { vault, signoff } = setUp();
    await plannedJob(vault);
    const result = await signoff(args, options);
    return { ...result, status: (await signoff('job show j1 --json')).json.status };
  };

  it.each([
    ['without a terminal', 'approve j1', { input: 'y\n' }],
    ['with --agent', 'approve j1 --agent codex', { input: 'y\n', terminal: true }],
    ['with SIGNOFF_AGENT', 'reject j1', { input: 'y\n', terminal: true, env: { SIGNOFF_AGENT: 'codex' } }],
  ])('is refused %s', async (_, args, options) => {
    expect(await statusAfter(args, options)).toMatchObject({ code: 3, status: 'waiting_approval' });
  });

  it.each([
    ['y\n', 0, 'queued'],
    ['\n', 1, 'waiting_approval'],
    ['', 1, 'waiting_approval'],
  ])('at a terminal shows what will happen, and heeds the answer %j', async (input, code, status) => {
    const stderr = expect.stringMatching(
      /High risk: it includes deploy[^]*1\. Upload[^]*makes it queued.*\[y\/N\]/,
    );
    expect(await statusAfter('approve j1', { input, terminal: true })).toMatchObject({
      code,
      status,
      stderr,
    });
  });
});

describe('init', () => {
  it('makes the vault, but not on a dry run', async () => {
    const folder = scratchFolder();
    const signoff = signoffIn(folder);
    expect((await signoff('init --vault new --preset wiki --dry-run')).stdout).toContain('log.md');
    expect(existsSync(join(folder, 'new'))).toBe(false);
    await signoff('init --vault new --preset wiki');
    expect(await signoff('health --fail-on info', { cwd: join(folder, 'new/wiki') })).toMatchObject({
      code: 0,
    });
  });

  it.each([
    ['takes the default without a terminal', 'init', { input: '2\n' }, 'free'],
    ['takes --ask-first', 'init --ask-first', {}, 'propose'],
    ['asks its one question at a terminal', 'init', { input: '2\n', terminal: true }, 'propose'],
  ])('%s', async (_, args, options, write) => {
    const { signoff } = setUp({ 'Notes/a.md': '' });
    expect((await signoff(args, options)).stdout).toContain('is told the rules, but can go around them');
    expect((await signoff('route notes:a.md --json')).json).toMatchObject({
      path: 'Notes/a.md',
      route: 'notes',
      write,
    });
  });
});

describe('commands that only read', () => {
  it('change no file and no file time', async () => {
    const { vault, signoff } = setUp({ 'a.md': '[[gone]]', 'Signoff/handoffs/h.json': HANDOFF });
    await plannedJob(vault);
    const state = () => [
      vault.snapshot(),
      ['', ...vault.paths()].map((path) => statSync(join(vault.root, path)).mtimeMs),
    ];
    const before = state();
    const commands = [
      'status',
      'route',
      'health',
      'links',
      'links a',
      'log',
      'job list',
      'job show j1',
      'handoff list',
      'init --dry-run',
    ];
    const codes = await Promise.all(commands.map(async (args) => (await signoff(args)).code));
    expect([new Set(codes), state()]).toEqual([new Set([0]), before]);
    expect((await signoff('health --fail-on info')).code).toBe(1);
  });
});

describe('racing processes', () => {
  const race = (count, run) => Promise.all(Array.from({ length: count }, (_, at) => run(at)));

  it('claim a job exactly once', async () => {
    const { vault } = setUp();
    const signoff = builtSignoffIn(vault.root);
    await plannedJob(vault, { allowedActions: ['read_files'] });
    const results = await race(8, (at) => signoff(`job claim j1 --agent a${at}`));
    expect(results.map(({ code }) => code).sort()).toEqual([0, 4, 4, 4, 4, 4, 4, 4]);
  });

  it('all land in one log file', async () => {
    const { vault } = setUp();
    const signoff = builtSignoffIn(vault.root);
    await race(8, (at) => signoff(`log add entry${at} --agent codex`));
    expect([(await signoff('log --json')).json.entries.length, vault.paths().length]).toEqual([8, 1]);
  });
});

it('the help groups the commands, with the everyday ones first', async () => {
  const { stdout } = await signoffIn(scratchFolder())('--help');
  expect(stdout).toMatch(/^See what changed.*:\n {2}status [^]*\n {2}undo [^]*^Decide:[^]*^For programs:/m);
  expect(stdout).not.toContain('Commands:');
});
