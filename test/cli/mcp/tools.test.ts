import { describe, expect, it } from 'vitest';
import { connect } from '../../support/mcp';
import { decideOn, HANDOFF } from '../../support/records';
import { signoffIn } from '../../support/signoff';
import { TOKEN, writable } from '../../support/writes';

async function serving(files) {
  const { vault } = writable(files);
  return { vault, ...(await connect(vault.root)) };
}

describe('over MCP, an agent', () => {
  it('finds a note, reads it, replaces it by its hash, and undoes that', async () => {
    const { vault, call } = await serving({ 'Free/06｜学习资产.md': '# 合约\n中文合約轉換體驗課問題\n' });
    const path = 'Free/06｜学习资产.md';
    expect((await call('search', { query: '中文合約' })).results).toMatchObject([{ path, line: 2 }]);
    expect((await call('list', { target: 'free' })).files).toEqual([path]);
    const { hash, blocks } = await call('read', { name: '06' });
    expect(blocks).toEqual([vault.read(path)]);
    const written = await call('write', { target: path, mode: 'replace', text: '设备清单', base: hash });
    expect([written.outcome, (await call('search', { query: '设备' })).total]).toEqual(['written', 1]);
    expect(
      (await call('write', { target: path, mode: 'replace', text: 'x', base: hash })).error,
    ).toMatchObject({ code: 'conflict', message: expect.stringContaining('Read it again') });
    await call('write', { target: written.id, mode: 'undo' });
    expect(vault.read(path)).toBe(blocks[0]);
  });

  it('moves a folder, finds its note in the new place, and undoes that', async () => {
    const { vault, call } = await serving({ 'Free/a/Plan.md': 'roadmap\n' });
    expect((await call('search', { query: 'roadmap' })).total).toBe(1);
    await call('write', { target: 'Free/Index.md', mode: 'create', text: '[[a/Plan]]' });
    const moved = await call('write', { target: 'free:a', mode: 'move', to: 'free:b' });
    expect(moved).toMatchObject({ outcome: 'written', path: 'Free/b', relinked: ['Free/Index.md'] });
    expect((await call('search', { query: 'roadmap' })).results).toMatchObject([{ path: 'Free/b/Plan.md' }]);
    await call('write', { target: moved.id, mode: 'undo' });
    expect([vault.read('Free/Index.md'), vault.read('Free/a/Plan.md')]).toEqual(['[[a/Plan]]', 'roadmap\n']);
  });

  it('cannot replace a note of which it has read only a part', async () => {
    const { vault, call } = await serving({
      'Free/a.md': '## A\none\n## B\ntwo\n',
      'Free/long.md': 'line\n'.repeat(4000),
    });
    const replace = (target, base, more) =>
      call('write', { target, mode: 'replace', text: 'new', base, ...more });
    for (const part of [
      { name: 'Free/a', heading: 'A' },
      { name: '[[a#B]]' },
      { name: 'Free/a', from: 3 },
      { name: 'Free/long' },
    ]) {
      const { path, hash } = await call('read', part);
      expect((await replace(path, hash)).error.message).toContain('only a part');
    }
    const { hash } = await call('read', { name: 'Free/a' });
    expect((await replace('Free/a', hash, { from: 1, to: 2 })).error.message).toContain('no argument from');
    expect((await replace('Free/a', hash, { to: '2' })).error.message).toContain('belongs to the mode move');
    await replace('Free/a', hash, { wait_for_previous: true });
    await replace('Free/long', (await call('read', { name: 'Free/long', offset: 16_000 })).hash);
    expect([vault.read('Free/a.md'), vault.read('Free/long.md')]).toEqual(['new', 'new']);
  });

  it('makes no stub of a name that stands for another note', async () => {
    const { vault, call } = await serving({ 'Free/06｜学习资产.md': '', 'Free/Plan.md': '' });
    const append = (target) => call('write', { target, mode: 'append', text: 'x' });
    expect((await append('free:06')).path).toBe('Free/06｜学习资产.md');
    for (const target of ['free:[[Plan]]', 'free:Plan#A']) expect((await append(target)).isError).toBe(true);
    expect([(await append('free:C# notes')).isError, (await append('free:07')).isError]).toEqual([
      true,
      false,
    ]);
    expect(vault.paths('Free')).toHaveLength(3);
  });

  it('sees what others write, without a restart', async () => {
    const { vault, call } = await serving({ 'Free/a.md': 'old', 'Free/b.md': 'needle' });
    const found = async () =>
      (await call('search', { query: 'needle' })).results.map(({ path }) => path).sort();
    expect(await found()).toEqual(['Free/b.md']);
    vault.write('Free/a.md', 'needle');
    vault.write('New/c.md', 'needle');
    vault.remove('Free/b.md');
    await expect.poll(found, { timeout: 20_000 }).toEqual(['Free/a.md', 'New/c.md']);
  });

  it('gets a link to forward for a proposal, and hears what became of it', async () => {
    const { vault, call } = await serving();
    const { id, outcome, link } = await call('write', { target: 'propose:Plan', mode: 'create', text: 'x' });
    expect([outcome, (await call('status')).needsPerson]).toMatchObject(['proposed', [{ id, link }]]);
    vault.setNow(new Date().toISOString());
    await decideOn(vault, id, 'reject', { reason: 'Not there' });
    expect((await call('records', { kind: 'proposal', by: 'codex' })).proposals).toMatchObject([
      { id, status: 'rejected', comment: 'Not there' },
    ]);
    expect(await call('context')).toContain('rejected (Not there)');
  });

  it('takes a job from its contract to its handoff', async () => {
    const { vault, call } = await serving();
    const job = (action, input) => call('job', { action, id: 'j1', ...input });
    await job('create', {
      intent: 'Write the plan',
      allowedActions: ['write_files'],
      workspace: 'Propose',
      actor: 'telegram:42',
    });
    expect(await job('plan', { plan: ['Write it'] })).toMatchObject({
      status: 'waiting_approval',
      actor: { userId: '42' },
    });
    expect((await job('claim')).error.message).toContain("person's approval");
    const waiting = call('records', { kind: 'job', id: 'j1', wait: 50, status: 'waiting_approval' });
    await decideOn(vault, 'j1', 'approve');
    expect(await waiting).toMatchObject({ status: 'queued', timedOut: false });
    await job('claim');
    expect(
      (await call('write', { target: 'Propose/Plan', mode: 'create', text: 'x', job: 'j1' })).outcome,
    ).toBe('written');
    expect(
      await job('report', { summary: 'Written', checks: ['Read it'], changedFiles: ['Propose/Plan.md'] }),
    ).toMatchObject({ status: 'review', writes: ['Propose/Plan.md'] });
    expect((await job('accept')).error.message).toContain('another agent or the person');

    const { tool, ...fields } = HANDOFF;
    expect(
      await call('handoff', {
        ...fields,
        job: 'j1',
        facts: ['blog.url = https://a.example/?b=c (source: Propose/Plan (1).md)', 'port = 80'],
      }),
    ).toMatchObject({
      status: 'submitted',
      tool,
      facts: [
        { key: 'blog.url', value: 'https://a.example/?b=c', source_path: 'Propose/Plan (1).md' },
        { key: 'port', value: '80' },
      ],
    });
    expect((await call('records', { kind: 'gate' })).domains).toMatchObject([
      { domain: 'general', status: 'WARN' },
    ]);
  });

  it('has its parallel writes land in the order sent', async () => {
    const { vault, call } = await serving();
    const lines = Array.from({ length: 8 }, (_, at) => `${at}`);
    await Promise.all(lines.map((text) => call('write', { target: 'Free/a', mode: 'append', text })));
    expect(vault.read('Free/a.md').trim().split('\n')).toEqual(lines);
  });

  it('is stopped by a pause that came after it connected', async () => {
    const { vault, call } = await serving();
    const append = () => call('write', { target: 'Free/a', mode: 'append', text: 'x' });
    await append();
    await signoffIn(vault.root)('pause');
    expect(await append()).toMatchObject({
      isError: true,
      error: { message: expect.stringContaining('paused') },
    });
    expect([(await call('log', { text: 'Stopped' })).isError, (await call('status')).paused]).toEqual([
      false,
      true,
    ]);
  });
});

describe('a reply', () => {
  it('to a read of 3 MB is bounded, and following it gives the whole note', async () => {
    const note = `${'长'.repeat(40_000)}\n${'A line of text.\n'.repeat(190_000)}`;
    const { call } = await serving({ 'Big.md': note });
    const first = await call('read', { name: 'Big' });
    expect(first.blocks).toEqual([
      note.slice(0, first.next),
      `There is more: make the same call with offset ${first.next}.`,
    ]);
    expect(first.next).toBeLessThanOrEqual(16_000);
    const parts = [];
    for (let offset = 0; offset !== null;) {
      const { next, blocks } = await call('read', { name: 'Big', to: 2000, offset });
      parts.push(blocks[0]);
      offset = next;
    }
    expect(parts.join('').trimEnd()).toBe(note.split('\n').slice(0, 2000).join('\n'));
  });

  it('with many findings comes in pages', async () => {
    const { call } = await serving(
      Object.fromEntries(Array.from({ length: 70 }, (_, at) => [`Free/${at}.md`, ''])),
    );
    const first = await call('health', { rule: 'orphan' });
    const second = await call('health', { rule: 'orphan', offset: first.next });
    expect([first.rules, second.next]).toEqual([{ orphan: 70 }, null]);
    expect(new Set([...first.findings, ...second.findings].map(({ path }) => path)).size).toBe(70);
  });

  it('is bounded for a huge budget, and for a folder of long names', async () => {
    const names = Array.from({ length: 120 }, (_, at) => [`Free/${at}${'n'.repeat(200)}.md`, '']);
    const { call } = await serving({ 'index.md': 'line\n'.repeat(9000), ...Object.fromEntries(names) });
    const { files, next } = await call('list', { target: 'free' });
    expect([JSON.stringify(files).length <= 16_001, next]).toEqual([true, files.length]);
    expect((await call('context', { budget: 500_000 })).length).toBeLessThanOrEqual(16_000);
  });

  it('about a huge record sends the agent to its note', async () => {
    const { call } = await serving();
    const { id, proposalPath } = await call('write', {
      target: 'Propose/a',
      mode: 'create',
      text: 'line\n'.repeat(9000),
    });
    const { more, path, diff } = await call('records', { kind: 'proposal', id });
    expect([more, path, diff]).toEqual([expect.stringContaining('Read the note'), proposalPath, undefined]);
    expect((await call('read', { name: path })).isError).toBe(false);
  });

  it.each([
    ['write', { target: 'Free/a', mode: 'overwrite', text: 'x' }, 'invalid-input', '"mode" must be one of'],
    ['write', { target: 'Free/a', mode: 'append' }, 'invalid-input', '"text" is missing'],
    ['write', { target: '../a', mode: 'create', text: 'x' }, 'refused', 'leaves the vault'],
    ['write', { target: 'Free/a', mode: 'create', text: TOKEN }, 'refused', 'a GitHub token'],
    ['job', { action: 'renew' }, 'invalid-input', '"id" is missing'],
    ['health', { rule: 'old' }, 'invalid-input', 'stale'],
    ['records', { kind: 'job', id: 'none' }, 'not-found', 'no job'],
    ['records', { kind: 'job', since: '2030-01-01' }, 'invalid-input', '"since" is not for the kind job'],
    ['health', { offset: -1 }, 'invalid-input', '"offset"'],
  ])('to a bad %s %j names the cause and the next step', async (tool, input, code, cause) => {
    const { call } = await serving();
    expect(await call(tool, input)).toMatchObject({
      isError: true,
      error: { code, message: expect.stringContaining(cause), nextStep: expect.any(String) },
    });
  });

  it('is the same for arguments as models really send them', async () => {
    const { vault, call } = await serving({ 'Free/a.md': 'one\ntwo\n' });
    expect((await call('read', { name: 'a', from: '2', to: 0, heading: null })).blocks).toEqual(['two\n']);
    await call('write', { target: 'Free/a', mode: 'edit', find: 'one\n', text: '', heading: '', base: '' });
    await call('write', { target: 'Free/a', mode: 'property', key: 'count', text: 0 });
    expect(vault.read('Free/a.md')).toBe('---\ncount: 0\n---\ntwo\n');
    for (const paths of ['Free/a.md', '["Free/a.md"]'])
      expect((await call('log', { text: 'x', paths })).paths).toEqual(['Free/a.md']);
  });
});
