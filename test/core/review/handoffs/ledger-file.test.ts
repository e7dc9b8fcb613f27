import { describe, expect, it } from 'vitest';
import { listChanges } from '../../../../src/core/app/changes/operations';
import { snapshot } from '../../../../src/core/app/changes/snapshot';
import { showStatus } from '../../../../src/core/app/views/status';
import { takeInDrops } from '../../../../src/core/review/decisions/operations';
import { showLedger } from '../../../../src/core/review/handoffs/ledger';
import { factVault, fold, handOver } from '../../../support/facts';
import { decideOn } from '../../../support/records';

const LEDGER = 'HANDOFF_LEDGER.jsonl';
const withLedger = (text, path = LEDGER) => factVault(null, { files: { [path]: text } });
const entriesIn = (text) =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => JSON.parse(line));

describe("the vault's own ledger", () => {
  it.each([LEDGER, `Signoff/handoffs/${LEDGER}`, 'Signoff/handoff_ledger.jsonl', `00 System/${LEDGER}`])(
    'gets each transition once, at %s, and raises nothing',
    async (path) => {
      const vault = withLedger('', path);
      await vault.person(snapshot);
      await fold(vault, [{ key: 'blog.port', value: '8443' }]);
      await vault.person(takeInDrops);
      await vault.person(snapshot);
      const entries = entriesIn(vault.read(path));
      expect(entries.map(({ to }) => to)).toEqual(['submitted', 'reviewed', 'accepted', 'folded']);
      expect(entries).toEqual((await vault.person(showLedger)).transitions);
      expect(
        (await vault.person(listChanges)).sets.flatMap(({ files }) => files.map((file) => file.path)),
      ).toEqual(['CANONICAL_STATE.md']);
      const status = await vault.person(showStatus);
      expect(status).toMatchObject({ changes: [], breaches: [], notTakenIn: [] });
      expect(status.findings).not.toHaveProperty('stray-file');
    },
  );

  it.each([
    [{ ledger: `Ops/state/${LEDGER}` }, [`Ops/state/${LEDGER}`, LEDGER], [true, false]],
    [{}, [`Signoff/${LEDGER}`, LEDGER, `A/${LEDGER}`], [true, false, false]],
    [{ archive: 'Old' }, [`Old/${LEDGER}`, `Backups/2026/${LEDGER}`], [false, false]],
  ])('is chosen by the routes %j among %j', async (routes, paths, wanted) => {
    const vault = factVault(null, { files: Object.fromEntries(paths.map((path) => [path, ''])) });
    vault.write('routes.json', { routes });
    await handOver(vault, []);
    expect(paths.map((path) => vault.read(path) !== '')).toEqual(wanted);
  });

  it('is never made', async () => {
    const vault = factVault(null);
    await handOver(vault, []);
    expect(vault.paths().filter((path) => path.endsWith('.jsonl'))).toEqual([]);
  });

  it('keeps its bytes, and new lines also have the names that its own use', async () => {
    const own =
      '\ufeff{"ts": 1700000000, "handoff_id": "h0"}\r\n{"ts": 1700000001, "handoff_id": "h1", "status": "x"}';
    const vault = withLedger(own);
    const id = await handOver(vault, []);
    await decideOn(vault, id, 'reject');
    const text = vault.read(LEDGER);
    expect(text.startsWith(`${own}\r\n`)).toBe(true);
    expect(entriesIn(text.slice(own.length))).toMatchObject(
      ['submitted', 'reviewed', 'rejected'].map((status) => ({ handoff_id: id, status, ts: 1798192800 })),
    );
  });

  it('catches up on what it missed, also after a line that was cut short', async () => {
    const vault = factVault(null);
    await decideOn(vault, await handOver(vault, []), 'reject');
    vault.write(LEDGER, '{"a": 1}\n{"a"');
    await vault.person(takeInDrops);
    expect(entriesIn(vault.read(LEDGER).replace('{"a"\n', ''))).toHaveLength(4);
  });

  it.each(['[\n{"a": 1}\n]\n', 'Some prose\n', Buffer.from('\ufeff{"a": 1}\n', 'utf16le')])(
    'is left alone when it is no JSON Lines in UTF-8: %#',
    async (content) => {
      const vault = withLedger(content);
      await handOver(vault, []);
      expect(vault.read(LEDGER)).toBe(content.toString());
    },
  );
});
