import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect } from '../support/mcp';
import { scheduled } from '../support/schedules';
import { signoffIn } from '../support/signoff';
import { TOKEN } from '../support/writes';

function wrapping(files) {
  const { vault } = scheduled(files);
  const signoff = signoffIn(vault.root);
  return {
    vault,
    signoff,
    exec: (script, options) =>
      signoff(['--agent', 'cron', 'run', 'exec', 'nightly', '--', process.execPath, '-e', script], options),
    lastRun: async () => (await signoff('schedule show nightly --json')).json.runs[0],
  };
}

/** A line of script that calls the command. */
const calling = (...words) =>
  `child_process.spawnSync(process.execPath, ${JSON.stringify([resolve('dist/signoff.js'), ...words])}, { cwd: '/' }).status`;

describe('run exec', () => {
  it('passes input, output and the exit code through, and keeps the end of the output without its secrets', async () => {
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
    await exec(`console.log('\\x1b[31m${TOKEN}\\x1b[0m refused')`);
    expect((await lastRun()).output).toBe('[redacted github-token] refused');
  });

  it('passes a signal on, and ends by it too', async () => {
    const { exec, lastRun } = wrapping();
    const waiting = "process.kill(process.ppid, 'SIGTERM'); setInterval(() => {}, 1000);";
    expect((await exec(`process.on('SIGTERM', () => process.exit(9)); ${waiting}`)).code).toBe(9);
    expect([(await exec(waiting)).code, (await lastRun()).reason]).toEqual([null, 'Failed: SIGTERM.']);
  });

  it('does not wait for what the command leaves running', async () => {
    const { exec } = wrapping();
    const { code, stdout } = await exec(
      "const child = child_process.spawn('sleep', ['600'], { stdio: 'inherit' }); child.unref(); console.log(child.pid)",
    );
    expect([code, stdout]).toEqual([0, expect.stringMatching(/^[1-9]\d*\n$/)]);
    process.kill(Number(stdout));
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
    const { vault, signoff, exec, lastRun } = wrapping();
    expect((await signoff('run exec nightly -- no-such-program --help')).code).toBe(127);
    expect((await lastRun()).state).toBe('failed');
    await signoff('pause');
    expect(await exec("console.log('ran')")).toMatchObject({ code: 3, stdout: '' });
    vault.remove('Signoff/paused');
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
