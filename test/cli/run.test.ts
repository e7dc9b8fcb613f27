import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { resumeAgents } from '../../src/core/writes/config/pause-operations';
import { connect } from '../support/mcp';
import { scheduled } from '../support/schedules';
import { builtSignoffIn, signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';
import { TOKEN } from '../support/writes';

function wrapping(files) {
  const { vault } = scheduled(files);
  const [signoff, built] = [signoffIn(vault.root), builtSignoffIn(vault.root)];
  const disk = makeVault();
  const prefix = `'${process.execPath}' '${resolve('dist/signoff.js')}' --vault '${vault.root}' run exec nightly --`;
  const env = { HOME: disk.root, PATH: process.env.PATH };
  return {
    vault,
    signoff,
    built,
    disk,
    /** With the pipes and files of a real shell, in `disk`. */
    inShell: (line) => promisify(execFile)('sh', ['-c', `${prefix} ${line}`], { cwd: disk.root, env }),
    exec: (script, options) =>
      built(['--agent', 'cron', 'run', 'exec', 'nightly', '--', process.execPath, '-e', script], options),
    lastRun: async () => (await signoff('schedule show nightly --json')).json.runs[0],
  };
}

/** A line of script that calls the command. */
const calling = (...words) =>
  `child_process.spawnSync(process.execPath, ${JSON.stringify([resolve('dist/signoff.js'), ...words])}, { cwd: '/' }).status`;

describe('run exec', () => {
  it('passes input, output and the exit code through', async () => {
    const { exec, lastRun } = wrapping();
    const script = `process.stdin.pipe(process.stdout); process.stdin.on('end', () => { console.error('${TOKEN} refused'); process.exitCode = 7; })`;
    const input = '长'.repeat(200_000);
    expect(await exec(script, { input })).toMatchObject({
      code: 7,
      stdout: input,
      stderr: `${TOKEN} refused\n`,
    });
    expect(await lastRun()).toMatchObject({
      state: 'failed',
      output: expect.stringMatching(/^Exit code 7\./),
    });
  });

  it.skipIf(process.platform === 'win32')(
    'lets the command open /dev/stderr when that is a pipe',
    async () => {
      const { stdout } = await wrapping().inShell(
        "sh -c 'set -e; echo a >/dev/stderr; echo DONE' 2>&1 | cat",
      );
      expect(stdout).toBe('a\nDONE\n');
    },
  );

  it.skipIf(process.platform === 'win32')(
    'does not wait for what the command leaves running, and lets that go on printing',
    async () => {
      const { inShell, disk } = wrapping();
      const waiting = 'for i in $(seq 600); do [ -e go ] && break; sleep 0.1; done';
      await inShell(`sh -c '(${waiting}; echo late) &' >log 2>&1`);
      disk.write('go', '');
      await vi.waitFor(() => expect(disk.read('log')).toBe('late\n'), { timeout: 30_000 });
    },
  );

  it.runIf(process.platform === 'linux').each([
    ['>>log 2>&1', '[redacted github-token]\nchat_id=[chat]'],
    ['>log 2>errors', '[redacted github-token]\nchat_id=[chat]'],
    ['2>>log | cat', 'chat_id=[chat]'],
    ['2>&1 | cat', ''],
  ])('keeps only what it added to a file, scrubbed, with %s', async (redirection, output) => {
    const { inShell, disk, lastRun } = wrapping();
    disk.write('log', 'yesterday\n');
    await inShell(`sh -c 'printf "\\033[31m${TOKEN}\\033[0m\\n"; echo chat_id=583920174 >&2' ${redirection}`);
    expect((await lastRun()).output).toBe(output);
  });

  it('names the breaches of this run, and keeps the exit code', async () => {
    const { signoff, exec } = wrapping({ 'Daily/2026-01-01.md': 'Mine\n' });
    await signoff('schedule add nightly --writes Daily');
    const { code, stderr } = await exec(
      "for (const path of ['Daily/2026-01-01.md', 'Stray.md', 'Daily/2026-01-02.md']) fs.writeFileSync(path, 'x')",
    );
    expect([code, stderr.match(/^signoff: \S+/gm)]).toEqual([
      0,
      ['signoff: Daily/2026-01-01.md:', 'signoff: Stray.md:'],
    ]);
    expect((await exec('')).stderr).toBe('');
  });

  it.skipIf(process.platform === 'win32')(
    'lets a Git backup come to rest, and takes no empty commit for a failure',
    async () => {
      const { vault, signoff, disk, lastRun } = wrapping();
      await signoff(['schedule', 'add', 'nightly', '--cron', '*/5 * * * *']);
      const env = { HOME: disk.root, PATH: process.env.PATH };
      const run = (line) =>
        promisify(execFile)('sh', ['-c', line], { cwd: vault.root, env }).catch((error) => error);
      const backUp = (rest) =>
        run(
          `'${process.execPath}' '${resolve('dist/signoff.js')}' run exec nightly -- sh -c 'git add . && git commit -qm auto${rest}'`,
        );
      await run('git init -q && git config user.name a && git config user.email a@example.org');
      const codes = [];
      for (let count = 0; count < 4; count++) codes.push((await backUp('')).code ?? 0);
      expect([codes, (await run('git rev-list --count HEAD')).stdout]).toEqual([[0, 0, 1, 1], '2\n']);
      await backUp('; false');
      expect((await lastRun()).state).toBe('failed');
    },
  );

  it.skipIf(process.platform === 'win32')('passes a signal on, and ends by it too', async () => {
    const { exec, lastRun } = wrapping();
    const waiting = "process.kill(process.ppid, 'SIGTERM'); setInterval(() => {}, 1000);";
    expect((await exec(`process.on('SIGTERM', () => process.exit(9)); ${waiting}`)).code).toBe(9);
    expect([(await exec(waiting)).code, (await lastRun()).reason]).toEqual([null, 'Failed: SIGTERM.']);
  });

  it("holds the command's own writes to the surface, and takes its word for a quiet run", async () => {
    const { signoff, exec, lastRun } = wrapping();
    await signoff('schedule add nightly --writes daily --expects daily');
    const write = (target) => calling('write', target, '--mode', 'append', '--text', 'x');
    expect((await exec(`console.log(${write('daily')}, ${write('Free/a')})`)).stdout).toBe('0 3\n');
    expect(await lastRun()).toMatchObject({
      state: 'ok',
      writes: [expect.stringMatching(/^Daily/)],
      unlogged: [],
    });
    expect(await exec('')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('did not change daily'),
    });
    await exec(calling('run', 'finish', 'nightly', '--status', 'quiet'));
    expect((await lastRun()).state).toBe('quiet');
  });

  it('runs the command though it cannot record that, but not while agents are paused', async () => {
    const { vault, signoff, built, exec, lastRun } = wrapping();
    expect((await built('run exec nightly -- no-such-program --help')).code).toBe(127);
    expect((await lastRun()).state).toBe('failed');
    await signoff('pause');
    expect(await exec("console.log('ran')")).toMatchObject({ code: 3, stdout: '' });
    await vault.person(resumeAgents);
    vault.write('routes.json', '{');
    expect(await exec("console.log('ran')")).toMatchObject({
      code: 0,
      stdout: 'ran\n',
      stderr: expect.stringContaining('not recorded'),
    });
  });
});

it('an agent reports a run over MCP', async () => {
  const { vault, signoff } = wrapping();
  await signoff('schedule add nightly --every 1d --expects daily');
  const { call } = await connect(vault.root);
  const run = (status) => call('run', { name: 'nightly', status });
  await run('start');
  expect((await run('ok')).state).toBe('unverified');
  await call('write', { target: 'daily', mode: 'append', text: 'x', run: (await run('start')).id });
  await run('ok');
  expect((await call('records', { kind: 'schedule' })).schedules).toMatchObject([
    { name: 'nightly', state: 'ok' },
  ]);
});
