import Ajv from 'ajv';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { listLog } from '../../../src/core/app/list-log';
import { connect } from '../../support/mcp';
import { builtSignoffIn } from '../../support/signoff';
import { scratchFolder } from '../../support/vault';
import { MAP, writable } from '../../support/writes';

const RELAYING = { 'routes.json': { ...MAP, policy: { relay: { hermes: ['job'] } } } };
const INITIALIZE = {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'codex-mcp-client', version: '1' },
};

async function toolsFor(agent) {
  const { client } = await connect(writable(RELAYING).vault.root, { agent });
  return (await client.listTools()).tools;
}

/** The server's own pipes, for what the official client would never send. */
function rawServer(root, { before = [], args = ['mcp', '--vault', root], env } = {}) {
  const child = spawn(process.execPath, [...before, resolve('dist/signoff.js'), ...args], {
    env: { HOME: scratchFolder(), ...env },
  });
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ask = async (id, method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    return JSON.parse((await lines.next()).value);
  };
  return { child, ask };
}

describe('the tools', () => {
  it('are at most 14, in 10 KB', async () => {
    const tools = await toolsFor('hermes');
    expect(tools.length).toBeLessThanOrEqual(14);
    expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThanOrEqual(10_000);
  });

  it('have flat schemas, with one type for each field and items for each list, and no output schema', async () => {
    for (const { inputSchema, outputSchema } of await toolsFor('hermes')) {
      const { type, properties, required = [], ...rest } = inputSchema;
      expect([type, rest, outputSchema]).toEqual(['object', {}, undefined]);
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(required));
      for (const field of Object.values(properties)) {
        expect(['string', 'number', 'boolean', 'array']).toContain(field.type);
        expect(['type', 'description', 'enum', 'items']).toEqual(expect.arrayContaining(Object.keys(field)));
        expect(field.items).toEqual(field.type === 'array' ? { type: 'string' } : undefined);
      }
      new Ajv({ strict: true }).compile(inputSchema);
    }
  });

  it('say which only read, and those change nothing', async () => {
    const { vault } = writable({ 'Free/a.md': 'a' });
    const { client, call } = await connect(vault.root, { built: true });
    const readers = (await client.listTools()).tools
      .filter(({ annotations }) => annotations.readOnlyHint)
      .map(({ name }) => name);
    expect(readers).toEqual(['context', 'status', 'search', 'read', 'list', 'health', 'records']);
    const before = vault.snapshot();
    for (const tool of readers) await call(tool, { query: 'a', name: 'Free/missing', kind: 'job' });
    expect(vault.snapshot()).toEqual(before);
  });

  it('say which may overwrite, and that none reaches beyond the vault', async () => {
    const tools = await toolsFor('hermes');
    const overwriting = tools.filter(
      ({ annotations }) => !annotations.readOnlyHint && annotations.destructiveHint !== false,
    );
    expect(overwriting.map(({ name }) => name)).toEqual(['write', 'memory', 'relay']);
    expect(tools.filter(({ annotations }) => annotations.openWorldHint !== false)).toEqual([]);
  });

  it('let nobody decide, but for an agent that the policy names as a relay', async () => {
    const deciding = (tools) =>
      tools
        .filter((tool) => /"(?:approve|reject|defer|resume|override|agent)"/.test(JSON.stringify(tool)))
        .map(({ name }) => name);
    expect([deciding(await toolsFor('codex')), deciding(await toolsFor('hermes'))]).toEqual([[], ['relay']]);
    const { call } = await connect(writable(RELAYING).vault.root);
    expect((await call('relay', { id: 'j1', decision: 'approve', hash: '0'.repeat(12) })).error.code).toBe(
      'refused',
    );
  });
});

describe('the caller', () => {
  it.each([
    [{ agent: 'Hermes/work', name: 'mcp' }, 'hermes/work'],
    [{ agent: '', name: 'claude-code' }, 'claude-code'],
    [{ agent: '', name: 'claude-code', versionNegotiation: { mode: { pin: '2026-07-28' } } }, 'claude-code'],
    [{ agent: '', name: 'Cline (VS Code)' }, 'cline-vs-code'],
    [{ agent: '', name: 'Person' }, 'unknown'],
  ])('with %j is %s, whatever an argument says', async (options, agent) => {
    const { call } = await connect(writable().vault.root, options);
    expect(await call('log', { text: 'Hello', agent: 'person' })).toMatchObject({
      agent,
      blocks: [expect.stringMatching(/no effect: agent$/)],
    });
  });
});

describe('the server', () => {
  it('answers what it does not know, even before initialize, and echoes any id', async () => {
    const { ask } = rawServer(writable().vault.root);
    expect(await ask('probe', 'server/discover', {})).toMatchObject({ id: 'probe' });
    expect(await ask(0, 'initialize', INITIALIZE)).toMatchObject({
      id: 0,
      result: { protocolVersion: '2025-06-18' },
    });
    expect(await ask('x', 'resources/list')).toMatchObject({ id: 'x', error: { code: -32601 } });
    expect(await ask(2, 'tools/call', { name: 'approve' })).toMatchObject({ error: { code: -32602 } });
    expect(await ask(4, 'tools/list', { cursor: 'x' })).toMatchObject({ error: { code: -32602 } });
    expect(await ask(3, 'ping')).toMatchObject({ result: {} });
  });

  it('drops a write that is cancelled while it waits its turn', async () => {
    const { vault } = writable();
    const { child, ask } = rawServer(vault.root);
    await ask(0, 'initialize', INITIALIZE);
    const write = (text) => ({ name: 'write', arguments: { target: 'Free/a.md', mode: 'append', text } });
    const messages = [
      { id: 1, method: 'tools/call', params: write('kept') },
      { id: 2, method: 'tools/call', params: write('cancelled') },
      { method: 'notifications/cancelled', params: { requestId: 2 } },
    ];
    child.stdin.write(messages.map((each) => `${JSON.stringify({ jsonrpc: '2.0', ...each })}\n`).join(''));
    const answers = [await ask(3, 'tools/call', write('last')), await ask(4, 'tools/call', write('last'))];
    expect(answers.map(({ id }) => id)).toEqual([1, 3]);
    expect(vault.read('Free/a.md')).toMatch(/^kept\s+last/);
  });

  it.each([
    ['nightly.1', 'nightly.1'],
    ['${SIGNOFF_RUN}', undefined],
  ])('takes SIGNOFF_RUN=%s for the run %s', async (SIGNOFF_RUN, run) => {
    const { vault } = writable();
    const { ask } = rawServer(vault.root, { env: { SIGNOFF_RUN } });
    await ask(0, 'initialize', INITIALIZE);
    await ask(1, 'tools/call', {
      name: 'write',
      arguments: { target: 'Free/a.md', mode: 'create', text: 'a' },
    });
    expect((await vault.person(listLog)).entries.map((entry) => entry.run)).toEqual([run]);
  });

  it('exits when its client is gone, though it was watching the vault and waiting for a job', async () => {
    const { child, ask } = rawServer(writable().vault.root);
    await ask(0, 'initialize', INITIALIZE);
    await ask(1, 'tools/call', { name: 'search', arguments: { query: 'a' } });
    await ask(2, 'tools/call', { name: 'job', arguments: { action: 'create', id: 'j1', intent: 'Wait' } });
    const params = { name: 'records', arguments: { kind: 'job', id: 'j1', wait: 50 } };
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 3, method: 'tools/call', params })}\n`);
    await ask(4, 'ping');
    child.stdin.end();
    expect(await once(child, 'exit')).toEqual([0, null]);
  }, 40_000);

  it('still answers after hours of silence', async () => {
    const { ask } = rawServer(writable({ 'Free/a.md': 'needle' }).vault.root, {
      before: ['--require', resolve('test/support/fast-timers.cjs')],
    });
    const search = (id) => ask(id, 'tools/call', { name: 'search', arguments: { query: 'needle' } });
    await ask(0, 'initialize', INITIALIZE);
    await search(1);
    await new Promise((done) => setTimeout(done, 500));
    expect((await search(2)).result.content[0].text).toContain('Free/a.md');
  });

  it('starts with the options before its name too', async () => {
    const { root } = writable().vault;
    const { ask } = rawServer(root, { args: ['--vault', root, 'mcp'] });
    expect((await ask(0, 'initialize', INITIALIZE)).result.serverInfo.name).toBe('vault-signoff');
  });

  it('says why it cannot start, and nothing on standard output', async () => {
    const signoff = builtSignoffIn(scratchFolder());
    expect(await signoff('mcp --vault gone')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('is not a folder'),
    });
    expect(await signoff('mcp --valt x')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('--valt'),
    });
  });
});
