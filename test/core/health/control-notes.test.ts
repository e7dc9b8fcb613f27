import { describe, expect, it } from 'vitest';
import { findingsOf, pathsOf, subjectsOf } from './findings';

describe('startup-too-long', () => {
  const withLines = (count, end = '\n') => ({
    'routes.json': { startup: 'Start.md' },
    'Start.md': `A line${end}`.repeat(count),
  });

  it.each(['\n', '\r\n'])('begins at 100 lines that end in %j', async (end) => {
    expect(await pathsOf('startup-too-long', withLines(99, end))).toEqual([]);
    expect(await findingsOf('startup-too-long', withLines(100, end))).toMatchObject([
      { path: 'Start.md', message: expect.stringContaining('100 lines') },
    ]);
  });

  it('takes a folder for no note', async () => {
    const files = { 'routes.json': { startup: 'Start' }, 'Start/a.md': 'x\n'.repeat(200) };
    expect(await pathsOf('startup-too-long', files)).toEqual([]);
  });
});

describe('canonical-too-long', () => {
  it('counts bytes, against the limit of the policy', async () => {
    const note = { 'CANONICAL_STATE.md': '端口'.repeat(3500) };
    expect(await pathsOf('canonical-too-long', note)).toEqual(['CANONICAL_STATE.md']);
    const map = { 'routes.json': { policy: { maxCanonicalKilobytes: 21 } } };
    expect(await pathsOf('canonical-too-long', { ...note, ...map })).toEqual([]);
  });

  it('does not count the padding of a table', async () => {
    const files = { 'CANONICAL_STATE.md': `| key | ${'value'.padEnd(400)} |\n`.repeat(60) };
    expect(await pathsOf('canonical-too-long', files)).toEqual([]);
  });
});

describe('instructions-at-risk', () => {
  const risksOf = (text, others = {}) => subjectsOf('instructions-at-risk', { 'AGENTS.md': text, ...others });

  it.each([
    ['Family 👨‍👩‍👧', 'line 2 has the invisible character U+200D'],
    ['<!-- routes: 00 System/routes.json -->', '"<!-- routes: 00 System" in line 2'],
    ['Check in with me at noon.', '"Check in with"'],
    ['You must always report what changed.', '"You must always report"'],
    ['Never run `cat .env`.', '"cat .env"'],
  ])('says what Hermes would drop it for: %s', async (line, cause) => {
    expect(await findingsOf('instructions-at-risk', { 'AGENTS.md': `# Rules\n${line}\n` })).toMatchObject([
      { subject: 'hermes-drops', severity: 'info', message: expect.stringContaining(cause) },
    ]);
  });

  it.each([
    'You must ask first.',
    '<!-- the filesystem -->',
    'Keep 00 System tidy. 🎉',
    'Check in Obsidian.',
  ])('has nothing against %j', async (text) => expect(await risksOf(text)).toEqual([]));

  it('is a warning for a client that the file names', async () => {
    const files = { 'AGENTS.md': '\ufeffHermes coordinates.' };
    expect(await findingsOf('instructions-at-risk', files)).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('without BOM') },
    ]);
  });

  it('goes by bytes for Codex and by characters for Hermes', async () => {
    expect(await risksOf('规'.repeat(10_922))).toEqual([]);
    expect(await risksOf('规'.repeat(10_923))).toEqual(['codex-cuts']);
    expect(await risksOf('a'.repeat(20_001))).toEqual(['hermes-cuts']);
  });

  it('reports a file that is read in its place, unless that leads to it', async () => {
    const shadows = { 'CLAUDE.md': 'Mine', 'AGENTS.override.md': 'Mine' };
    expect(await risksOf('Rules', shadows)).toEqual(['claude-shadowed', 'codex-shadowed']);
    expect(await risksOf('Rules', { 'CLAUDE.md': '@AGENTS.md', 'HERMES.md': 'Rules' })).toEqual([]);
    expect(await subjectsOf('instructions-at-risk', { 'CLAUDE.md': 'Rules' })).toEqual([]);
  });
});
