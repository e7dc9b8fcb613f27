import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CANONICAL, factVault, handOver, HEADER, row } from '../support/facts';
import { decideOn, HANDOFF } from '../support/records';
import { signoffIn } from '../support/signoff';
import { makeVault, scratchFolder } from '../support/vault';
import { TOKEN } from '../support/writes';

const { rollback, ...INCOMPLETE } = HANDOFF;
const NOTE =
  '---\ntool: claude\n---\n## 摘要\n换了图片\n## Changes\n- a\n## Verification\n- b\n## Rollback\nRevert\n';

describe('handoff validate', () => {
  it.each([
    [HANDOFF, 0, 'submitted', 'Valid.'],
    [NOTE, 0, 'submitted', 'Valid.'],
    [INCOMPLETE, 1, 'untriaged', 'rollback'],
    [{ ...HANDOFF, changes: 'one line' }, 1, 'submitted', 'would still make sense'],
    ['{"tool": ', 1, null, 'line 1'],
  ])('needs no vault, and judges %j', async (input, code, status, words) => {
    const signoff = signoffIn(scratchFolder());
    expect(await signoff('handoff validate --file - --json', { input })).toMatchObject({
      code,
      json: { status },
    });
    expect((await signoff('handoff validate --file -', { input })).stdout.toLowerCase()).toContain(
      words.toLowerCase(),
    );
  });
});

describe('handoff import', () => {
  it('takes in a folder past its bad files, and nothing twice', async () => {
    const vault = factVault(null);
    const outside = makeVault({
      'a.json': { ...HANDOFF, risks: [`Used ${TOKEN}`] },
      'broken.json': '{"tool": ',
      'deep/交接.md': NOTE,
      'deep/copy.md': NOTE.replaceAll('\n', '\r\n'),
      'half.json': INCOMPLETE,
      'package.json': { name: 'x' },
      'template.md': NOTE.replace('换了图片', 'Your summary'),
    });
    const before = outside.snapshot();
    const run = () => signoffIn(vault.root)(['handoff', 'import', outside.root, 'gone.json', '--json']);
    const { code, json } = await run();
    expect([code, json.handoffs.map(({ status, created }) => `${status} ${created}`)]).toEqual([
      1,
      ['submitted true', 'submitted true', 'submitted false', 'untriaged true'],
    ]);
    expect(json.problems.map(({ path }) => path)).toEqual(['gone.json', join(outside.root, 'broken.json')]);
    expect(json.skipped).toEqual([join(outside.root, 'package.json')]);

    const imported = vault.snapshot();
    expect((await run()).json.handoffs.some(({ created }) => created)).toBe(false);
    expect([vault.snapshot(), outside.snapshot()]).toEqual([imported, before]);
    expect(JSON.stringify(imported)).not.toMatch(new RegExp(`${TOKEN}|${outside.root}`));
  });

  it('makes no second record of what was submitted, or lies in the handoffs folder', async () => {
    const vault = factVault(null, { files: { 'Signoff/handoffs/old.md': NOTE, 'a.json': HANDOFF } });
    const signoff = signoffIn(vault.root);
    await signoff('handoff submit --file a.json');
    for (let round = 0; round < 2; round++)
      expect((await signoff('handoff import Signoff/handoffs a.json')).code).toBe(0);
    expect((await signoff('handoff list --json')).json.handoffs).toHaveLength(2);
  });
});

it('an agent mends a handoff, drafts its fold, and finds each step in the ledger', async () => {
  const vault = factVault(null);
  const signoff = (args, input = '') => signoffIn(vault.root)(`handoff ${args} --agent codex`, { input });
  const { id } = (await signoff('submit --file - --json', { ...INCOMPLETE, facts: { 端口: 8443 } })).json;
  const refused = await signoff(`mend ${id} --file -`, { risks: ['none'] });
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringMatching(/still incomplete.*rollback/)]);
  const mended = await signoff(`mend ${id} --file - --json`, `## Rollback\n\n${rollback}\n`);
  expect(mended.json).toMatchObject({ ...HANDOFF, id, status: 'submitted', edited: false });
  expect((await signoff(`mend ${id} --file -`, { rollback: 'Other' })).code).toBe(3);
  expect((await signoff(`fold ${id}`)).code).toBe(3);

  await decideOn(vault, id, 'approve');
  expect((await signoff('list')).stdout).toContain(`signoff handoff fold ${id}`);
  const { code, json } = await signoff(`fold ${id} --json`);
  expect([code, json.status, vault.paths().includes(CANONICAL)]).toEqual([0, 'accepted', false]);
  await decideOn(vault, json.proposal, 'approve');
  const lines = (await signoff('ledger')).stdout.trimEnd().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    ['untriaged', 'submitted', 'reviewed', 'accepted', 'folded'].map((to) => ({ handoff: id, to })),
  );
});

it('handoff list says what is pending, and for how long', async () => {
  const vault = factVault(null);
  vault.setNow(new Date(Date.now() - 75 * 3_600_000).toISOString());
  await decideOn(vault, await handOver(vault, []), 'reject');
  const id = await handOver(vault, [{ key: 'a', value: '1' }]);
  const signoff = signoffIn(vault.root);
  expect((await signoff('handoff list')).stdout).toMatch(
    new RegExp(`rejected.*\n\nPending.*\n${id} +submitted +3 d `),
  );
  const { handoffs } = (await signoff('handoff list --json')).json;
  expect(handoffs.map(({ pending, waitingHours }) => [pending, Math.round(waitingHours)])).toEqual([
    [false, 0],
    [true, 75],
  ]);
});

it('signoff gate exits with 1 only where it would hold, and changes nothing', async () => {
  const day = new Date().toISOString().slice(0, 10);
  const vault = factVault(HEADER + row({ source: '[[Gone]]', day }) + row({ key: 'a', domain: 'site', day }));
  const [signoff, before] = [signoffIn(vault.root), vault.snapshot()];
  const codes = [];
  for (const args of ['', 'NGINX', 'site', 'nginx --risk medium', 'typo', '--risk huge'])
    codes.push((await signoff(`gate ${args}`)).code);
  expect(codes).toEqual([1, 1, 0, 0, 1, 2]);
  expect((await signoff('gate nginx')).stdout).toContain(
    'WARN_HIGH  nginx (1 fact)\n  - The source of blog.port is missing: Gone.',
  );
  expect(vault.snapshot()).toEqual(before);
});
