import { renameSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runAudit } from '../../src/core/app/changes/run-audit';
import { perform } from '../../src/core/app/perform';
import { showStatus } from '../../src/core/app/views/status';
import { MAX_READ_BYTES } from '../../src/core/base/limits';
import { showGate } from '../../src/core/review/gate/gate';
import { fileFailure } from '../../src/core/vault/ports';
import { connect } from '../support/mcp';
import { signoffIn } from '../support/signoff';
import { MAP, writable } from '../support/writes';

const FACTS = '| Key | Value | Source |\n| - | - | - |\n| port | 80 | [[Free/Proxy]] |\n';

function commanded() {
  const map = { ...MAP, routes: { ...MAP.routes, canonical: 'Facts.md' } };
  const { vault } = writable({
    'routes.json': map,
    'Facts.md': FACTS,
    'Free/Proxy.md': '80',
    'Append/a.md': 'a',
  });
  const command = signoffIn(vault.root);
  const signoff = async (args) => {
    const { code, stdout, stderr } = await command(args, { env: { SIGNOFF_AGENT: 'codex' } });
    return `${code} ${stdout}${stderr}`;
  };
  // Permissions do not stop root, so size is the one way to make a real file unreadable in every test run.
  const spoil = (path) => truncateSync(join(vault.root, path), MAX_READ_BYTES + 1);
  /** Performs as an agent with some of the files port replaced. */
  const performWith = (replace, operation) => {
    const session = vault.session('codex');
    return perform({ ...session, files: { ...session.files, ...replace(session.files) } }, operation, {});
  };
  return { vault, signoff, spoil, performWith };
}

it('answers every tool with the cause once the vault is gone', async () => {
  const { vault } = writable();
  const { client, call } = await connect(vault.root);
  expect((await call('status')).isError).toBe(false);
  renameSync(vault.root, `${vault.root} renamed`);
  const write = { target: 'Free/a', mode: 'create', text: 'a' };
  const inputs = {
    status: {},
    context: {},
    health: {},
    list: {},
    search: { query: 'a' },
    records: { kind: 'gate' },
    write,
  };
  for (const [tool, input] of Object.entries(inputs))
    expect((await call(tool, input)).error.message).toContain('is gone');
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('status');
});

it.each(['gate', 'audit', 'schedule list'])('refuses %s while the map is broken', async (args) => {
  const { vault, signoff } = commanded();
  vault.write('routes.json', '{ "routes": ');
  expect(await signoff(args)).toMatch(/^3 .*routes\.json/);
});

describe('the gate', () => {
  it('holds for a handoff that cannot be read, which status and context name too', async () => {
    const { vault, signoff } = commanded();
    expect(await signoff('gate')).toMatch(/^0 OK/);
    vault.write('Signoff/handoffs/h.md', '---\nsignoff: handoff\nsignoff_id: h\n---\n');
    expect(await signoff('gate')).toMatch(/^1 WARN_HIGH[^]*h\.md could not be read/);
    expect(await signoff('status')).toMatch(/^0 No decision is waiting[^]*h\.md/);
    expect(await signoff('context')).toContain('Records that could not be read');
  });

  it('holds for a canonical note that cannot be read, which status names too', async () => {
    const { signoff, spoil } = commanded();
    spoil('Facts.md');
    expect(await signoff('gate')).toMatch(/^1 WARN_HIGH/);
    expect(await signoff('status')).toMatch(/^0 No decision is waiting[^]*Facts\.md is larger/);
  });

  it('warns of a source that cannot be read', async () => {
    const failing = (files) => ({
      read: (path) =>
        path === 'Free/Proxy.md' ? Promise.reject(fileFailure(path, 'EIO')) : files.read(path),
    });
    const { domains } = await commanded().performWith(failing, showGate);
    expect(domains).toMatchObject([{ status: 'WARN', reasons: [{ kind: 'source-unreadable' }] }]);
  });
});

describe('the audit', () => {
  it('does not say "No breach" of a protected note that has grown too large to compare', async () => {
    const { signoff, spoil } = commanded();
    expect(await signoff('audit')).toMatch(/^0 [^]*No breach/);
    spoil('Append/a.md');
    expect(await signoff('audit')).toMatch(/^1 warning +protected-change +Append\/a\.md/);
  });

  it('names a changed note that it could not read, and judges it once it can', async () => {
    const { vault, signoff, performWith } = commanded();
    await signoff('audit');
    vault.write('Append/a.md', 'rewritten');
    const failing = (files) => ({
      readBytes: (path) =>
        path === 'Append/a.md' ? Promise.reject(fileFailure(path, 'EIO')) : files.readBytes(path),
    });
    expect(await performWith(failing, runAudit)).toMatchObject({
      findings: [],
      unreadable: [{ path: 'Append/a.md' }],
    });
    expect(await signoff('audit')).toMatch(/^1 warning +protected-change +Append\/a\.md/);
  });
});

it('raises an alarm for a log note with runs that cannot be read', async () => {
  const { vault, signoff, spoil } = commanded();
  await signoff('run finish nightly --status failed');
  spoil(vault.paths('Signoff/logs').at(-1));
  expect(await signoff('schedule show nightly')).toMatch(/is unverified.*larger than 16 MB/);
  expect(await signoff('status')).toMatch(/^0 No decision is waiting[^]*nightly.*larger than 16 MB/);
  expect(await signoff('audit')).toMatch(/^1 Not checked/);
});

it('names a folder that could not be opened', async () => {
  const { performWith } = commanded();
  const locking = (path) => (files) => ({
    list: async (folder) => ({
      ...(await files.list(folder)),
      ...(path.startsWith(folder) && { locked: [path] }),
    }),
    scan: async () => ({ ...(await files.scan()), locked: [path] }),
  });
  for (const operation of [showStatus, runAudit])
    expect((await performWith(locking('Append/Sub'), operation)).unreadable).toMatchObject([
      { path: 'Append/Sub' },
    ]);
  await expect(performWith(locking('Signoff/handoffs/Sub'), showGate)).rejects.toThrow('could not be opened');
});
