import { describe, expect, it } from 'vitest';
import { textHash } from '../../src/core/base/hash';
import { DAILY_MAP } from '../support/schedules';
import { builtSignoffIn, signoffIn } from '../support/signoff';
import { writable } from '../support/writes';

const DAY = 'Daily/2026-12-24.md';

function vaultWithCommand() {
  const { vault } = writable({ 'routes.json': DAILY_MAP, 'Daily/2026-12-24.md': '# Thursday\n- Met Lan\n' });
  return { vault, signoff: signoffIn(vault.root) };
}

describe('signoff audit', () => {
  it('catches a script that rewrites a daily note, strays outside its surface and exits 0, on both counts', async () => {
    const { vault, signoff } = vaultWithCommand();
    await signoff(['schedule', 'add', 'nightly', '--cron', '15 22 * * *', '--writes', 'daily']);
    const script = `const { writeFileSync } = require('fs');
      writeFileSync('Daily/2026-12-24.md', '# Thursday\\n- Nothing happened\\n');
      writeFileSync('Plan.md', 'Mine now');`;
    const words = ['run', 'exec', 'nightly', '--', process.execPath, '-e', script];
    expect((await builtSignoffIn(vault.root)(words)).code).toBe(0);

    const { code, json } = await signoff('audit --json');
    expect(code).toBe(1);
    expect(json.findings).toMatchObject([
      { rule: 'protected-change', severity: 'warning', path: 'Daily/2026-12-24.md' },
      { rule: 'unlogged-write', severity: 'info', path: 'Daily/2026-12-24.md' },
      { rule: 'unlogged-write', severity: 'warning', path: 'Plan.md' },
    ]);
    expect(json.findings[2].message).toContain('Created during a run of nightly');
    expect((await signoff('health --json')).json.findings).toEqual(expect.arrayContaining(json.findings));
  });

  it('takes the first snapshot, and accepts a change only from the person', async () => {
    const { vault, signoff } = vaultWithCommand();
    expect(await signoff('audit')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('first snapshot'),
    });
    vault.write('Daily/2026-12-24.md', 'Rewritten');
    expect((await signoff('audit accept', { input: 'y\n' })).code).toBe(3);
    expect((await signoff('audit accept Other', { input: 'y\n', terminal: true })).stderr).toContain(
      'no change to Other',
    );
    expect((await signoff('audit accept', { input: '\n', terminal: true })).code).toBe(1);
    expect((await signoff('audit')).code).toBe(1);
    expect((await signoff('audit accept Daily/2026-12-24', { input: 'y\n', terminal: true })).code).toBe(0);
    expect((await signoff('audit')).code).toBe(0);
  });

  it('gives every field of its JSON, and status names the same set', async () => {
    const { vault, signoff } = vaultWithCommand();
    vault.write('Free/Old.md', 'Old');
    const nothing = { findings: [], waiting: [], changes: [], unreadable: [] };
    expect((await signoff('audit --json')).json).toEqual({ baseline: { first: true, files: 2 }, ...nothing });
    vault.write(DAY, 'Rewritten');
    vault.remove('Free/Old.md');

    const { code, json } = await signoff('audit --json');
    const finding = { rule: 'protected-change', path: DAY, message: expect.stringContaining('only') };
    const item = {
      id: expect.stringMatching(/^\w{8}$/),
      warnings: [expect.stringContaining('2026-12-24.md'), 'Deleted Old.md'],
    };
    expect([code, json]).toMatchObject([
      1,
      {
        ...nothing,
        baseline: { first: false, files: 2 },
        findings: [{ ...finding, severity: 'warning', subject: textHash('Rewritten') }],
        changes: [item],
      },
    ]);
    expect((await signoff('status --json')).json).toMatchObject({
      breaches: [finding],
      changes: [{ ...json.changes[0], by: null }],
    });
    expect((await signoff('audit accept --json', { input: 'y\n', terminal: true })).json).toEqual({
      accepted: [DAY],
    });

    // The deletion broke no rule, so it fails no script, but neither command calls the vault clear.
    expect(await signoff('audit')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Deleted Old\.md[^]*need the person/),
    });
    expect((await signoff('status')).stdout).toContain('Deleted Old.md');
  });

  it('holds a write during a pause against it, also when nothing looked before the resume', async () => {
    const { vault, signoff } = vaultWithCommand();
    await signoff('audit');
    await signoff('pause');
    vault.write('Free/During.md', 'x', Date.now());
    await signoff('resume', { input: 'y\n', terminal: true });
    expect((await signoff('audit --json')).json.findings).toMatchObject([
      { path: 'Free/During.md', message: expect.stringContaining('paused') },
    ]);
  });

  it('writes nothing in a vault without a route map', async () => {
    const { vault, signoff } = vaultWithCommand();
    vault.remove('routes.json');
    expect(await signoff('audit')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('signoff init'),
    });
    expect(vault.paths()).toEqual(['Daily/2026-12-24.md']);
  });
});
