import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hermesHome, NIGHTLY, withHermes } from '../support/hermes';
import { signoffIn } from '../support/signoff';
import { makeVault } from '../support/vault';
import { writable } from '../support/writes';

const REGISTRY = '.hermes/cron/jobs.json';
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

/** The job is paused, so that today's date does not matter. */
function setUp() {
  const { vault } = writable();
  const disk = makeVault();
  const hermes = hermesHome(disk);
  hermes.set(NIGHTLY.id, { state: 'paused' });
  return {
    vault,
    disk,
    hermes,
    signoff: signoffIn(vault.root),
    env: { HOME: disk.root, USERPROFILE: disk.root },
  };
}

describe('signoff schedule import', () => {
  it('finds Hermes in the home folder, by its variable, or where it is told', async () => {
    const { disk, hermes, signoff, env } = setUp();
    hermes.run(NIGHTLY.id, '12-25 12:00');
    expect(await signoff('schedule import hermes', { env })).toMatchObject({
      code: 0,
      stdout: '1 job. 1 added, 1 new run.\n  nightly  hermes  Every day at 22:15  paused\n',
    });
    const home = `${disk.root}/.hermes`;
    expect((await signoff('schedule import hermes', { env: { HERMES_HOME: home } })).stdout).toContain(
      'Nothing new.',
    );
    expect(
      (await signoff(['schedule', 'import', 'hermes', '--home', `${home}/`, '--json'])).json,
    ).toMatchObject({
      schedules: [{ name: 'nightly', owner: 'hermes', state: 'paused' }],
      changed: [],
      problems: [],
    });
  });

  it('reads Codex’s automations', async () => {
    const { disk, signoff, env } = setUp();
    disk.write(
      '.codex/automations/a/automation.toml',
      'name = "周报"\nrrule = "FREQ=HOURLY"\nstatus = "PAUSED"',
    );
    expect((await signoff('schedule import codex --json', { env })).json.schedules).toMatchObject([
      { name: '周报', owner: 'codex', when: 'Every hour', state: 'paused' },
    ]);
  });

  it.each([
    ['schedule import hermes', 'Problem with hermes: ~/.hermes/cron/jobs.json: Line 1'],
    ['schedule import codex', 'There is no folder'],
    ['schedule import cron', 'hermes, codex'],
    ['schedule import hermes --watch --every soon', '--every'],
  ])('%s exits with 2 and names the cause', async (command, cause) => {
    const { disk, signoff, env } = setUp();
    disk.write(REGISTRY, '{"jobs": [');
    const { code, stdout, stderr } = await signoff(command, { env });
    expect([code, stdout + stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  it.skipIf(process.platform === 'win32')(
    'watches through errors, says each once, and ends on a signal',
    async () => {
      const { vault, disk, hermes, env } = setUp();
      const words = 'schedule import hermes --watch --every 0.1s'.split(' ');
      const child = spawn(process.execPath, [resolve('dist/signoff.js'), ...words], { cwd: vault.root, env });
      onTestFinished(() => void child.kill('SIGKILL'));
      let said = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
      await eventually(() => expect(said).toContain('1 added'));
      disk.remove(REGISTRY);
      await eventually(() => expect(said).toContain('missing'));
      hermes.set('second', { name: 'second', state: 'paused' });
      await eventually(() => expect(vault.paths()).toContain('Signoff/schedules/second.md'));
      child.kill('SIGTERM');
      expect([await once(child, 'close'), said.match(/missing/g).length]).toEqual([[0, null], 1]);
    },
  );
});

it('signoff status does not count a run that was not checked as ok', async () => {
  const signoff = signoffIn(makeVault().root);
  await signoff('init');
  await signoff(['schedule', 'add', 'backup', '--cron', '0 3 * * *', '--owner', 'cron']);
  await signoff('run start backup --agent cron');
  await signoff('run finish backup --agent cron');
  expect((await signoff('status')).stdout).toMatch(/Schedules +1 unchecked\n/);
});

it('signoff status says since when imported data is old', async () => {
  const { vault, importHermes } = withHermes({ created_at: '2020-03-04T10:00:00+08:00' });
  await importHermes(Date.parse('2020-03-04T12:00+08:00'));
  const signoff = signoffIn(vault.root);
  expect((await signoff('status')).stdout).toMatch(
    /Schedules +1 new \(old data for 1: not imported since 2020-03-04/,
  );
  expect((await signoff('status --json')).json.oldSchedules).toMatchObject({ count: 1 });
});
