import { describe, expect, it } from 'vitest';
import { showHealth } from '../../../src/core/app/health/show-health';
import { listLog } from '../../../src/core/app/list-log';
import { archiveNote, restoreNote } from '../../../src/core/health/fixes/archive';
import { dismissFinding, restoreFinding } from '../../../src/core/health/fixes/dismiss';
import { repointRoute } from '../../../src/core/health/fixes/repoint-route';
import { verifyNote } from '../../../src/core/health/fixes/verify-note';
import { showLinks } from '../../../src/core/health/links/show-links';
import { makeVault } from '../../support/vault';
import { pathsOf, reportOf, withProperties } from './findings';

const IN_UTC = { 'routes.json': { policy: { timezone: 'UTC' } } };
const ORPHAN = { rule: 'orphan', path: 'A.md' };

describe('checking health', () => {
  const files = {
    'B.md': '[[x]] ![[y.png]] [[old/Plan]]',
    'A.md': '[[x]]',
    'a/Plan.md': '',
    'b/Plan.md': '',
  };

  it('gives the same report in whatever order the host lists the files', async () => {
    const vault = makeVault(files);
    const reversed = (index) => ({
      ...index,
      files: [...index.files].reverse(),
      folders: [...index.folders].reverse(),
      notes: new Map([...index.notes].reverse()),
    });
    expect(await reportOf(vault, reversed)).toEqual(await reportOf(vault));
  });

  it('shows one rule without fixes, and changes nothing', async () => {
    const vault = makeVault(files);
    const shown = await vault.as('codex')(showHealth, { rule: 'broken-link' });
    expect(shown).toMatchObject({ notes: 4, dismissed: 0 });
    expect(shown.findings.map(({ subject }) => subject)).toEqual(['y.png', 'x', 'old/Plan', 'x']);
    expect(shown.findings[0]).not.toHaveProperty('fixes');
    expect(vault.snapshot()).toEqual(files);
  });

  it.each([
    ['dismissFinding', dismissFinding, ORPHAN],
    ['restoreFinding', restoreFinding, ORPHAN],
    ['verifyNote', verifyNote, { path: 'A.md' }],
    ['archiveNote', archiveNote, { path: 'A.md' }],
    ['restoreNote', restoreNote, { path: 'A.md', to: 'C.md' }],
    ['repointRoute', repointRoute, { route: 'a', path: 'a' }],
  ])('keeps %s from agents', async (_, operation, input) => {
    await expect(makeVault(files).as('codex')(operation, input)).rejects.toThrow("is the person's");
  });
});

describe('showing links', () => {
  const files = {
    'routes.json': { b: 'N/B.md', exclude: ['P'] },
    'N/B.md': '[[S]] [[S]] [[x]]',
    'P/S.md': '',
  };

  it.each(['N/B.md', 'b', '[[n/B#Top|here]]'])('finds the note called %s', async (note) => {
    expect(await makeVault(files).person(showLinks, { note })).toEqual({
      resolved: { 'N/B.md': { 'P/S.md': 2 } },
      unresolved: { 'N/B.md': { x: 1 } },
    });
  });

  it('lists every note, but no excluded one to an agent', async () => {
    const vault = makeVault(files);
    expect(Object.keys((await vault.person(showLinks)).resolved)).toEqual(['N/B.md', 'P/S.md']);
    expect(Object.keys((await vault.as('codex')(showLinks)).resolved)).toEqual(['N/B.md']);
  });

  it.each(['Gone', 'Gone: again', 'P/S.md'])('finds no note %s', async (note) => {
    await expect(makeVault(files).as('codex')(showLinks, { note })).rejects.toMatchObject({
      code: 'not-found',
    });
  });
});

describe('dismissing a finding', () => {
  it('snoozes it until its day', async () => {
    const vault = makeVault({ ...IN_UTC, 'A.md': 'a' });
    await vault.person(dismissFinding, { ...ORPHAN, days: 7 });
    vault.setNow('2026-12-31T23:00:00Z');
    expect(await reportOf(vault)).toMatchObject({
      findings: [],
      dismissed: [{ ...ORPHAN, until: '2027-01-01' }],
    });
    vault.setNow('2027-01-01T00:00:00Z');
    expect(await reportOf(vault)).toMatchObject({ notes: 1, findings: [ORPHAN], dismissed: [] });
  });

  it('ignores one link of a note for good, whatever its characters, and logs that', async () => {
    const vault = makeVault({ 'Home.md': '[[= a · <b 100%25]] [[c]]' });
    await vault.person(dismissFinding, { rule: 'broken-link', path: 'Home.md', subject: '= a · <b 100%25' });
    vault.setNow('2036-01-01T00:00:00Z');
    expect(await vault.person(showHealth)).toMatchObject({ findings: [{ subject: 'c' }], dismissed: 1 });
    expect((await vault.person(listLog)).entries).toMatchObject([
      { action: 'health.ignore', paths: ['Home.md'] },
    ]);
  });

  it('lets another device bring it back, even one whose clock is behind', async () => {
    const first = makeVault({ 'A.md': '' }, { device: 'zzzzzzzz' });
    await first.person(dismissFinding, ORPHAN);
    const second = makeVault(first.snapshot());
    expect(await pathsOf('orphan', second)).toEqual([]);
    second.setNow('2026-12-24T00:00:00Z');
    await second.person(restoreFinding, ORPHAN);
    expect(await pathsOf('orphan', second)).toEqual(['A.md']);
    expect(second.paths('Signoff/health')).toHaveLength(2);
  });
});

describe('marking a note as still valid', () => {
  it.each([
    [[], ['last_verified: 2026-12-25']],
    [['Reviewed: 2026-01-01'], ['Reviewed: 2026-12-25']],
    [['reviewed: true'], ['reviewed: true', 'last_verified: 2026-12-25']],
    [['reviewed: [2025-01-01]'], ['reviewed: [2025-01-01]', 'last_verified: 2026-12-25']],
  ])('turns %j into %j, which clears the finding', async (before, after) => {
    const note = (lines) => `${withProperties('review_after: 2026-06-01 # mine', ...lines)}Text`;
    const vault = makeVault({ ...IN_UTC, 'A.md': note(before) });
    expect(await pathsOf('stale', vault)).toEqual(['A.md']);
    await vault.person(verifyNote, { path: 'A.md' });
    expect(vault.read('A.md')).toBe(note(after));
    expect(await pathsOf('stale', vault)).toEqual([]);
  });

  it.each([
    ['A.canvas', '{}', 'not-found'],
    ['A.md', withProperties('a: b: c'), 'invalid-input'],
    ['A.md', withProperties('signoff: log', 'signoff_version: 1'), 'refused'],
  ])('leaves %s holding %j alone', async (path, text, code) => {
    const vault = makeVault({ [path]: text });
    await expect(vault.person(verifyNote, { path })).rejects.toMatchObject({ code });
    expect(vault.read(path)).toBe(text);
  });
});
